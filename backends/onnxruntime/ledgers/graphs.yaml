# Where ONNX Runtime's optimiser changes what a graph computes. Measured with 1.22.0, 1.27.0 and 1.32.0.
format: 1
latest: 1.32.0
known:
  - name: pad-folded-into-maximum
    op: graph
    where: {pattern: pad+max_pool2d}
    kind: values
    outputs:
      "graph/pad-max-pool": errors:8192/4096/-4096
      "graph/pad-pool[pooled.op=max_pool2d]": errors:21845/9557/-9557
    versions: ">=1.22,<=1.27"
    reason: A zero Pad is folded into the MaxPool after it, which then takes the zeros for minus infinity.
  - name: pad-folded-past-the-window
    op: graph
    where: {pattern: pad+avg_pool2d}
    kind: rejected
    cases: "graph/pad-pool[pooled.kernel_size=1]"
    error: "* Pad should be smaller than kernel."
    versions: ">=1.22,<=1.27"
    reason: A Pad as wide as the window is folded into the pooling, and the model then does not load.
  - name: transposed-vector-product
    op: graph
    where: {pattern: transpose+matmul}
    kind: values
    outputs:
      "graph/transpose-matmul[product.y=[3]]": errors:18514/9009/-6040
    versions: ">=1.22"
    reason: >-
      A transposed matrix times a vector is wrong. MatmulTransposeFusion hands the transpose to a kernel
      that mishandles it beside a vector.
  - name: norm-of-any-exponent
    op: graph
    where: {pattern: pow+mean+add+sqrt+divide+multiply}
    kind: values
    outputs:
      "graph/layer-norm[squares.y=4.0]": errors:6652/2491/-147
      "graph/rms-norm[squares.y=4.0]": errors:5915/1801/9
    versions: ">=1.22,<=1.27"
    reason: &norm-of-any-exponent >-
      A norm that is spelt out with another exponent than 2 is fused as if it had 2.
  - name: norm-of-any-exponent
    op: graph
    where: {pattern: mean+subtract+pow+mean+add+sqrt+divide+multiply+add}
    kind: values
    outputs:
      "graph/layer-norm[squares.y=4.0]": errors:6485/2429/-144
    versions: 1.32.0
    reason: *norm-of-any-exponent
  - name: norm-of-reversed-difference
    op: graph
    where: {pattern: mean+subtract+pow+mean+add+sqrt+divide+multiply+add}
    kind: values
    outputs:
      "graph/layer-norm[centred.x=mean,centred.y=x]": errors:20373/7969/1937
    versions: ">=1.22"
    reason: >-
      `mean - x` is fused into a layer norm as if it were `x - mean`, so the sign is wrong.
  - name: norm-epsilon-misread
    op: graph
    where: {pattern: pow+mean+add+sqrt+divide+multiply}
    kind: values
    outputs:
      "graph/layer-norm[safe.x={fill:0.01,shape:[]},safe.y=variance]": errors:1734/288/37
      "graph/rms-norm[safe.x={fill:0.01,shape:[]},safe.y=mean]": errors:518/137/11
    versions: ">=1.22,<=1.27"
    reason: &norm-epsilon-misread >-
      A spelt-out RMS norm is fused with another epsilon, if that is the sum's first operand or has
      several elements.
  - name: norm-epsilon-misread
    op: graph
    where: {pattern: pow+mean+add+sqrt+divide+multiply}
    kind: values
    outputs:
      "graph/rms-norm[safe.y={values:[0.01,0.1,1,2]}]": errors:14025/2600/767
    versions: 1.22.0
    reason: *norm-epsilon-misread
  - name: norm-epsilon-misread
    op: graph
    where: {pattern: pow+mean+add+sqrt+divide+multiply}
    kind: values
    outputs:
      "graph/rms-norm[safe.y={values:[0.01,0.1,1,2]}]": errors:14738/2788/782
    versions: 1.27.0
    reason: *norm-epsilon-misread
  - name: skip-norm-of-two-axes
    op: graph
    where: {pattern: add+layer_norm}
    kind: rejected
    cases: "graph/residual-layer-norm[norm.bias=[16],norm.normalized_shape=[4,4],norm.weight=[16]]"
    error: "InvalidArgument: * gamma is expected to have 1 dimension, got 2"
    versions: 1.22.0
    reason: A sum and a layer norm over two axes are fused into a kernel that takes one axis, and refuses.
  - name: constant-rank-dropped
    op: graph
    where: {pattern: divide+multiply}
    kind: shape
    cases: "graph/reciprocal-times[inverse.x={fill:1,shape:[1,1,1]}]"
    error: "got *, should be *"
    versions: ">=1.22"
    reason: &constant-rank-dropped >-
      A constant of one element is folded away with its axes, so the result has too low a rank.
  - name: constant-rank-dropped
    op: graph
    where: {pattern: matmul+multiply}
    kind: shape
    cases: "graph/matmul-constant[then.op=multiply,then.y=[1,1,1]]"
    error: "got *, should be *"
    versions: 1.22.0
    reason: *constant-rank-dropped
