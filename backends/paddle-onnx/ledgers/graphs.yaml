# What the export and ONNX Runtime's optimiser do to graphs. Measured with Paddle 3.2.2 and 3.3.1.
format: 1
latest: 3.3.1
known:
  - name: float64-attribute-unread
    op: graph
    where: {pattern: leaky_relu}
    kind: values
    outputs:
      "graph/conv-activation[act.negative_slope=2,act.op=leaky_relu]": any
      "graph/pool-conv-activation": any
      "graph/linear-activation[act.negative_slope=0.3,act.op=leaky_relu]": any
      "graph/twins[one.op=leaky_relu,two.negative_slope=0.02,two.op=leaky_relu]": any
      "graph/conv-norm-leaky-relu": any
    versions: ">=3.3"
    reason: >-
      The slope of every exported leaky_relu is stray memory. Paddle now writes it as float64, and the
      exporter does not read that.
  - name: pad-value-lost
    op: graph
    where: {pattern: pad}
    kind: values
    outputs: &padded
      "graph/pad-max-pool": any
      "graph/pad-pool[pooled.exclusive=true]": any
      "graph/pad-pool[pooled.exclusive=false,pooled.padding=1]": any
      "graph/pad-pool[pooled.exclusive=true,pooled.padding=1]": any
      "graph/pad-pool[pooled.ceil_mode=true,pooled.stride=2]": any
      "graph/pad-pool[pooled.kernel_size=1]": any
      "graph/pad-pool[padded.value=1]": any
      "graph/pad-pool[pooled.op=max_pool2d]": any
      "graph/pad-pool[padded.value=-4.5,pooled.op=max_pool2d]": any
      "graph/pad-conv[conv.padding=[1,0],conv.stride=2,padded.pad=[2,0,1,3]]": any
      "graph/pad-conv[conv.padding=SAME,conv.stride=2]": any
      "graph/pad-conv[padded.value=1]": any
      "graph/pad-conv[conv.op=conv2d_transpose,conv.padding=1,conv.weight=[1,2,3,3]]": any
      "graph/pad-conv1d[padded.mode=constant]": any
    versions: ">=3.3"
    reason: The value of an exported constant pad is stray memory.
  - name: pad-value-lost
    op: graph
    kind: values
    outputs: *padded
    versions: ">=3.3"
    reason: That memory may be 0 when the pad is exported alone, so the fault can show only with the next node.
  - name: transposed-vector-product
    op: graph
    where: {pattern: transpose+matmul}
    kind: values
    outputs:
      "graph/transpose-matmul[product.y=[3]]": errors:18514/9009/-6040
    versions: ">=3.2"
    reason: >-
      A transposed matrix times a vector is wrong. MatmulTransposeFusion hands the transpose to a kernel
      that mishandles it beside a vector. This is ONNX Runtime's optimiser.
  - name: norm-of-any-exponent
    op: graph
    where: {pattern: mean+subtract+pow+mean+add+sqrt+divide+multiply+add}
    kind: values
    outputs:
      "graph/layer-norm[squares.y=4.0]": errors:6485/2429/-144
    versions: ">=3.2"
    reason: >-
      A norm that is spelt out with another exponent than 2 is fused as if it had 2. This is ONNX
      Runtime's optimiser.
  - name: norm-of-reversed-difference
    op: graph
    where: {pattern: mean+subtract+pow+mean+add+sqrt+divide+multiply+add}
    kind: values
    outputs:
      "graph/layer-norm[centred.x=mean,centred.y=x]": errors:20373/7969/1937
    versions: ">=3.2"
    reason: >-
      `mean - x` is fused into a layer norm as if it were `x - mean`, so the sign is wrong. This is ONNX
      Runtime's optimiser.
  - name: constant-rank-dropped
    op: graph
    where: {pattern: divide+multiply}
    kind: shape
    cases: "graph/reciprocal-times[inverse.x={fill:1,shape:[1,1,1]}]"
    error: "got *, should be *"
    versions: ">=3.2"
    reason: >-
      A constant of one element is folded away with its axes, so the result has too low a rank. This is
      ONNX Runtime's optimiser.
