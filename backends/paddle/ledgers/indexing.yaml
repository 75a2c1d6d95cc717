# Where Paddle's CPU indexing and roi_align depart from the definition.
format: 1
latest: 3.3.1
device: cpu
known:
  # Wrong values
  - cause: long-index-not-broadcast
    op: put_along_axis
    where: {broadcast: true}
    versions: &all ">=2.6"
    reason: >-
      An index that is longer than the input along the axis is not broadcast. Only the first row is
      written.
  - cause: float32-constants
    op: put_along_axis
    where: {dtype: float64, has_values: false}
    versions: *all
    reason: A number that is put into float64 data is rounded to float32 first.
  - cause: float32-constants
    op: roi_align
    where: {dtype: float64}
    versions: *all
    reason: A float64 roi_align has about six right digits. Its spatial_scale is a float32.

  # Wrong gradients
  - cause: scalar-index-skips-axis
    op: gather
    where: {index_rank: 0}
    versions: *all
    reason: >-
      An index of rank 0 on a middle axis gives a wrong gradient. The kernel takes the lengths from the
      output, which has lost that axis.
  - cause: negative-index-adds-count
    op: index_select
    where: {negative_index: true}
    versions: ">=3.0"
    reason: >-
      A negative index sends its gradient to the wrong row. The kernel adds the number of indices to it,
      not the length of the axis.
  - name: negative-index-adds-count
    op: index_select
    where: {negative_index: true}
    check: gradient
    kind: crash
    error: [killed by SIGABRT, killed by SIGSEGV]
    versions: ">=3.0"
    reason: That row may lie outside the array, so the gradient corrupts the heap.
  - cause: half-accumulation
    op: embedding
    where: {dtype: [float16, bfloat16]}
    check: gradient
    versions: *all
    reason: The gradient of a repeated id is summed in half precision. In float16, 3,000 ones give 2,048.
  - cause: small-boxes-widened
    op: roi_align
    check: gradient
    where: {aligned: true}
    versions: *all
    reason: >-
      A box under one pixel wide or high sends its gradient to the wrong pixels. Only the gradient widens
      an aligned box.
  - cause: gradient-divides-by-factor
    op: put_along_axis
    where: {reduce: [mul, multiply]}
    versions: *all
    reason: A factor of 0 gets the gradient NaN. The kernel divides the product by it.
  - cause: gradient-keeps-negative-index
    op: put_along_axis
    where: {negative_index: true}
    versions: *all
    reason: >-
      A negative index gives a wrong gradient. The forward kernel counts it from the end, and the
      gradient's does not.
  - name: gradient-keeps-negative-index
    op: put_along_axis
    where: {negative_index: true}
    check: gradient
    kind: [crash, unrepeatable]
    error: [killed by SIGABRT, killed by SIGSEGV, the same call again gave another gradient*]
    versions: ">=3.0"
    reason: The gradient of a negative index reads and writes before its arrays, and corrupts the heap.
  - cause: gradient-has-index-shape
    op: put_along_axis
    where: {broadcast: false}
    versions: *all
    reason: Values that are longer than the index get a gradient of the index's shape.
  - cause: excluded-self-ties
    op: put_along_axis
    where: {reduce: [amin, amax], include_self: false}
    versions: *all
    reason: >-
      Without include_self, an extreme that equals the element it replaces gets half of its gradient. That
      element is still counted as a tie.
  - cause: losers-get-gradient
    op: scatter
    where: {overwrite: true}
    versions: *all
    reason: An update that another one overwrites still gets the gradient of their row.
  - cause: spare-rows-unwritten
    op: scatter
    where: {spare_updates: true}
    versions: ">=3.0"
    reason: The gradient of updates past the index's length is stray memory, not zeros.
  - name: spare-rows-unwritten
    op: scatter
    where: {spare_updates: true}
    kind: unrepeatable
    error: the same call again gave another gradient*
    versions: ">=3.0"
    reason: That stray memory differs from call to call.
  - name: empty-slice-gradient-unwritten
    outputs: any
    op: slice_scatter
    where: {empty: true}
    check: gradient
    versions: ">=3.1"
    reason: A value that is broadcast into an empty input gets stray memory as its gradient, not zeros.
  - name: index-broadcast-to-nothing
    op: put_along_axis
    where: {empty: true, broadcast: true}
    check: gradient
    kind: crash
    error: killed by SIGSEGV
    versions: *all
    reason: Where an index of length 1 is broadcast along an empty axis, the gradient kills the process.

  # Invalid calls that are not refused
  - name: id-of-minus-one
    rule: index
    op: embedding
    where: {negative_index: true}
    versions: *all
    reason: The id -1 is accepted, where the documentation promises an error. It stands for "no padding_idx".
  - rule: padding-index
    name: padding-index-unchecked
    op: embedding
    versions: *all
    reason: A padding_idx down to twice the vocabulary below 0 is accepted. It is checked after it is shifted.
  - name: gather-axis-unchecked
    rule: axis
    op: gather
    kind: [accepted, crash]
    versions: ">=3.0"
    reason: An axis below minus the rank is accepted.
  - &gathered
    name: gather-from-nothing
    rule: index
    op: [gather, gather_nd]
    where: {empty: true}
    versions: *all
    reason: A row is gathered from an input that has none.
  - {<<: *gathered, op: take_along_axis, versions: ">=3.0"}
  - {<<: *gathered, op: embedding, versions: ">=3.1"}
  - &put
    name: put-into-nothing
    rule: index
    op: put_along_axis
    where: {empty: true}
    versions: *all
    reason: A value is put on an axis that has no elements. The output is empty.
  - {<<: *put, op: scatter, versions: ">=3.1"}
  - name: box-count-unchecked
    rule: box-count
    op: roi_align
    kind: [accepted, crash]
    versions: *all
    reason: A boxes_num that does not add up to the boxes is accepted. The kernel writes past its table of images.
  - name: spare-limits-ignored
    rule: slices
    op: slice_scatter
    versions: ">=3.0"
    reason: More starts than axes are accepted, though the documentation asks for equal lengths.

  # Valid calls that are refused
  - name: nonzero-of-a-scalar
    op: nonzero
    where: {rank: 0}
    kind: rejected
    error: "ValueError: (InvalidArgument) Input(Condition) should have number of dimension at least 1*"
    versions: *all
    reason: An input of rank 0 is refused. The documentation allows any rank.
  - name: number-keeps-its-type
    op: put_along_axis
    where: {has_values: false, broadcast: true}
    kind: rejected
    error: "ValueError: (InvalidArgument) The type of data we are trying to retrieve (*) does not match the type of data*"
    versions: *all
    reason: >-
      A number is refused as the values, unless the data is float32 for a float or int64 for an integer.
      Only without broadcasting is it converted.
  - name: value-of-a-lower-rank
    op: slice_scatter
    check: gradient
    kind: rejected
    error: "ValueError: (InvalidArgument) Input dimension size should be equal to *, but received dimension size is *"
    versions: ">=3.1"
    reason: Some values of a lower rank get no gradient, such as (1, 1, 1) in a slice of (1, 2, 1, 1).
  - name: value-of-no-elements
    op: slice_scatter
    where: {empty: true}
    kind: rejected
    error: "ValueError: (InvalidArgument) The value (0) of the non-singleton dimension does not match*"
    versions: ">=3.0"
    reason: An empty value is refused for an empty slice of the same shape.

  # Mended since
  - cause: first-dout-for-all
    op: gather
    versions: ">=2.6,<3.1"
    reason: >-
      Along any axis but the first, gather has a wrong gradient. Every sample gets the dout of the first
      one.
  - cause: short-index-flattened
    op: take_along_axis
    versions: ">=2.6,<3.3"
    reason: >-
      Without broadcasting, an index that is shorter than the input on the other axes reads the wrong
      elements. The kernel counts places by the lengths of the index.
  - cause: index-strides-ignored
    op: index_sample
    versions: ">=2.6,<3"
    reason: A strided index is read as if it were contiguous.
  - name: index-strides-ignored
    op: index_select
    where: {strided: true}
    kind: rejected
    error: "ValueError: (InvalidArgument) Variable value (index) of OP(index_select) expected >= 0 and < *"
    versions: ">=2.6,<3"
    reason: >-
      A strided index is read as if it were contiguous. What lies between its elements is refused as out
      of range.
  - cause: tuple-of-columns
    op: nonzero
    versions: ">=2.6,<3.1"
    reason: With as_tuple, each part of nonzero has the shape [n, 1]. Later releases give [n].
  - name: negative-index-kept
    outputs:
      "put_along_axis/negative-in-a-later-row[reduce=assign]": "sha:87d455ad407a10fa"
      "put_along_axis/negative-in-a-later-row[reduce=mul]": "sha:5d07874df684d162"
      "put_along_axis/negative-in-a-later-row[reduce=mean]": "sha:2e98cb36295e513d"
    check: forward
    versions: ">=2.6,<3"
    reason: A negative index is not counted from the end, so a value is put into the row before.
  - name: negative-index-kept
    outputs:
      "put_along_axis/negative-in-a-later-row[reduce=mul]": "sha:6a2188e7a8c9bef2"
    check: gradient
    versions: ">=2.6,<3"
    reason: The gradient of such a product is worked out from that wrong output.
  - name: negative-index-kept
    outputs:
      "take_along_axis/negative[broadcast=true]": any
      "take_along_axis/negative[broadcast=false]": any
    versions: ">=2.6,<3"
    reason: In the first row, a negative index reads stray memory from before the array.
  - name: negative-index-kept
    op: [take_along_axis, put_along_axis]
    where: {negative_index: true}
    kind: [crash, unrepeatable]
    error: ["killed by SIGABRT",
            "killed by SIGSEGV",
            "the same call again gave *"]
    versions: ">=2.6,<3"
    reason: In the first row, a negative index writes before the array, and corrupts the heap.
  - name: index-unchecked
    rule: index
    op: [take_along_axis, put_along_axis]
    kind: [accepted, crash]
    versions: ">=2.6,<3"
    reason: An index out of range is not checked. It reads or writes outside the array, or crashes.
  - name: index-unchecked
    rule: index
    cases: ["gather/out-of-range[index={values:[3]}]"]
    versions: ">=2.6,<3"
    reason: gather accepts an index past the end of the axis.
  - name: gather-negative-axis
    op: gather
    check: forward
    kind: rejected
    error: "IndexError: (OutOfRange) The element of Index must be less than the size of input dim size of axis *"
    versions: ">=2.6,<3"
    reason: gather refuses valid indices along a negative axis.
  - name: index-not-broadcast
    op: take_along_axis
    where: {broadcast: true}
    kind: rejected
    error: "ValueError: (InvalidArgument) The value (*) of the non-singleton dimension does not match the corresponding value (*) in shape for expand_v2 op."
    versions: ">=2.6,<3.2"
    reason: An index that is longer than the input on one axis is not broadcast along the others.
  - name: classes-not-inferred
    op: one_hot
    where: {num_classes: -1}
    kind: rejected
    error: "RuntimeError: (PreconditionNotMet) The meta data must be valid when call the mutable data function."
    versions: ">=2.6,<3.2"
    reason: A num_classes of -1 is refused. Later releases take the count from the ids.
  - name: spare-updates-refused
    op: scatter
    where: {spare_updates: true}
    kind: rejected
    error: "ValueError: (InvalidArgument) Input(Updates) and Input(Ids) should have same batch-size, *"
    versions: ">=2.6,<3"
    reason: More updates than indices are refused.
  - name: empty-input-refused
    op: index_select
    kind: rejected
    error: "ValueError: (InvalidArgument) The length of Input(Index) can't be 0."
    versions: ">=2.6,<3.1"
    reason: An empty index is refused.
  - name: empty-input-refused
    op: [take_along_axis, put_along_axis]
    where: {empty: true}
    check: forward
    kind: rejected
    error: "ValueError: (InvalidArgument) The *th element of 'shape' for expand_v2 op must be greater than 0, but the value given is 0."
    versions: ">=2.6,<3"
    reason: An empty index is refused.
  - name: empty-gradient
    op: scatter
    where: {empty: true}
    check: gradient
    kind: rejected
    error: "IndexError: (OutOfRange) The element of Index must be less than the size of input dim size of axis *"
    versions: ">=2.6,<3"
    reason: The gradient of a scatter refuses empty rows.
