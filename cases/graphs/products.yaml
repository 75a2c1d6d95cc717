# Transposes, reshapes, scales, biases and activations that are folded into a matrix product.
# The lengths are equal, so that a wrong axis still fits.
op: graph
anchors:
  - &old {format: pdmodel, opset: 13}
  - &pair {a: [3, 3, 3], b: [3, 3, 3]}
cases:
  - name: transpose-matmul
    inputs: *pair
    nodes:
      - {name: turned, op: transpose, x: a, perm: [0, 2, 1]}
      - {name: product, op: matmul, x: turned, y: b}
    together:
      - {product.transpose_x: false}
      - {product.transpose_x: true}
      - {product.x: b, product.y: turned}
      - {product.y: turned}
      - {product.y: [3]}
      - {turned.perm: [1, 0, 2]}
      - {turned.perm: [1, 2, 0]}
      - {turned.perm: [2, 1, 0]}

  - name: matmul-transpose
    inputs: *pair
    nodes:
      - {name: product, op: matmul, x: a, y: b}
      - {name: turned, op: transpose, x: product, perm: [0, 2, 1]}
    together: [{product.transpose_y: false}, {product.transpose_y: true}, {turned.perm: [2, 0, 1]}]

  - name: scale-matmul
    inputs: *pair
    nodes:
      - {name: scaled, op: scale, x: a, scale: 0.5}
      - {name: product, op: matmul, x: scaled, y: b}
    together: [{scaled.bias: 0}, {scaled.bias: 1}, {product.y: scaled}]

  - name: matmul-scale
    inputs: {a: [3, 3]}
    nodes:
      - {name: product, op: matmul, x: a, y: [3, 3]}
      - {name: scaled, op: scale, x: product, scale: 0.5}
    together:
      - {scaled.bias: 0}
      - {scaled.bias: 1}
      - {scaled.bias: 1, saved_as: *old}
      - {scaled.scale: 1.0e-6, scaled.bias: 5.0e-7}

  - name: matmul-constant
    inputs: {a: {shape: [3, 3], fill: positive}}
    nodes:
      - {name: product, op: matmul, x: a, y: {shape: [3, 3], fill: positive}}
      - {name: then, op: add, x: product, y: [3]}
    together:
      - {then.y: [3, 1]}
      - {then.y: [3, 1], saved_as: *old}
      - {then.y: [1]}
      - {then.y: [3, 3]}
      - {then.y: [2, 1, 3]}
      - {product.transpose_x: true}
      - {product.transpose_y: true}
      - {product.transpose_y: true, saved_as: *old}
      - {then.op: multiply, then.y: [3, 1]}
      - {then.op: multiply, then.y: [1, 1, 1]}
      - {then.op: divide, then.x: {shape: [], fill: 2}, then.y: product}

  - name: linear-activation
    inputs: {a: [2, 3, 4]}
    nodes:
      - {name: dense, op: linear, x: a, weight: {shape: [4, 4], fill: integers}, bias: [4]}
      - {name: act, op: relu, x: dense}
    together:
      - {act.op: relu}
      - {act.op: gelu}
      - {act.op: gelu, act.approximate: true}
      - {act.op: gelu, act.approximate: true, saved_as: {format: pdmodel}}
      - {act.op: leaky_relu, act.negative_slope: 0.3}
      - {act.op: scale, act.scale: 3}

  - name: chain  # each step may be fused, but only in this order
    inputs: *pair
    nodes:
      - {name: product, op: matmul, x: a, y: b}
      - {name: first, op: tanh, x: product}
      - {name: second, op: tanh, x: first}
    together:
      - {second.op: relu}
      - {second.op: add, second.y: b}
      - {first.op: scale, first.scale: -2}
      - {first.op: scale, first.scale: -2, second.op: add, second.y: b}
      - {first.op: add, first.y: b, second.op: scale, second.scale: -2}
      - {product.op: add, first.op: scale, first.scale: -2}
      - {product.op: multiply, second.op: relu}

  - name: flatten-linear
    inputs: {image: [2, 4, 1, 1]}
    nodes:
      - {name: flat, op: reshape, x: image, shape: [2, 4]}
      - {name: dense, op: linear, x: flat, weight: [4, 3], bias: [3]}
    together: [{flat.shape: [2, 4]}, {flat.shape: [4, 2], dense.weight: [2, 3]}]

  - name: attention
    inputs: {q: [2, 4, 8], k: [2, 2, 4, 4], v: [2, 2, 4, 4], mask: [2, 1, 1, 4]}
    nodes:
      - {name: heads, op: reshape, x: q, shape: [0, 0, 2, 4]}
      - {name: query, op: transpose, x: heads, perm: [0, 2, 1, 3]}
      - {name: scores, op: matmul, x: query, y: k, transpose_y: true}
      - {name: scaled, op: scale, x: scores, scale: 0.5}
      - {name: masked, op: add, x: scaled, y: mask}
      - {name: weights, op: softmax, x: masked}
      - {name: mixed, op: matmul, x: weights, y: v}
      - {name: back, op: transpose, x: mixed, perm: [0, 2, 1, 3]}
      - {name: merged, op: reshape, x: back, shape: [0, 0, 8]}
    together:
      - {weights.axis: -1}
      - {saved_as: *old}
      - {weights.axis: 2}
      - {scaled.scale: 3}
      - {scores.transpose_y: false}
      - {masked.op: multiply}
      - {back.perm: [0, 3, 1, 2]}
      - {outputs: [merged, weights]}

  - name: conv-matmul  # the convolution may leave its output in another layout
    inputs: {image: [4, 4, 4, 4], a: [4, 4, 4, 4]}
    nodes:
      - {name: conv, op: conv2d, x: image, weight: [4, 4, 1, 1], bias: [4]}
      - {name: product, op: matmul, x: a, y: conv}
    outputs: [conv, product]
