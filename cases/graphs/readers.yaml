# A tensor that a fusion would swallow or overwrite, while another node or the caller still needs it.
op: graph
anchors:
  - &old {format: pdmodel, opset: 13}
  - &conv {name: conv, op: conv2d, x: image, weight: [4, 4, 3, 3], padding: 1}
cases:
  - name: conv-read-twice
    tags: [smoke]
    inputs: {image: [1, 4, 4, 4]}
    nodes: [*conv, {name: act, op: relu, x: conv}, {name: gap, op: subtract, x: act, y: conv}]

  - name: conv-is-output
    inputs: {image: [1, 4, 4, 4]}
    nodes: [*conv, {name: then, op: relu, x: conv}]
    outputs: [then, conv]
    together: [{then.op: relu}, {then.op: add, then.y: [1, 4, 1, 1]}, {saved_as: *old}]

  - name: residual-read-later
    inputs: {image: [1, 4, 4, 4]}
    nodes:
      - {<<: *conv, name: side}
      - *conv
      - {name: sum, op: add, x: conv, y: side}
      - {name: last, op: multiply, x: sum, y: side}
    together: [{last.y: side}, {saved_as: *old}]

  - name: shared-weight
    inputs: {image: [1, 4, 4, 4]}
    nodes:
      - {name: weight, op: scale, x: [4, 4, 1, 1], scale: 2}
      - {name: first, op: conv2d, x: image, weight: weight}
      - {name: scaled, op: multiply, x: first, y: [1, 4, 1, 1]}
      - {name: second, op: conv2d, x: scaled, weight: weight}

  - name: view-then-in-place
    inputs: {x: [2, 6]}
    nodes:
      - {name: first, op: tanh, x: x}
      - {name: view, op: reshape, x: first, shape: [3, 4]}
      - {name: act, op: relu, x: view}
      - {name: other, op: exp, x: first}
    together: [{act.op: relu}, {act.op: scale, act.scale: 2}]

  - name: twins  # alike but for one argument
    inputs: {x: [3, 3]}
    nodes:
      - {name: one, op: softmax, x: x}
      - {name: two, op: softmax, x: x}
    together:
      - {two.axis: -1}
      - {two.axis: 0}
      - {one.op: leaky_relu, two.op: leaky_relu, two.negative_slope: 0.02}

  - name: product-is-output
    inputs: {a: [1, 3, 3], b: [1, 3, 3]}
    nodes: [{name: product, op: matmul, x: a, y: b, transpose_y: true}, {name: act, op: silu, x: product}]
    outputs: [act, product]
