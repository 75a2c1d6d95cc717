# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
format: 1
latest: 3.3.1
known:
  - cause: adds-to-input
    op: scatter
    where: {dtype: [float32]}
    check: forward
    versions: ">=3.2"
    reason: The kernel adds the updates to the input's rows, without zeroing them first.
  - cause: integers-computed-in-float32
    op: [add_n, divide]
    where: {dtype: [int64, int32]}
    check: forward
    versions: ">=3.2"
    reason: The kernel converts integers to float32, computes, and converts back.
  - cause: narrowed-to-32-bits
    op: norm
    where: {dtype: [float64]}
    check: forward
    versions: ">=3.2"
    reason: float64 area is computed in float32. The exporter casts around the pooling.
  - cause: scalar-as-vector
    op: [mean, var]
    where: {dtype: [float32]}
    check: forward
    versions: ">=3.2"
    reason: The kernel gives a result of rank 0 the shape [1].
  - cause: signs-kept
    op: norm
    where: {dtype: [float64]}
    check: forward
    versions: ">=3.2"
    reason: The kernel adds the powers of x, and not of |x|.
  - cause: subnormals-flushed
    op: dropout
    where: {dtype: [float64]}
    check: forward
    versions: ">=3.2"
    reason: With an activation, a subnormal gradient becomes 0, and so does the relu of a subnormal.
  - name: digits-lost
    outputs:
      linspace/mix-5c25ab: sha:ec33ad224b7d53c6
      linspace/mix-a0c922: sha:a70d61582cec5156
      slice_scatter/mix-06a8cd: sha:776b0c1cec6575cb
    check: forward
    versions: ">=3.2"
    reason: The result is near the right one, but outside its interval. The cause is not known.
  - name: float64-attribute-unread
    outputs:
      group_norm/mix-eab861: any
    check: forward
    versions: ">=3.2"
    reason: >-
      The epsilon of every exported group norm is stray memory, such as 0 or 4e27. Paddle now writes it as
      float64, and the exporter does not read that.
  - name: float64-attribute-unread
    outputs:
      leaky_relu/channels-past-a-pack: any
      leaky_relu/mix-228b07: any
      leaky_relu/mix-bde62a: any
      leaky_relu/mix-efc304: any
    check: forward
    versions: ">=3.3"
    reason: >-
      The slope of every exported leaky_relu is stray memory, such as 4e27. Paddle now writes it as float64,
      and the exporter does not read that.
  - name: float64-in-float32
    outputs:
      conv2d_transpose/mix-5644ba: sha:d859de368026cc64
      conv2d_transpose/mix-e49d8e: sha:2075d3d30a420c64
      var/finite-float64: sha:8a09c3c655c00bbe
      var/mix-2ebf88: sha:5c73379bae0156ae
      var/mix-3bb703: sha:99d449cc672bd6f3
      var/mix-5c6d89: sha:e2ad25a24e85dcf5
      var/mix-9b76f4: sha:c40635aae921ea33
      var/mix-9e6a68: sha:a01be4853863c6b9
      var/mix-f59e84: sha:3ee7a1cc339001b5
    check: forward
    versions: ">=3.2"
    reason: A float64 result has only the digits and the range of float32.
  - name: infinite-for-a-number
    outputs:
      norm/mix-0255bc: sha:dd901ec6a658717c
      norm/mix-f3a2b9: sha:f3442e997d653732
      scatter/mix-0abd95: sha:de6c3cf4978aca81
    check: forward
    versions: ">=3.2"
    reason: Some elements of the result are infinite where another value is due. The cause is not known.
  - name: infinite-for-a-number
    outputs:
      subtract/mix-6f06a2: sha:61815835f0bd7fcc
      subtract/mix-aeadc7: sha:6c91e3080f064ced
    check: forward
    versions: ">=3.3"
    reason: Some elements of the result are infinite where another value is due. The cause is not known.
  - name: integers-through-float
    outputs:
      sum/mix-0c55cb: sha:c194c4b97275f9b4
      sum/mix-6723f2: sha:0d885a27184e6476
    check: forward
    versions: ">=3.2"
    reason: A sum or difference of int64 loses its low bits, or does not wrap.
  - name: integers-through-float
    outputs:
      subtract/mix-4c0209: sha:11b724b274751dea
      subtract/mix-99e71d: sha:9e6451e02d2f25f8
    check: forward
    versions: ">=3.3"
    reason: A sum or difference of int64 loses its low bits, or does not wrap.
  - name: nan-for-a-number
    outputs:
      linspace/mix-094542: sha:9200f1a9d86be67b
      sum/mix-36906b: sha:3ef8476e76cda26e
    check: forward
    versions: ">=3.2"
    reason: Some elements of the result are NaN where a number is due. The cause is not known.
  - name: nan-row-as-numbers
    outputs:
      log_softmax/mix-0c0110: sha:11a41f6e48b482f7
      log_softmax/mix-306fd8: sha:5c78d0844d3975cf
      log_softmax/mix-9c5061: sha:38eccf7e6df4961b
    check: forward
    versions: ">=3.2"
    reason: A float64 log_softmax gives numbers for a row that holds NaN.
  - name: number-for-nan
    outputs:
      cross_entropy/mix-ccda90: sha:59fede3b6f6fa418
      cross_entropy/mix-db3db9: sha:6eec68539a67ef9c
      slice_scatter/mix-667f8b: sha:289f0bc692584a97
    check: forward
    versions: ">=3.2"
    reason: Some elements of the result are numbers where NaN is due. The cause is not known.
  - name: other-shape
    outputs:
      meshgrid/mix-0edbf2: sha:3fc11ef2810f0c91
      meshgrid/mix-96bf17: sha:ed9143be4f1a3e67
      meshgrid/mix-9d2f06: sha:8850dbbc7579e24a
      meshgrid/mix-edce82: sha:a0968984d23f9d01
    check: forward
    versions: ">=3.2"
    reason: The result has another shape. The cause is not known.
  - name: other-shape
    outputs:
      meshgrid/mix-63bf22: sha:6d150788febb3042
    check: forward
    versions: ">=3.3"
    reason: The result has another shape. The cause is not known.
  - name: other-values
    outputs:
      remainder/mix-074e78: sha:869d9a9a968610df
      remainder/mix-4cdebc: sha:16f8fd60c40205b9
      remainder/mix-5b904e: sha:0accaf897e06342c
      remainder/mix-e1f431: sha:9dc6ae38ee673e58
      scatter/mix-07b00e: sha:2fda3ec81fc2d1ed
      slice_scatter/mix-079316: sha:43d524c254842b45
      slice_scatter/mix-0ed268: sha:a6ee9438cf13c372
      slice_scatter/mix-3f73da: sha:254e09f58748105c
      slice_scatter/mix-552342: sha:ddaedca80c65f745
      slice_scatter/mix-5a239a: sha:6423f0d63cfbe6dc
      slice_scatter/mix-60b549: sha:37cd399fac4fd11b
      slice_scatter/mix-7036e4: sha:fbc1e19161489801
      slice_scatter/mix-bf33a5: sha:a317b5c4f641fc4e
    check: forward
    versions: ">=3.2"
    reason: Some elements of the result are far from the right ones. The cause is not known.
  - name: other-values
    outputs:
      subtract/mix-88f888: sha:e7cb9e7bf25b7c75
    check: forward
    versions: ">=3.3"
    reason: Some elements of the result are far from the right ones. The cause is not known.
  - name: scalar-as-vector
    outputs:
      any/mix-05fdda: sha:3c8f6ab988cea149
      any/mix-3a5981: sha:5fafe62b7fd17f3e
      any/mix-628bda: sha:d1ff2b0a9154bbb3
      any/mix-8a5988: sha:e7178871480b030c
      any/mix-aeeed1: sha:1df9be371bbbae44
      norm/mix-270b00: sha:3c8f6ab988cea149
      sum/mix-1dc7e0: sha:a51732a7fca83426
      sum/mix-52c9a5: sha:9200f1a9d86be67b
      sum/mix-ea88b2: sha:1d088d96b7d201f9
    check: forward
    versions: ">=3.2"
    reason: A reduction of all the elements has the shape [1], here beside other wrong values.
  - name: sine-loses-digits
    outputs:
      cos/mix-61e993: sha:34cf36c5ed189ad1
      sin/mix-ff9f48: sha:86987f3dea160ae9
    check: forward
    versions: ">=3.2"
    reason: A float64 sine or cosine is off by about ten units in the last place.
  - name: sum-casts-last
    outputs:
      mean/mix-07074d: sha:dd95826c82f873a3
      mean/mix-4a574c: sha:0c637f208881e206
      mean/mix-7b11b5: sha:05dde61cb24c848a
      mean/mix-8ddea8: sha:7b0c2b9b6de361df
      mean/mix-9c8504: sha:f6c709830e1c7cfd
      mean/mix-c77a42: sha:48402e8425359a74
      mean/mix-d78c54: sha:5268990f5a351252
      mean/mix-f6de0f: sha:94df92bfa4158096
      prod/mix-07fafb: sha:b22ecb5df0e852ff
      prod/mix-2cb2b6: sha:e716cf3fb6ce73d8
      prod/mix-7cd5d0: sha:b6507830d2d61e9f
      prod/mix-7eb557: sha:78abc10f3555f338
      prod/mix-9f2c01: sha:05754c67da9557cc
      prod/mix-a9f9d0: sha:0dc14a4d75dc0c83
      prod/mix-b9f13e: sha:285827c4b5aed96c
      prod/mix-bbfab1: sha:9f627c7854182d8c
      prod/mix-d44446: sha:5a5b181e1a617005
      prod/mix-f7421d: sha:70370a1d47bec286
      prod/mix-fd8ca5: sha:d5d91d5d2c817b2d
      sum/mix-3719dc: sha:476a7f11310c33ce
      sum/mix-6cf0e6: sha:03cf7f21eafedb72
    check: forward
    versions: ">=3.2"
    reason: A reduction to a wider type has only the digits and the range of float32.
  - name: sum-casts-last
    outputs:
      mean/mix-d78c54: sha:75bdda2cb4d5bd33
    check: forward
    needs: threads
    versions: ">=3.2"
    reason: A reduction to a wider type has only the digits and the range of float32.
  - name: zero-for-a-number
    outputs:
      scale/mix-13ba90: sha:c543196251471e0a
    check: forward
    versions: ">=3.2"
    reason: Some elements of the result are 0 where another number is due. The cause is not known.
  - name: axis-tensor-refused
    cases: gather/mix-64292c
    check: forward
    kind: rejected
    error: "[ERROR][Paddle2ONNX] Paddle2ONNX does not support axis as input tensor for operator: gather."
    versions: ">=3.2"
    reason: The exporter aborts on a gather whose axis is a tensor.
  - name: axis-tensor-unread
    cases: [concat/mix-464f26, concat/mix-71c02c, concat/mix-9dc5f4]
    check: forward
    kind: rejected
    error: "Fail: [ONNXRuntimeError] : * : FAIL : Node (Concat.*) Op (Concat) [ShapeInferenceError] axis must be in [-rank, rank-*]."
    versions: ">=3.2"
    reason: If the axis of concat is a tensor, the model gets stray memory as its axis.
  - name: conv2d-transpose-refused
    cases: conv2d_transpose/mix-590671
    check: forward
    kind: rejected
    error: "InvalidArgument: [ONNXRuntimeError] : * : INVALID_ARGUMENT : Non-zero status code returned while running ConvTranspose node. Name:'ConvTranspose.*'*"
    versions: ">=3.2"
    reason: A valid call is refused, in conv2d_transpose. The cause is not known.
  - name: dilated-same
    cases: conv2d/mix-2663ba
    check: forward
    kind: rejected
    error: "[ERROR][Paddle2ONNX] [OP: pd_op.depthwise_conv2d] While dilations != *, cannot support padding = 'SAME'."
    versions: ">=3.2"
    reason: A depthwise convolution with a dilation and SAME padding is refused too.
  - name: linspace-takes-type-of-start
    cases: [linspace/mix-ec605b, linspace/mix-fe5eac]
    check: forward
    kind: dtype
    error:
      - "got int32, should be float32"
      - "got int32, should be int64"
    versions: ">=3.2,<3.3"
    reason: A linspace whose start is a tensor of int32 is int32, whatever its dtype.
  - name: mask-not-broadcast
    cases: [masked_select/mix-1923d8, masked_select/mix-4fad6c, masked_select/mix-51da2f, masked_select/mix-a181c0,
            masked_select/mix-c1ed03, masked_select/mix-e4b135, masked_select/mix-f49971]
    check: forward
    kind: rejected
    error: "[ERROR][Paddle2ONNX] Cannot broadcast shape"
    versions: ">=3.2"
    reason: The exporter refuses a masked_select whose input and mask differ in shape.
  - name: matmul-crash
    cases: matmul/mix-c2830b
    check: forward
    kind: crash
    error: "killed by SIGABRT"
    versions: ">=3.2"
    reason: A valid call kills the process, in matmul. The cause is not known.
  - name: nan-value-unreadable
    cases: [full/mix-194d01, full/mix-fb66b2, full_like/mix-0d825c, full_like/mix-8b7263]
    check: forward
    kind: rejected
    error: "[ERROR] Failed to convert PaddlePaddle model: [json.exception.out_of_range.*] key 'D' not found.\e[*m"
    versions: ">=3.2"
    reason: A model with a constant that is NaN can be saved as JSON, but not loaded.
  - name: nan-value-unreadable
    cases: diag/mix-5c3869
    check: forward
    kind: rejected
    error: "[ERROR] Failed to convert PaddlePaddle model: [json.exception.out_of_range.*] key 'D' not found.\e[*m"
    versions: ">=3.2"
    reason: A saved model with a padding value of NaN cannot be read again.
  - name: number-keeps-its-type
    cases: put_along_axis/mix-bc8bd0
    check: forward
    kind: rejected
    error: "Fail: [ONNXRuntimeError] : * : FAIL : Type Error: Type parameter (T) of Optype (ScatterElements) bound to different types (tensor(int32) and*"
    versions: ">=3.2"
    reason: A number that is put into float64 data stays float32, and the model does not load.
  - name: one-hot-refused
    cases: one_hot/mix-92fcff
    check: forward
    kind: rejected
    error: "InvalidArgument: [ONNXRuntimeError] : * : INVALID_ARGUMENT : Non-zero status code returned while running OneHot node. Name:'OneHot.*' Status Message:*"
    versions: ">=3.2"
    reason: A valid call is refused, in one_hot. The cause is not known.
  - name: product-mixes-types
    cases: [matmul/mix-84082f, matmul/mix-ae9d93, matmul/mix-fd267e]
    check: forward
    kind: rejected
    error:
      - "Fail: [ONNXRuntimeError] : * : FAIL : Type Error: Type parameter (T) of Optype (MatMul) bound to different types (tensor(float) and tensor(bfloat16)*"
      - "Fail: [ONNXRuntimeError] : * : FAIL : Type Error: Type parameter (T) of Optype (MatMul) bound to different types (tensor(double) and tensor(float) in*"
    versions: ">=3.2"
    reason: A transposed factor is cast to float32 and the other is not, so the model does not load.
  - name: scalar-refused
    cases: prelu/mix-d9e11a
    check: forward
    kind: rejected
    error: "[ERROR][Paddle2ONNX] Paddle2ONNX: Rank of input should greater than * for operator prelu."
    versions: ">=3.2"
    reason: The exporter aborts on a prelu of rank 0.
  - name: sections-misread
    cases: [split/mix-073ef8, split/mix-2b262d, split/mix-2f287a, split/mix-4d6d13, split/mix-7006e2,
            split/mix-928bf4, split/mix-a82f35, split/mix-a90477, split/mix-bd332b, split/mix-f1a791]
    check: forward
    kind: rejected
    error: "[ERROR][Paddle2ONNX] Cannot convert split op, while there's more than * * in sections."
    versions: ">=3.2"
    reason: The exporter refuses some splits, saying that more than one section is -1.
  - name: shared-heads-refused
    cases: scaled_dot_product_attention/mix-ed769f
    check: forward
    kind: rejected
    error: "Fail: [ONNXRuntimeError] : * : FAIL : Node (MatMul.*) Op (MatMul) [ShapeInferenceError] Incompatible dimensions"
    versions: ">=3.2,<3.3"
    reason: Keys with fewer heads than the query's export a model that does not load. Eager mode refuses them.
  - name: slice-does-not-fit
    cases: [slice_scatter/mix-47806b, slice_scatter/mix-4bb6d1]
    check: forward
    kind: rejected
    error: "InvalidArgument: [ONNXRuntimeError] : * : INVALID_ARGUMENT : Non-zero status code returned while running ScatterElements node.*"
    versions: ">=3.2"
    reason: >-
      A slice_scatter exports a model that does not run if its value is broadcast over two axes, or its start
      lies outside the axis.
  - name: slice-scatter-refused
    cases: [slice_scatter/mix-233bd1, slice_scatter/mix-3f591a]
    check: forward
    kind: rejected
    error: "InvalidArgument: [ONNXRuntimeError] : * : INVALID_ARGUMENT : Non-zero status code returned while running ScatterND node. Name:'ScatterND.*' Status*"
    versions: ">=3.2"
    reason: A valid call is refused, in slice_scatter. The cause is not known.
  - name: spare-values
    cases: put_along_axis/mix-02a682
    check: forward
    kind: rejected
    error: "InvalidArgument: [ONNXRuntimeError] : * : INVALID_ARGUMENT : Non-zero status code returned while running ScatterElements node.*"
    versions: ">=3.2"
    reason: More values than the index has places export a model that does not run.
  - name: tile-refused
    cases: tile/mix-34e58a
    check: forward
    kind: rejected
    error: "InvalidArgument: [ONNXRuntimeError] : * : INVALID_ARGUMENT : Non-zero status code returned while running Tile node. Name:'Tile.*' Status Message:*"
    versions: ">=3.2"
    reason: A valid call is refused, in tile. The cause is not known.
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
