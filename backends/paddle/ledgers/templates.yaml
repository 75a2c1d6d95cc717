# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
format: 1
latest: 3.3.1
device: cpu
known:
  - cause: equal-within-tolerance
    op: [equal, not_equal]
    where: {dtype: [bfloat16]}
    check: forward
    versions: ">=2.6"
    reason: Different numbers are equal in bfloat16 too, such as 1e-20 and 0.
  - cause: half-accumulation
    op: cumsum
    where: {dtype: [float16]}
    check: gradient
    versions: ">=2.6,<3.2"
    reason: A sum is held in the half type, and loses digits.
  - cause: half-truncation
    op: subtract
    where: {dtype: [bfloat16]}
    check: forward
    versions: ">=2.6,<3.0"
    reason: A float16 or bfloat16 result is cut toward zero, and not rounded.
  - cause: half-truncation
    op: log_softmax
    where: {dtype: [bfloat16]}
    check: gradient
    versions: ">=2.6,<3.0"
    reason: A float16 or bfloat16 result is cut toward zero, and not rounded.
  - cause: half-truncation
    op: [log_softmax, softmax]
    where: {dtype: [float16]}
    check: gradient
    versions: ">=2.6,<3.2"
    reason: A float16 or bfloat16 result is cut toward zero, and not rounded.
  - cause: tiny-float16-grows
    op: exp
    where: {dtype: [float16]}
    check: forward
    versions: ">=3.2"
    reason: >-
      A float16 result that should be 0 may be 1e-4, as exp(-54) is. Rounding from float32 multiplies values
      near 2^-80 by 2^64.
  - cause: tiny-float16-grows
    op: [softmax, erf]
    where: {dtype: [float16]}
    check: gradient
    versions: ">=3.2"
    reason: >-
      A float16 result that should be 0 may be 1e-4, as exp(-54) is. Rounding from float32 multiplies values
      near 2^-80 by 2^64.
  - name: attention-drops-in-inference
    outputs:
      scaled_dot_product_attention/mix-6a4ab0: any
    check: forward
    versions: ">=2.6,<3.3"
    reason: Attention applies dropout_p though training is off, so its result is random.
  - name: half-sum-truncated
    outputs:
      sum/mix-a8f8cc: sha:87094e239e2d19a7
      sum/mix-e809b6: sha:6963774ae81509ef
    check: forward
    versions: ">=2.6,<3.0"
    reason: A sum in a half type loses digits. Its errors lean toward zero, as when each step is truncated.
  - name: half-sum-truncated
    outputs:
      add_n/mix-404b92: sha:320c776e3f1eb471
      add_n/mix-96b04b: sha:ba5572e355da1689
      sum/mix-137d4f: sha:476b29e565769815
      sum/mix-dd7ccb: sha:894ad78aaa68ba82
    check: forward
    versions: ">=2.6,<3.1"
    reason: A sum in a half type loses digits. Its errors lean toward zero, as when each step is truncated.
  - name: half-sum-truncated
    outputs:
      add_n/mix-404b92: sha:134027d884e940a4
    check: forward
    versions: ">=3.1,<3.2"
    reason: A sum in a half type loses digits. Its errors lean toward zero, as when each step is truncated.
  - name: half-sum-truncated
    outputs:
      expand/mix-78c143: sha:169316ce556dc69e
      multiply/mix-a1a77a: sha:c6b65ee4a882fdb9
      subtract/mix-641708: sha:aebdd17492b71c1b
      sum/mix-4b1ff2: sha:275297bef08eb74b
    check: gradient
    versions: ">=2.6,<3.0"
    reason: A sum in a half type loses digits. Its errors lean toward zero, as when each step is truncated.
  - name: half-sum-truncated
    outputs:
      expand/mix-a7749a: sha:4fda4ff9084724a1
    check: gradient
    versions: ">=2.6,<3.1"
    reason: A sum in a half type loses digits. Its errors lean toward zero, as when each step is truncated.
  - name: half-sum-truncated
    outputs:
      embedding/mix-6619da: sha:d7afec37c1c37fec
      embedding/mix-7db8b9: sha:d0d16c2116ebfcca
    check: gradient
    versions: ">=3.0,<3.2"
    reason: A sum in a half type loses digits. Its errors lean toward zero, as when each step is truncated.
  - name: integer-mean-wraps
    outputs:
      mean/mix-29bebc: sha:6553e27b7222ec94
      mean/mix-377706: sha:9a90fd666f305616
    check: forward
    versions: ">=2.6,<3.1"
    reason: The sum of an int32 mean wraps before it is divided.
  - name: nan-for-a-number
    outputs:
      prod/mix-9f2c01: sha:e57021285c10d592
      prod/mix-fd8ca5: sha:21c8c648c96566e6
    check: gradient
    versions: ">=2.6,<3.0"
    reason: Some elements of the gradient are NaN where a number is due. The cause is not known.
  - name: nan-for-a-number
    outputs:
      prod/mix-7cd5d0: sha:dfdc835ff4e1e2c8
    check: gradient
    versions: ">=2.6,<3.2"
    reason: Some elements of the gradient are NaN where a number is due. The cause is not known.
  - name: nan-forgets-the-extreme
    outputs:
      max/mix-071602: sha:885c007749ece75d
      max/mix-c309a5: sha:57f3dccec6421af7
      min/mix-de8862: sha:c320cc54272f44ee
    check: forward
    versions: ">=2.6,<3.0"
    reason: >-
      Among data that hold NaN, a maximum or minimum is some other number of the line, and the gradient follows
      it.
  - name: nan-forgets-the-extreme
    outputs:
      max/mix-071602: sha:420e2b4cd128e408
      max/mix-c309a5: sha:4e4042e45b171899
      min/mix-de8862: sha:e0e0973e006214ce
    check: gradient
    versions: ">=2.6,<3.0"
    reason: >-
      Among data that hold NaN, a maximum or minimum is some other number of the line, and the gradient follows
      it.
  - name: number-has-its-own-type
    outputs:
      where/mix-5b5718: sha:e5c469cf11257525
      where/mix-81e927: sha:1aa53368ae79e29a
      where/mix-8e2f28: sha:9f93925db6d4fe23
    check: forward
    versions: ">=3.1,<3.2"
    reason: A number beside complex64 data makes the result complex128.
  - name: other-values
    outputs:
      put_along_axis/mix-264e9a: sha:bce7809aa6f0a398
    check: forward
    versions: ">=2.6,<3.3"
    reason: Some elements of the result are far from the right ones. The cause is not known.
  - name: other-values
    outputs:
      put_along_axis/mix-5ff0b2: sha:51d13e40589f47d3
    check: forward
    versions: ">=3.2,<3.3"
    reason: Some elements of the result are far from the right ones. The cause is not known.
  - name: attention-needs-a-batch
    cases: [scaled_dot_product_attention/mix-3d5bf2, scaled_dot_product_attention/mix-7fd915]
    check: forward
    kind: rejected
    error: "IndexError: list index out of range"
    versions: ">=2.6,<3.0"
    reason: Attention without a batch axis is refused.
  - name: broadcast-matrix-gradient
    cases: matmul/mix-84082f
    check: gradient
    kind: rejected
    error: "ValueError: (InvalidArgument) Input dimension size should be equal to *, but received dimension size is *."
    versions: ">=2.6"
    reason: A factor gets no gradient where it is broadcast to rank 6 either.
  - name: classes-not-inferred
    cases: one_hot/mix-92fcff
    check: forward
    kind: rejected
    error: "RuntimeError: (PreconditionNotMet) The meta data must be valid when call the mutable data function."
    versions: ">=2.6,<3.2"
    reason: A num_classes of -1 is refused as a tensor too.
  - name: divide-keeps-integers
    cases: [divide/mix-09161f, divide/mix-906247]
    check: forward
    kind: crash
    error: "killed by SIGFPE"
    versions: ">=2.6,<3.0"
    reason: A quotient of integers is taken in integers, so a divisor of 0 is refused or kills the process.
  - name: divide-keeps-integers
    cases: [divide/mix-0ad0c0, divide/mix-935a3b, divide/mix-9e03e8, divide/mix-ed7490]
    check: forward
    kind: rejected
    error: "EnforceNotMet: () InvalidArgumentError: Integer division by zero encountered in (floor) divide. Please check the input value. (at*"
    versions: ">=2.6,<3.0"
    reason: A quotient of integers is taken in integers, so a divisor of 0 is refused or kills the process.
  - name: empty-input-refused
    cases: put_along_axis/mix-f2a62b
    check: forward
    kind: rejected
    error: "ValueError: (InvalidArgument) The dims of Input(X) should be greater than *."
    versions: ">=2.6,<3.0"
    reason: An empty index is refused without broadcasting too.
  - name: index-strides-ignored
    cases: [index_sample/mix-0e2841, index_sample/mix-632ea1, index_sample/mix-a409c2, index_sample/mix-f1c947]
    check: forward
    kind: rejected
    error: "ValueError: (InvalidArgument) Variable value (index) of OP(index_sample) expected >= * and < *, but got *. Please check input value."
    versions: ">=2.6,<3.0"
    reason: A strided index is read as if it were contiguous, and what lies between is out of range.
  - name: long-index-refused
    cases: [put_along_axis/mix-02a682, put_along_axis/mix-4f093b]
    check: forward
    kind: rejected
    error: "ValueError: (InvalidArgument) The value (*) of the non-singleton dimension does not match the corresponding value (*) in shape for expand_v2 op."
    versions: ">=2.6"
    reason: >-
      An index that is longer than the input along the axis is not broadcast, so values of the full shape are
      refused.
  - name: number-has-its-own-type
    cases: [where/mix-5b5718, where/mix-81e927, where/mix-8e2f28]
    check: forward
    kind: rejected
    error: "RuntimeError: NotImplementedError: (Unimplemented) Data type (complex64) is not supported when casting data type. (at*"
    versions: ">=2.6,<3.0"
    reason: A number beside complex64 data needs a cast that is not there.
  - name: number-has-its-own-type
    cases: [where/mix-5b5718, where/mix-81e927, where/mix-8e2f28]
    check: gradient
    kind: rejected
    error: "RuntimeError: NotImplementedError: (Unimplemented) Data type (complex64) is not supported when casting data type. (at*"
    versions: ">=3.1,<3.2"
    reason: A number beside complex64 data needs a cast that is not there.
  - name: rank-limit
    cases: [argmax/mix-430f82, argmin/mix-3742de, slice/mix-eaf20f]
    check: forward
    kind: rejected
    error:
      - "ValueError: (InvalidArgument) The rank of input should be less than *."
      - "ValueError: (InvalidArgument) argmax operator doesn't supports tensors whose ranks are greater than *."
      - "ValueError: (InvalidArgument) argmin operator doesn't supports tensors whose ranks are greater than *."
    versions: ">=2.6"
    reason: Some operators refuse an input of rank 7, or a result of rank 9, which a tensor may have.
  - name: rank-limit
    cases: [squeeze/mix-2056c4, unsqueeze/mix-05cee3, unsqueeze/mix-324bed, unsqueeze/mix-369375,
            unsqueeze/mix-37424a, unsqueeze/mix-3e9c20, unsqueeze/mix-51d1cc, unsqueeze/mix-5e0317,
            unsqueeze/mix-62250b, unsqueeze/mix-77d795, unsqueeze/mix-81d931, unsqueeze/mix-b54715,
            unsqueeze/mix-b64bc9]
    check: forward
    kind: rejected
    error:
      - "ValueError: (InvalidArgument) The dimensions of Input(X) should be in the range of * (Eigen limit).But received X's dimensions = *, X's shape = *."
      - "ValueError: (InvalidArgument) The output tensor's rank should be less than *."
      - "ValueError: (InvalidArgument) Invalid dimensions, the rank of Input(X) should be in the range of * (Eigen limit)"
    versions: ">=2.6,<3.0"
    reason: Some operators refuse an input of rank 7, or a result of rank 9, which a tensor may have.
  - name: rank-limit
    cases: [unsqueeze/mix-3e9c20, unsqueeze/mix-77d795]
    check: forward
    kind: rejected
    error: "ValueError: (InvalidArgument) The output tensor's rank should be less than *."
    versions: ">=3.0"
    reason: Some operators refuse an input of rank 7, or a result of rank 9, which a tensor may have.
