# What is folded into a convolution: a norm, a bias, a scale, an activation, a residual.
# Channels, height and width are all 4, so that a constant on another axis looks like a bias.
op: graph
anchors:
  - &image {image: [1, 4, 4, 4]}
  - &old {format: pdmodel, opset: 13}
  - &conv {name: conv, op: conv2d, x: image, weight: [4, 4, 3, 3], padding: 1}
  - &norm {name: norm, op: batch_norm, x: conv, running_mean: [4], weight: [4], bias: [4],
           running_var: {values: [0.02, 0.3, 1, 2]}, epsilon: 0.0005}
cases:
  - name: conv-norm-relu
    tags: [smoke]
    inputs: *image
    nodes: [*conv, *norm, {name: act, op: relu, x: norm}]

  - name: conv-norm-leaky-relu
    inputs: *image
    nodes: [*conv, *norm, {name: act, op: leaky_relu, x: norm, negative_slope: 0.2}]

  - name: conv-norm
    inputs: *image
    nodes: [*conv, *norm]
    together:
      - {conv.bias: [4]}
      - {conv.bias: [4], saved_as: *old}
      - {conv.groups: 4, conv.weight: [4, 1, 3, 3]}
      - {conv.op: conv2d_transpose}
      - {conv.op: conv2d_transpose, conv.groups: 2, conv.weight: [4, 2, 3, 3]}
      - {conv.op: conv2d_transpose, conv.groups: 2, conv.weight: [4, 2, 3, 3], saved_as: *old}
      - {norm.data_format: NHWC}
      - {norm.data_format: NHWC, saved_as: *old}

  - name: conv-constant
    inputs: *image
    nodes: [*conv, {name: then, op: add, x: conv, y: [1, 4, 1, 1]}]
    together:
      - {then.y: [4, 1, 1]}
      - {then.y: [4]}
      - {then.y: [4], saved_as: *old}
      - {then.y: [1, 1, 4, 1]}
      - {then.y: [4, 1, 1, 1]}
      - {then.y: [1]}
      - {then.y: [1, 4, 4, 4]}
      - {then.op: multiply, conv.bias: [4]}
      - {then.op: multiply, then.y: [4]}
      - {then.op: subtract, then.x: [1, 4, 1, 1], then.y: conv}
      - {conv.op: conv2d_transpose, then.y: [4]}

  - name: conv-scale
    inputs: *image
    nodes: [{<<: *conv, bias: [4]}, {name: scaled, op: scale, x: conv, scale: -2, bias: 0.5}]
    matrix: {scaled.bias_after_scale: [true, false]}

  - name: conv-activation
    inputs: *image
    nodes: [{<<: *conv, bias: [4], weight: {shape: [4, 4, 3, 3], fill: integers}}, {name: act, op: relu, x: conv}]
    together:
      - {act.op: relu6}
      - {act.op: leaky_relu, act.negative_slope: 2}
      - {act.op: hardswish}
      - {act.op: hardsigmoid, act.slope: 0.1, act.offset: 0.3}
      - {act.op: gelu, act.approximate: true}
      - {act.op: clip, act.min: -1, act.max: 6}
      - {act.op: prelu, act.weight: [4]}
      - {act.op: silu, conv.groups: 4, conv.weight: [4, 1, 3, 3]}

  - name: pool-conv-activation
    inputs: {image: [1, 8, 8, 8]}
    nodes:
      - {name: pooled, op: max_pool2d, x: image, kernel_size: 2}
      - {name: conv, op: conv2d, x: pooled, weight: [8, 8, 3, 3], bias: [8], padding: 1}
      - {name: act, op: leaky_relu, x: conv, negative_slope: 0.2}

  - name: residual
    inputs: {image: [1, 4, 4, 4], skip: [1, 4, 4, 4]}
    nodes:
      - {<<: *conv, bias: [4]}
      - {name: side, op: tanh, x: skip}
      - {name: sum, op: add, x: conv, y: side}
      - {name: act, op: relu, x: sum}
    together:
      - {sum.op: add}
      - {sum.op: subtract}
      - {side.op: mean, side.axis: [2, 3], side.keepdim: true}
      - {side.op: mean, side.axis: [2, 3], side.keepdim: true, saved_as: *old}
      - {outputs: [act, side]}
      - {outputs: [act, side], saved_as: *old}

  - name: activation-then-residual
    inputs: *image
    nodes: [*conv, {name: act, op: relu, x: conv}, {name: sum, op: add, x: act, y: image}]

  - name: scale-conv  # the padding must not be shifted
    inputs: *image
    nodes: [{name: first, op: add, x: image, y: [1, 4, 1, 1]}, {<<: *conv, x: first}]
    together: [{first.op: add}, {first.op: multiply}, {first.op: multiply, first.y: [4]}]

  - name: conv-pointwise
    inputs: *image
    nodes: [{<<: *conv, bias: [4]}, {name: point, op: conv2d, x: conv, weight: [4, 4, 1, 1], bias: [4]}]
    together: [{point.padding: 0}, {point.padding: 1}]

  - name: concat-activation
    inputs: *image
    nodes:
      - *conv
      - {<<: *conv, name: other}
      - {name: joined, op: concat, x: [conv, other], axis: 1}
      - {name: act, op: relu, x: joined}
    together: [{joined.axis: 1}, {joined.x: [conv, other, image]}]
