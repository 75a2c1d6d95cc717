# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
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
    op: [maximum, add_n, remainder, floor_divide, roi_align, conv1d, conv2d, conv2d_transpose, conv3d, einsum, batch_norm, dropout, instance_norm, layer_norm, mean, prod, norm, cumsum, argmin, argsort]
    where: {dtype: [float32, float64, bfloat16]}
    check: forward
    versions: ">=3.2,<3.3"
    reason: Subnormal numbers count as zero. The predictor sets the CPU's flags to flush them.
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
  - name: infinite-for-a-number
    outputs:
      pow/mix-4c7693: sha:56017500b0fc6dfc
    check: forward
    versions: ">=3.2,<3.3"
    reason: Some elements of the result are infinite where another value is due. The cause is not known.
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
  - name: other-values
    outputs:
      cross_entropy/mix-db3db9: sha:ae3587289b116fe0
    check: forward
    versions: ">=3.2,<3.3"
    reason: Some elements of the result are far from the right ones. The cause is not known.
  - name: running-statistics-kept
    outputs:
      batch_norm/mix-63cb5e: sha:3b71ff8672cc6fd0
    check: forward
    versions: ">=3.2"
    reason: A batch norm in training leaves its running mean as it was.
  - name: subnormals-half-flushed
    outputs:
      abs/mix-72ba21: sha:63e91d1dee399fcc
      all/mix-3c61dd: sha:4f06ef6f39980c1b
      all/mix-baaa05: sha:863864537e10f355
      dropout/mix-0875ed: sha:697ee97231c1206b
      dropout/mix-21fb85: sha:4b7371bdbe4074a1
      dropout/mix-2bc085: sha:4be08162a965ce8a
      dropout/mix-3ac6aa: sha:8348c7b8bf3b9392
      expm1/mix-3f61b1: sha:ba51158a202f3ae9
      log/mix-109a96: sha:5ce363ffa473dc6f
      log/mix-63dc70: sha:5688e92f12b93c2d
      log/mix-731756: sha:42b4b1dc4f9d6d45
      log/mix-e4f422: sha:e12582754ff23c05
      log1p/mix-81ce02: sha:c94257445f938cc6
      log1p/mix-ce8933: sha:418a2927441cdc4a
      log2/mix-19e8cf: sha:563253f7a00919d1
      log2/mix-398188: sha:5ebdf009d9f3cb3f
      log2/mix-78c22b: sha:0156223d96bd3293
      log2/mix-b0e71e: sha:613290eccb3ddb84
      logical_and/mix-a0ef44: sha:7c57778d5253688d
      logical_and/mix-e04db9: sha:63d246110cc5f1d2
      logical_not/mix-667f3b: sha:3dec08cd4b36bd6f
      logical_not/mix-d58695: sha:566f11e82e64c68f
      maximum/mix-872d92: sha:4230adb96815e23a
      minimum/mix-5c7ec9: sha:3d9e629ce9b2b146
      minimum/mix-e391f9: sha:da832e4e6b7df831
      pow/mix-7f83ce: sha:3f6693a8f808ab85
      pow/mix-9ade0c: sha:bcbcaa16cf39a675
      pow/mix-efeb37: sha:f3b60628defb853d
      remainder/mix-074e78: sha:6b5e87cf935d2242
      remainder/mix-4cdebc: sha:3cabf941cc78b553
      remainder/mix-6ff3af: sha:c3f8d8579da25769
      remainder/mix-e1f431: sha:ef465f8d1e2117c6
      sort/mix-0e3da7: sha:d55010d8e0998fa6
      sort/mix-5b21d2: sha:69262c4e9f8966f3
      sort/mix-e0d092: sha:c36b6ca2332f4fd6
      sort/mix-e1aa43: sha:93282807dc8d92bd
      sort/mix-fb4738: sha:8dbac7839a8fd5a2
      topk/mix-1d3bbf: sha:138d2b9292d670b8
      topk/mix-6c2d3c: sha:c323cf03bf996a86
      topk/mix-70b807: sha:16f7b23a5683e1d7
      where/mix-51ad1f: sha:5a1e8506639bb89a
      where/mix-7d490e: sha:899e26734c3696f6
      where/mix-81e927: sha:a4108f5eae87f2bc
      where/mix-ee5a97: sha:47e8163ea8243297
    check: forward
    versions: ">=3.2,<3.3"
    reason: >-
      With subnormals flushed, only some steps of a kernel take them as zero. The data of these cases hold
      some, and they pass in the executor.
  - name: bfloat16-takes-channels-first
    cases: conv1d/mix-ac6bd7
    check: forward
    kind: rejected
    error: "ValueError: Broadcast dimension mismatch. Operands could not be broadcast together with the shape of X = * and the shape of Y = *. Received * in X is*"
    versions: ">=3.2,<3.3"
    reason: In a graph, a bfloat16 call with channels last is checked as if they were first, and refused.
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
  - name: classes-not-inferred
    cases: one_hot/mix-92fcff
    check: forward
    kind: rejected
    error: "RuntimeError: The meta data must be valid when call the mutable data function."
    versions: ">=3.2,<3.3"
    reason: In a graph, a num_classes of -1 is refused as a tensor.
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
  - name: long-index-refused
    cases: put_along_axis/mix-02a682
    check: forward
    kind: rejected
    error: "ValueError: The value (*) of the non-singleton dimension does not match the corresponding value (*) in shape for expand_v2 op."
    versions: ">=3.2,<3.3"
    reason: >-
      An index that is longer than the input along the axis is not broadcast, so values of the full shape are
      refused.
  - name: nan-value-unreadable
    cases: diag/mix-5c3869
    check: forward
    kind: rejected
    error: "RuntimeError: [json.exception.out_of_range.*] key 'D' not found"
    versions: ">=3.2,<3.3"
    reason: A saved model with a padding value of NaN cannot be read again.
  - name: negative-perm
    cases: transpose/mix-dd9ca2
    check: forward
    kind: [crash, timeout, rejected, error, shape, dtype, changed-input]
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
  - name: onednn-throws
    cases: divide/mix-9e03e8
    check: forward
    kind: rejected
    error: "RuntimeError: std::exception"
    versions: ">=3.2,<3.3"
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
  - name: rank-limit
    cases: [argmax/mix-430f82, argmin/mix-3742de]
    check: forward
    kind: rejected
    error:
      - "ValueError: argmax operator doesn't supports tensors whose ranks are greater than *."
      - "ValueError: argmin operator doesn't supports tensors whose ranks are greater than *."
    versions: ">=3.2,<3.3"
    reason: Some operators refuse an input of rank 7, or a result of rank 9, which a tensor may have.
  - name: type-not-listed
    cases: [cross_entropy/mix-08b368, cross_entropy/mix-0d6fe2, cross_entropy/mix-12b099, cross_entropy/mix-17d89d,
            cross_entropy/mix-5c9bfe, cross_entropy/mix-68c857, cross_entropy/mix-731625, cross_entropy/mix-7cca84,
            cross_entropy/mix-86a31c, cross_entropy/mix-9f6323, cross_entropy/mix-a88dcb, cross_entropy/mix-dc25b8,
            cross_entropy/mix-de4eb5]
    check: forward
    kind: rejected
    error:
      - "TypeError: The data type of 'label' in softmax_cross_entropy must be ['uint8', 'int8', 'int16', 'int32', 'int64', 'float32', 'float64'], but received*"
      - "TypeError: The data type of 'index' in gather_nd must be ['int32', 'int64'], but received float64."
    versions: ">=3.2,<3.3"
    reason: The front end refuses a type of label in a graph that it takes in eager mode.
  - name: whole-quotient-as-float32
    cases: divide/mix-0bc409
    check: forward
    kind: dtype
    error: "got float32, should be int8"
    versions: ">=3.2,<3.3"
    reason: A quotient of int8 with a rounding_mode is float32.
