# What only the cases of `shipped:templates` show.
format: 1
latest: 3.3.1
known:
  - cause: negative-zero-lost
    op: [concat, flatten, squeeze, split]
    where: {dtype: [bfloat16]}
    check: forward
    versions: ">=3.2"
    reason: oneDNN moves bfloat16 by arithmetic, so a subnormal number and -0.0 come back as 0.
  - cause: results-flushed
    op: softmax
    where: {dtype: [bfloat16]}
    check: forward
    versions: ">=3.2"
    reason: A softmax near the least normal number is 0.
  - cause: subnormals-flushed
    op: [concat, flatten, squeeze, split]
    where: {dtype: [bfloat16]}
    check: forward
    versions: ">=3.2"
    reason: oneDNN moves bfloat16 by arithmetic, so a subnormal number and -0.0 come back as 0.
  - name: bias-on-the-wrong-axis
    outputs:
      conv3d/mix-6e599f: sha:1509285923cb11fb
    check: forward
    versions: ">=3.2"
    reason: >-
      A channels-last convolution gets its bias along the width. It is refused unless the width equals the
      number of filters.
  - name: bytes-saturate
    outputs:
      matmul/mix-b018b3: sha:bc824b890ac3d650
    check: forward
    versions: ">=3.2"
    reason: A product of int8 matrices saturates, and does not wrap.
  - name: exp-at-its-ends
    outputs:
      exp/mix-189252: sha:480c6d372883f7ab
      exp/mix-b0eb90: sha:d0d1b6b761f8cb73
      sigmoid/mix-4f0d8e: sha:f22859d16e3bb1c8
    check: forward
    versions: ">=3.2"
    reason: >-
      The exp of NaN is infinite. That of -87 is 0, and so is the sigmoid, where the result is still a normal
      number.
  - name: nan-restarts-extreme
    outputs:
      max/mix-fff3c7: sha:c0ea4df10c1aec02
      min/mix-de8862: sha:766af38a09934417
    check: forward
    versions: ">=3.2"
    reason: A NaN makes max and min forget what came before it. The maximum of [5, NaN, 1] is 1.
  - name: nan-zeroes-its-row
    outputs:
      log_softmax/mix-497997: sha:85d4d406aab48272
    check: forward
    versions: ">=3.2"
    reason: Beside a NaN or an infinity, log_softmax gives -inf and not NaN.
  - name: nan-zeroes-its-row
    outputs:
      softmax/mix-af6373: sha:5e3d24fd348d4f2e
      softmax/mix-c81e78: sha:b4037789d275cbed
    check: forward
    versions: ">=3.2"
    reason: Beside a NaN or an infinity, softmax gives 0 and not NaN.
  - name: negative-perm
    outputs:
      transpose/mix-dd9ca2: any
    check: forward
    versions: ">=3.2"
    reason: A negative axis in perm is refused, or corrupts the heap.
  - name: running-statistics-kept
    outputs:
      batch_norm/mix-63cb5e: sha:3b71ff8672cc6fd0
    check: forward
    versions: ">=3.2"
    reason: A batch norm in training leaves its running mean as it was.
  - name: bias-on-the-wrong-axis
    cases: [conv1d/mix-22e99f, conv1d/mix-342511, conv1d/mix-5f54df, conv1d/mix-774fba, conv1d/mix-c139b3,
            conv3d/mix-5e1409]
    check: forward
    kind: rejected
    error:
      - "ValueError: Broadcast dimension mismatch. Operands could not be broadcast together with the shape of X = * and the shape of Y = *. Received * in X is*"
      - "RuntimeError: std::exception"
    versions: ">=3.2"
    reason: A channels-last convolution gets its bias along the width. It is refused, or a width of 1 is broadcast.
  - name: bias-on-the-wrong-axis
    cases: [conv2d/mix-332e0b, conv2d/mix-ecb0b2, conv2d/mix-ff3cb6, conv3d/mix-14d82b]
    check: forward
    kind: shape
    error:
      - "got [1, 1, 19, 19], should be [1, 1, 1, 19]"
      - "got [3, 3, 71, 71], should be [3, 3, 1, 71]"
      - "got [7, 1, 33, 33], should be [7, 1, 1, 33]"
      - "got [2, 5, 1, 9, 9], should be [2, 5, 1, 1, 9]"
    versions: ">=3.2"
    reason: A channels-last convolution gets its bias along the width. It is refused, or a width of 1 is broadcast.
  - name: fused-product-unknown
    cases: linear/mix-9aea98
    check: forward
    kind: rejected
    error: "SystemError: (Fatal) Ctx should have corresponding OpInfo pd_op.fused_matmul (at /paddle/paddle/fluid/pir/transforms/pd_op_to_kernel_pass.cc:*)"
    versions: ">=3.2"
    reason: A float64 linear layer of one feature is fused into an operator that is not registered, and is refused.
  - name: layout-unknown
    cases: prelu/mix-af1f42
    check: forward
    kind: rejected
    error: "RuntimeError: Unknown data layout type string: NC."
    versions: ">=3.2"
    reason: prelu refuses the data_format NC.
  - name: negative-perm
    cases: transpose/mix-dd9ca2
    check: forward
    kind: [crash, timeout, rejected, shape, dtype]
    error: "*"
    versions: ">=3.2"
    reason: A negative axis in perm is refused, or corrupts the heap.
  - name: onednn-throws
    cases: [binary_cross_entropy/mix-c152fa, binary_cross_entropy_with_logits/mix-8e0ff9, concat/mix-1e9f00,
            elu/mix-b85330, flatten/mix-fc5e20, log_softmax/mix-4c169b, prelu/mix-c065c2, relu/mix-ab16e5,
            sigmoid/mix-3148f9, slice/mix-166517, slice/mix-31f392, slice/mix-94af88, slice/mix-b444df,
            softmax/mix-c3b6dc, softplus/mix-9987c5, softplus/mix-e40903, split/mix-073ef8, split/mix-135a0e,
            split/mix-2b262d, split/mix-a90477, split/mix-bd332b, sqrt/mix-6d48f5, squeeze/mix-2056c4,
            stack/mix-136316]
    check: forward
    kind: rejected
    error: "RuntimeError: std::exception"
    versions: ">=3.2"
    reason: >-
      oneDNN throws on calls that Paddle's own kernels take. Those have rank 7, a section of -1, or a slice
      that starts outside its axis.
  - name: output-padding-past-the-stride
    cases: [conv2d_transpose/mix-678411, conv2d_transpose/mix-b4b0df]
    check: forward
    kind: rejected
    error: "RuntimeError: std::exception"
    versions: ">=3.2"
    reason: An output_padding that is below the dilation but not below the stride makes oneDNN throw.
