# What oneDNN's passes add to the predictor's faults in graphs. Measured with 3.2.2 and 3.3.1, and AVX2.
format: 1
latest: 3.3.1
known:
  - name: fused-leaky-relu-crashes
    op: graph
    where: {pattern: [conv2d+batch_norm+leaky_relu, conv2d+leaky_relu]}
    kind: crash
    cases:
      - "graph/conv-activation[act.negative_slope=2,act.op=leaky_relu]"
      - "graph/pool-conv-activation"
      - "graph/conv-norm-leaky-relu"
    error: "killed by SIGSEGV"
    versions: ">=3.3"
    reason: >-
      The predictor crashes while it fuses a leaky_relu into the convolution before it, in a model saved
      as JSON.
  - name: power-overwrites-its-input
    op: graph
    where: {pattern: subtract+pow}
    kind: values
    outputs:
      "graph/layer-norm[squares.y=2.0]": errors:31778/6391/3515
      "graph/layer-norm[squares.y=4.0]": errors:30162/6397/1734
      "graph/layer-norm[mean.axis=1,variance.axis=1]": errors:17887/7041/2790
      "graph/layer-norm[variance.axis=1]": errors:31778/6391/3515
      "graph/layer-norm[centred.x=mean,centred.y=x]": errors:31940/6329/3515
      "graph/layer-norm[safe.x={fill:0.01,shape:[]},safe.y=variance]": errors:31778/6391/3515
      "graph/layer-norm[scaled.y=[4,1],shifted.y=[4,1]]": errors:31778/6391/3515
      "graph/layer-norm[outputs=[shifted,centred]]": errors:31778/6391/3515
    versions: ">=3.2"
    reason: >-
      A power of a difference is computed in place, though another node still reads the difference. So a
      layer norm that is spelt out is wrong.
  - name: row-taken-for-bias
    op: graph
    where: {pattern: [conv2d+add, conv2d_transpose+add]}
    kind: values
    outputs:
      "graph/conv-constant[then.y=[4]]": errors:1531/686/0
      "graph/conv-constant[conv.op=conv2d_transpose,then.y=[4]]": errors:2518/1129/0
    versions: ">=3.2"
    reason: >-
      A constant of rank 1 after a convolution is added along the channels, and not along the last axis.
  - name: number-taken-for-bias
    op: graph
    where: {pattern: conv2d+add}
    kind: rejected
    cases: "graph/conv-constant[then.y=[1]]"
    error: "RuntimeError: std::exception"
    versions: ">=3.2"
    reason: A constant of one element after a convolution is taken for its bias, and the kernel refuses it.
  - name: grouped-transpose-norm-misfolded
    op: graph
    where: {pattern: conv2d_transpose+batch_norm}
    kind: values
    outputs:
      "graph/conv-norm[conv.groups=2,conv.op=conv2d_transpose,conv.weight=[4,2,3,3]]": errors:31302/6233/981
    versions: ">=3.2"
    reason: A batch norm is folded wrongly into a transposed convolution that has groups.
  - name: norm-of-other-layout-folded
    op: graph
    where: {pattern: conv2d+batch_norm}
    kind: values
    outputs:
      "graph/conv-norm[norm.data_format=NHWC]": errors:23452/4151/386
    versions: ">=3.2"
    reason: A batch norm over the last axis is folded into the channels of an NCHW convolution.
  - name: small-bias-dropped
    op: graph
    where: {pattern: matmul+scale}
    kind: values
    outputs:
      "graph/matmul-scale[scaled.bias=5e-07,scaled.scale=1e-06]": errors:4288/4288/-4288
    versions: ">=3.2"
    reason: A scale after a product loses a bias of 1e-6 or less, however small the product is.
  - name: addend-rank-dropped
    op: graph
    where: {pattern: matmul+add}
    kind: shape
    cases: "graph/matmul-constant[then.y=[2,1,3]]"
    error: "got *, should be *"
    versions: ">=3.2"
    reason: A product and an addend of a higher rank are fused, and the result keeps the product's shape.
  - name: shuffle-ignores-last-shape
    op: graph
    where: {pattern: reshape+transpose+reshape}
    kind: shape
    cases: "graph/channel-shuffle[merged.shape=[1,6,4,1]]"
    error: "got *, should be *"
    versions: ">=3.2"
    reason: A channel shuffle is recognised whatever its last reshape says, and keeps the input's shape.
  - name: activation-overwrites-an-output
    op: graph
    where: {pattern: matmul+silu}
    kind: values
    outputs:
      "graph/product-is-output": errors:12493/4157/1388
    versions: ">=3.2"
    reason: An activation after a product is computed in place, though the product is an output too.
  - name: product-of-a-convolution
    op: graph
    where: {pattern: conv2d+matmul}
    kind: values
    outputs:
      "graph/conv-matmul": errors:28761/5489/-376
    versions: ">=3.2"
    reason: A product whose second operand comes from a convolution is wrong, unless oneDNN is off.
