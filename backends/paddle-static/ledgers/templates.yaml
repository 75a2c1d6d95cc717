# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
format: 1
latest: 3.3.1
device: cpu
known:
  - name: bfloat16-conv1d-wrong
    outputs:
      conv1d/mix-4eb7e2: sha:e91805426d1f4f94
      conv1d/mix-566bd8: sha:455b09c1fd86e851
      conv1d/mix-8bd5d1: sha:ee571ba755ee8247
    check: forward
    versions: ">=3.3"
    reason: >-
      In a graph, a grouped bfloat16 conv1d with channels last or SAME padding gives other values, or NaN.
      Eager mode is right.
  - name: imaginary-zero-lost
    outputs:
      where/mix-51ad1f: sha:6c77c7b4ebab29f9
      where/mix-81e927: sha:30ffd4227e1b817a
      where/mix-ee5a97: sha:2104b488e22027df
    check: forward
    versions: ">=3.3"
    reason: An imaginary part of -0.0 comes back as 0.0.
  - name: bfloat16-takes-channels-first
    cases: [conv1d/mix-ac6bd7, prelu/mix-bb00bb]
    check: forward
    kind: rejected
    error:
      - "ValueError: For mode 'channel', size of weight Alpha must be equal to the number of channels of input(x). But received alpha's size: *, x_dim*: *"
      - "ValueError: Broadcast dimension mismatch. Operands could not be broadcast together with the shape of X = * and the shape of Y = *. Received * in X is*"
    versions: ">=3.3"
    reason: In a graph, a bfloat16 call with channels last is checked as if they were first, and refused.
  - name: bfloat16-throws
    cases: scale/mix-e1d71b
    check: forward
    kind: rejected
    error: "RuntimeError: std::exception"
    versions: ">=3.3"
    reason: >-
      In a graph, a bfloat16 scale with an activation, and the gradient of a concat of rank 7, throw a bare
      exception or kill the process.
  - name: bfloat16-throws
    cases: concat/mix-1e9f00
    check: gradient
    kind: rejected
    error: "RuntimeError: std::exception"
    versions: ">=3.3"
    reason: >-
      In a graph, a bfloat16 scale with an activation, and the gradient of a concat of rank 7, throw a bare
      exception or kill the process.
  - name: broadcast-matrix-gradient
    cases: matmul/mix-84082f
    check: gradient
    kind: rejected
    error: "ValueError: Input dimension size should be equal to *, but received dimension size is *."
    versions: ">=3.3"
    reason: A factor gets no gradient where it is broadcast to rank 6 either.
  - name: classes-not-inferred
    cases: one_hot/mix-92fcff
    check: forward
    kind: rejected
    error: "RuntimeError: The meta data must be valid when call the mutable data function."
    versions: ">=3.3"
    reason: In a graph, a num_classes of -1 is refused as a tensor.
  - name: declared-shape-wrong
    cases: [gather/mix-64292c, matmul/mix-048b2c]
    check: forward
    kind: declared-shape
    error: "declares *, should be *"
    versions: ">=3.3"
    reason: The graph declares another shape than it returns, for an axis that is a tensor or a broadcast batch.
  - name: long-index-refused
    cases: put_along_axis/mix-02a682
    check: forward
    kind: rejected
    error: "ValueError: The value (*) of the non-singleton dimension does not match the corresponding value (*) in shape for expand_v2 op."
    versions: ">=3.3"
    reason: >-
      An index that is longer than the input along the axis is not broadcast, so values of the full shape are
      refused.
  - name: norm-of-several-axes
    cases: [layer_norm/mix-187c53, layer_norm/mix-7c26c6, layer_norm/mix-cd4ffa, layer_norm/mix-fb15ad]
    check: forward
    kind: rejected
    error: "ValueError: MKL-DNN Layer Norm supports only last logical axis:* as begin_norm_axis."
    versions: ">=3.3"
    reason: A layer norm over several axes is refused where oneDNN runs it, as it does for bfloat16.
  - name: rank-limit
    cases: [argmax/mix-430f82, argmin/mix-3742de]
    check: forward
    kind: rejected
    error:
      - "ValueError: argmax operator doesn't supports tensors whose ranks are greater than *."
      - "ValueError: argmin operator doesn't supports tensors whose ranks are greater than *."
    versions: ">=3.3"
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
    versions: ">=3.3"
    reason: The front end refuses a type of label in a graph that it takes in eager mode.
