# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
format: 1
latest: 2.13rc0
known:
  - cause: product-overflows
    op: hardswish
    where: {dtype: [float32]}
    check: forward
    versions: 2.13rc0
    reason: hardswish multiplies before it divides by 6, so a subnormal result is rounded twice too.
  - cause: variance-from-squares
    op: instance_norm
    where: {dtype: [float32]}
    check: forward
    versions: 2.13rc0
    reason: The kernel takes the variance as E[x²] - E[x]².
  - name: columns-share-a-maximum
    outputs:
      softmax/mix-01972e: sha:bc806fa70ca09f6f
      softmax/mix-af6373: sha:8498917582925b14
    check: forward
    versions: 2.13rc0
    reason: >-
      Softmax along an axis that is not the last can give NaN for finite logits. A large logit, or an infinity,
      in another column is enough.
  - name: comparison-of-other-ranks
    outputs:
      greater_equal/mix-153487: any
      greater_than/mix-0535d5: any
      less_equal/mix-c7d598: any
      less_than/mix-3690e5: any
    check: forward
    versions: 2.13rc0
    reason: A comparison of inputs that differ in rank, and must both be broadcast or grow, kills the process.
  - name: float64-read-as-float32
    outputs:
      all/mix-51ffff: sha:d1c528cebffc2387
      any/mix-057899: sha:a12bfaeb276b0df2
      argmax/mix-189741: sha:549c0de75a46c224
      argsort/mix-6d4632: sha:c885388cfe915e12
      argsort/mix-845a49: sha:34b6e73a6959f477
      argsort/mix-d60d34: sha:fb0aebcb3f09077f
      equal/mix-d22e47: sha:9f2a203e4b383580
      greater_equal/mix-31ca7f: sha:24181b0e74c188c7
      logical_not/mix-ee3f4b: sha:39d72b1014dad1bc
    check: forward
    versions: 2.13rc0
    reason: The bytes of float64 are read as another type, so a truth value, a place or an order is wrong.
  - name: kernel-of-another-type
    outputs:
      slice_scatter/mix-1a5447: any
      slice_scatter/mix-508342: any
    check: forward
    versions: 2.13rc0
    reason: A bool slice_scatter takes the kernel of int32. It gives stray memory, and corrupts the heap.
  - name: layout-ignored
    outputs:
      conv1d/mix-342511: any
      conv1d/mix-afef4c: any
      conv2d/mix-2f1b59: any
      conv2d/mix-332e0b: any
      conv2d/mix-938f3f: any
      conv2d/mix-bd5971: any
      conv2d/mix-d86dbc: any
      conv2d/mix-ecb0b2: any
      conv2d/mix-f4fc94: any
      conv2d/mix-ff3cb6: any
      conv2d_transpose/mix-710128: any
      conv2d_transpose/mix-c42417: any
    check: forward
    versions: 2.13rc0
    reason: >-
      Channels-last data is convolved as if the channels came first. The kernel may then read or write out of
      bounds.
  - name: log-of-softmax
    outputs:
      log_softmax/mix-a47e85: sha:d159132055b1d368
    check: forward
    versions: 2.13rc0
    reason: The log_softmax of a logit far below the largest is -inf, since its softmax is 0.
  - name: nan-breaks-the-order
    outputs:
      topk/mix-70b807: sha:c4e66366f3fb1c38
    check: forward
    versions: 2.13rc0
    reason: Beside a NaN, even the numbers are left out of order.
  - name: negative-axis
    outputs:
      transpose/mix-4c67e5: any
      transpose/mix-50b80f: any
      transpose/mix-5ab1d4: any
      transpose/mix-5ee60e: any
      transpose/mix-82d359: any
      transpose/mix-ceeab9: any
      transpose/mix-dd9ca2: any
    check: forward
    versions: 2.13rc0
    reason: A transpose with a negative axis reads a stray length. It is refused, or kills the process.
  - name: negative-axis
    outputs:
      gather/mix-20ef9e: any
      gather/mix-266d4c: any
      gather/mix-479e96: any
      gather/mix-74d679: any
    check: forward
    versions: 2.13rc0
    reason: gather along a negative axis reads a stray length. It is refused, or returns the wrong shape.
  - name: negative-base-overflows
    outputs:
      pow/square-slope-overflows: sha:dc2964ce3699b8f5
    check: forward
    versions: 2.13rc0
    reason: A base of 0 or less gives 2.4e38 in a whole vector, here beside squares that overflow or underflow.
  - name: norm-adds-epsilon
    outputs:
      norm/mix-0255bc: sha:6b6200d64983e8db
      norm/mix-b093ab: sha:d59ea4418cd61dd6
    check: forward
    versions: 2.13rc0
    reason: >-
      A norm adds 1e-12 before it takes the root. That outweighs the powers of the order -8, and is the count
      of no elements.
  - name: norm-takes-four-axes
    outputs:
      group_norm/mix-0f0a86: any
      group_norm/mix-11b9b2: any
      group_norm/mix-36f1c3: any
      group_norm/mix-747ce2: any
      group_norm/mix-9a664f: any
      group_norm/mix-9bfab7: any
      group_norm/mix-b0a79e: any
      group_norm/mix-c6a22d: any
      group_norm/mix-f35a51: any
      group_norm/mixed-with-tiny-epsilon: any
      group_norm/rare-bias: any
      instance_norm/mix-27d675: any
      instance_norm/mix-467610: any
      instance_norm/mix-481c88: any
      instance_norm/mix-5f7c6f: any
      instance_norm/mix-74b250: any
      instance_norm/mix-7cf46b: any
      instance_norm/mix-7f3b2f: any
      instance_norm/mix-878116: any
      instance_norm/mix-acbf40: any
      instance_norm/mix-ad8316: any
      instance_norm/mix-af45f5: any
      instance_norm/mix-b5b838: any
      instance_norm/mix-c1812c: any
      instance_norm/mix-c853b1: any
      instance_norm/mix-edd191: any
    check: forward
    versions: 2.13rc0
    reason: >-
      A group or instance norm reads four lengths of the shape. With another rank it gives NaN or stray memory,
      or corrupts the heap.
  - name: output-padding-past-the-stride
    outputs:
      conv2d_transpose/mix-b4b0df: any
    check: forward
    versions: 2.13rc0
    reason: An output_padding that is not below the stride makes a transposed convolution read stray memory.
  - name: stray-memory
    outputs:
      max/mix-cf7b33: any
      max/mix-f34eee: any
      min/mix-d3563f: any
      min/mix-de8862: any
      min/mix-ea1b51: any
      prod/mix-00860e: any
      prod/mix-3962fd: any
      prod/mix-792015: any
    check: forward
    versions: 2.13rc0
    reason: A reduction of an input of five axes or more may be stray memory.
  - name: strided-slice-strays
    outputs:
      strided_slice/mix-265ff7: any
      strided_slice/mix-5e8ebb: any
      strided_slice/mix-7d2881: any
      strided_slice/mix-8266c5: any
      strided_slice/mix-c14b2d: any
      strided_slice/mix-faa80d: any
    check: forward
    versions: 2.13rc0
    reason: A strided slice with a negative stride, or a start before the first element, may be stray memory.
  - name: value-negated
    outputs:
      slice_scatter/mix-f4705d: sha:bd28e25636e991df
    check: forward
    versions: 2.13rc0
    reason: A value with an extra axis of length 1 is written with the wrong sign.
  - name: batches-do-not-broadcast
    cases: [matmul/mix-578d86, matmul/mix-95ff20]
    check: forward
    kind: rejected
    error:
      - "Check failed: (x_dims[y_dims.size() - *] == x_dims*): *!==* not supported x_dims(*) and y_dims(*)"
      - "Check failed: (k == x_dims*): *!==* k must be equal x_dims*"
    versions: 2.13rc0
    reason: A product refuses a vector before a batch of matrices, and one after a transposed batch.
  - name: comparison-of-other-ranks
    cases: [greater_equal/mix-153487, greater_than/mix-0535d5, less_equal/mix-c7d598, less_than/mix-3690e5]
    check: forward
    kind: [crash, timeout, rejected, error, shape, dtype, changed-input]
    error: "*"
    versions: 2.13rc0
    reason: A comparison of inputs that differ in rank, and must both be broadcast or grow, kills the process.
  - name: empty-input-crashes
    cases: [split/mix-7006e2, split/mix-928bf4, split/mix-a82f35, split/mix-f1a791]
    check: forward
    kind: crash
    error: "killed by SIGFPE"
    versions: 2.13rc0
    reason: A section of length 0 kills the process.
  - name: empty-result-refused
    cases: [slice_scatter/mix-233bd1, slice_scatter/mix-381ab9, slice_scatter/mix-47806b, slice_scatter/mix-8b829c,
            slice_scatter/mix-9e58a8]
    check: forward
    kind: rejected
    error: "Check failed: (start >= end): *!>=* When step < *, start should be greater than end, but received end = *, start = *."
    versions: 2.13rc0
    reason: A slice or a range that holds no elements is refused.
  - name: flatten-ignored
    cases: [argmax/mix-470c37, argmax/mix-ba0225, argmax/mix-fcff74]
    check: forward
    kind: shape
    error:
      - "got [1, 3, 3, 3, 2, 2, 2], should be [1, 1, 1, 1, 1, 1, 1]"
      - "got [2, 2, 1, 2, 2, 19], should be []"
      - "got [1, 64], should be [1, 1]"
    versions: 2.13rc0
    reason: argmax without an axis is taken along the first.
  - name: integer-division-traps
    cases: [divide/mix-0ad0c0, divide/mix-906247, divide/mix-935a3b]
    check: forward
    kind: crash
    error: "killed by SIGFPE"
    versions: 2.13rc0
    reason: A quotient of integers is taken in integers, so a divisor of 0 kills the process.
  - name: kernel-of-another-type
    cases: [slice_scatter/mix-1a5447, slice_scatter/mix-508342]
    check: forward
    kind: [crash, timeout, rejected, error, shape, dtype, changed-input]
    error: "*"
    versions: 2.13rc0
    reason: A bool slice_scatter takes the kernel of int32. It gives stray memory, and corrupts the heap.
  - name: kernel-of-another-type
    cases: [expand/mix-860155, expand/mix-a8d99d, expand/mix-b0b665]
    check: forward
    kind: dtype
    error: "got bool, should be float64"
    versions: 2.13rc0
    reason: Without a kernel for the type, Lite takes another. An expanded float64 is bool.
  - name: layout-ignored
    cases: [conv1d/mix-342511, conv1d/mix-afef4c, conv2d/mix-2f1b59, conv2d/mix-332e0b, conv2d/mix-938f3f,
            conv2d/mix-bd5971, conv2d/mix-d86dbc, conv2d/mix-ecb0b2, conv2d/mix-f4fc94, conv2d/mix-ff3cb6,
            conv2d_transpose/mix-710128, conv2d_transpose/mix-c42417]
    check: forward
    kind: [crash, timeout, rejected, error, shape, dtype, changed-input]
    error: "*"
    versions: 2.13rc0
    reason: >-
      Channels-last data is convolved as if the channels came first. The kernel may then read or write out of
      bounds.
  - name: length-in-float32
    cases: arange/mix-1c8014
    check: forward
    kind: shape
    error: "got [100], should be [101]"
    versions: 2.13rc0
    reason: A range of large numbers can lack its last element.
  - name: logic-does-not-broadcast
    cases: [logical_and/mix-05c74c, logical_and/mix-2594bb, logical_and/mix-d6fb1e, logical_or/mix-93b474,
            logical_or/mix-b08eda]
    check: forward
    kind: shape
    error:
      - "got [16, 1, 16], should be [16, 8, 16]"
      - "got [1, 2, 32, 4], should be [2, 2, 32, 4]"
      - "got [], should be [2055]"
      - "got [4, 1, 3, 1, 4], should be [4, 4, 3, 3, 4]"
      - "got [5], should be [2, 135, 5]"
    versions: 2.13rc0
    reason: logical_and and logical_or return the shape of x, whatever that of y.
  - name: negative-axis
    cases: [transpose/mix-4c67e5, transpose/mix-50b80f, transpose/mix-5ab1d4, transpose/mix-5ee60e,
            transpose/mix-82d359, transpose/mix-ceeab9, transpose/mix-dd9ca2]
    check: forward
    kind: [crash, timeout, rejected, error, shape, dtype, changed-input]
    error: "*"
    versions: 2.13rc0
    reason: A transpose with a negative axis reads a stray length. It is refused, or kills the process.
  - name: negative-axis
    cases: [gather/mix-20ef9e, gather/mix-266d4c, gather/mix-479e96, gather/mix-74d679]
    check: forward
    kind: [crash, timeout, rejected, error, shape, dtype, changed-input]
    error: "*"
    versions: 2.13rc0
    reason: gather along a negative axis reads a stray length. It is refused, or returns the wrong shape.
  - name: norm-takes-four-axes
    cases: [group_norm/mix-0f0a86, group_norm/mix-11b9b2, group_norm/mix-36f1c3, group_norm/mix-747ce2,
            group_norm/mix-9a664f, group_norm/mix-9bfab7, group_norm/mix-b0a79e, group_norm/mix-c6a22d,
            group_norm/mix-f35a51, group_norm/mixed-with-tiny-epsilon, group_norm/rare-bias,
            instance_norm/mix-27d675, instance_norm/mix-467610, instance_norm/mix-481c88, instance_norm/mix-5f7c6f,
            instance_norm/mix-74b250, instance_norm/mix-7cf46b, instance_norm/mix-7f3b2f, instance_norm/mix-878116,
            instance_norm/mix-acbf40, instance_norm/mix-ad8316, instance_norm/mix-af45f5, instance_norm/mix-b5b838,
            instance_norm/mix-c1812c, instance_norm/mix-c853b1, instance_norm/mix-edd191]
    check: forward
    kind: [crash, timeout, rejected, error, shape, dtype, changed-input]
    error: "*"
    versions: 2.13rc0
    reason: >-
      A group or instance norm reads four lengths of the shape. With another rank it gives NaN or stray memory,
      or corrupts the heap.
  - name: rank-limit
    cases: [slice/mix-eaf20f, unsqueeze/mix-77d795]
    check: forward
    kind: rejected
    error:
      - "ValueError: (InvalidArgument) The output tensor's rank should be less than *."
      - "ValueError: (InvalidArgument) The rank of input should be less than *."
    versions: 2.13rc0
    reason: Some operators refuse an input of rank 7, or a result of rank 9, which a tensor may have.
  - name: scalar-as-vector
    cases: [any/mix-05fdda, min/mix-de9ca9, "sum/many-ones[dtype=int32]", sum/mix-21c97f, sum/mix-52c9a5,
            sum/mix-ea88b2]
    check: forward
    kind: shape
    error: "got [1], should be []"
    versions: 2.13rc0
    reason: A reduction of all the elements has the shape [1].
  - name: scalar-index-keeps-its-axis
    cases: [gather/mix-27ff78, gather/mix-478c14, gather/mix-a0ae44, gather/mix-d01a76]
    check: forward
    kind: shape
    error:
      - "got [1, 3, 3], should be [3, 3]"
      - "got [1], should be []"
      - "got [2, 1, 2], should be [2, 2]"
      - "got [3, 37, 37, 1], should be [3, 37, 37]"
    versions: 2.13rc0
    reason: An index of rank 0 leaves an axis of length 1.
  - name: scalar-input
    cases: [greater_equal/mix-1b27db, less_than/mix-4f9a94]
    check: forward
    kind: rejected
    error: "Check failed: (axis < max_dim): *!<*"
    versions: 2.13rc0
    reason: A comparison with an input of rank 0 is refused.
  - name: scalar-input-crashes
    cases: [meshgrid/mix-0edbf2, meshgrid/mix-63bf22, meshgrid/mix-96bf17, meshgrid/mix-9d2f06, meshgrid/mix-edce82]
    check: forward
    kind: crash
    error: "killed by SIGSEGV"
    versions: 2.13rc0
    reason: An input of rank 0 kills the process.
  - name: six-axes-at-most
    cases: [unsqueeze/mix-05cee3, unsqueeze/mix-324bed, unsqueeze/mix-369375, unsqueeze/mix-5e0317,
            unsqueeze/mix-62250b, unsqueeze/mix-81d931]
    check: forward
    kind: rejected
    error: "Check failed: (output_size <= *): *!<=* The output tensor's rank should be less than *."
    versions: 2.13rc0
    reason: unsqueeze refuses a result of more than six axes.
  - name: sum-ignores-dtype
    cases: [sum/mix-36906b, sum/mix-3719dc, sum/mix-6cf0e6]
    check: forward
    kind: dtype
    error:
      - "got float32, should be float64"
      - "got int32, should be float64"
    versions: 2.13rc0
    reason: A sum keeps the type of its input, though dtype asks for float64.
  - name: tensor-arguments
    cases: [linspace/mix-dad19a, linspace/mix-ec605b, linspace/mix-fe5eac, slice/mix-60bd24, slice/mix-8f08c4,
            slice/mix-c5592c, slice/mix-fce8d2, strided_slice/mix-7ab16c, strided_slice/mix-96140a,
            strided_slice/mix-c1ac53, strided_slice/mix-cf81e0]
    check: forward
    kind: rejected
    error:
      - "Check failed: (tensor->dims() == DDim(*)): {}!==* shape of dim tensor should be *"
      - "Check failed: type: no type registered for kernel [strided_slice] input argument [StridesTensor] with key strided_slice/def"
      - "Check failed: type: no type registered for kernel [strided_slice] input argument [StridesTensorList] with key strided_slice/def"
      - "Check failed: (tensor_i->dims() == DDim(*)): {}!==* shape of dim tensor should be *"
      - "Check failed: (start_dims_size == *): *!==* The shape of input start must be *."
      - "Check failed: (num_dims_size == *): *!==* The shape of input num must be *."
    versions: 2.13rc0
    reason: >-
      A scale or a stride that is a tensor is refused, and so is a bound or a length that is a tensor of rank
      0.
  - name: tensor-classes-ignored
    cases: one_hot/mix-e72cf6
    check: forward
    kind: shape
    error: "got [1, 1, 19, 3, 4], should be [1, 1, 19, 3, 100]"
    versions: 2.13rc0
    reason: >-
      A num_classes that is a tensor is ignored, and the largest id sets the length. The front end takes it for
      -1.
  - name: type-not-listed
    cases: [cross_entropy/mix-68c857, cross_entropy/mix-750eca, cross_entropy/mix-7cca84, cross_entropy/mix-86a31c,
            cross_entropy/mix-9f6323]
    check: forward
    kind: rejected
    error:
      - "TypeError: The data type of 'label' in softmax_cross_entropy must be ['uint8', 'int8', 'int16', 'int32', 'int64', 'float32', 'float64'], but received*"
      - "TypeError: The data type of 'input' in one_hot_v2 must be ['int32', 'int64'], but received float16."
      - "TypeError: The data type of 'index' in gather_nd must be ['int32', 'int64'], but received float64."
    versions: 2.13rc0
    reason: The front end refuses a type of label in a graph that it takes in eager mode.
