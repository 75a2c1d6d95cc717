# Norms and activations that an exporter spells out and an optimiser puts together again.
# After the pattern itself come near misses, which compute something else.
op: graph
anchors:
  - &rows {x: [2, 4, 4]}
  - &range {x: {values: [[-7, -4, -2.5, -1.5, -0.5], [0.25, 1, 2, 3.5, 8]]}}
  - &bend {x: {values: [[-3, -2.5, -2, -1.5, -1], [-0.75, -0.5, -0.25, 0.125, 0.25]]}}  # small results
  - &epsilon {shape: [], fill: 0.01}
cases:
  - name: layer-norm
    saved_as: {opset: 17}
    inputs: *rows
    nodes:
      - {name: mean, op: mean, x: x, axis: -1, keepdim: true}
      - {name: centred, op: subtract, x: x, y: mean}
      - {name: squares, op: pow, x: centred, y: 2.0}
      - {name: variance, op: mean, x: squares, axis: -1, keepdim: true}
      - {name: safe, op: add, x: variance, y: *epsilon}
      - {name: deviation, op: sqrt, x: safe}
      - {name: normed, op: divide, x: centred, y: deviation}
      - {name: scaled, op: multiply, x: normed, y: [4]}
      - {name: shifted, op: add, x: scaled, y: [4]}
    together:
      - {squares.y: 2.0}
      - {squares.y: 4.0}
      - {mean.axis: 1, variance.axis: 1}
      - {variance.axis: 1}
      - {centred.x: mean, centred.y: x}
      - {safe.x: *epsilon, safe.y: variance}
      - {scaled.y: [4, 1], shifted.y: [4, 1]}
      - {outputs: [shifted, centred]}

  - name: rms-norm
    saved_as: {opset: 17}
    inputs: *rows
    nodes:
      - {name: squares, op: pow, x: x, y: 2.0}
      - {name: mean, op: mean, x: squares, axis: -1, keepdim: true}
      - {name: safe, op: add, x: mean, y: *epsilon}
      - {name: root, op: sqrt, x: safe}
      - {name: normed, op: divide, x: x, y: root}
      - {name: scaled, op: multiply, x: normed, y: [4]}
    together:
      - {squares.y: 2.0}
      - {squares.y: 4.0}
      - {mean.axis: 1}
      - {safe.x: *epsilon, safe.y: mean}
      - {safe.y: {values: [0.01, 0.1, 1, 2]}}
      - {scaled.y: [4, 1]}

  - name: residual-layer-norm
    saved_as: {opset: 17}
    inputs: {x: [2, 4, 4], skip: [2, 4, 4]}
    nodes:
      - {name: sum, op: add, x: x, y: skip}
      - {name: norm, op: layer_norm, x: sum, normalized_shape: [4], weight: [4], bias: [4], epsilon: 0.0005}
    together:
      - {norm.normalized_shape: [4]}
      - {norm.normalized_shape: [4, 4], norm.weight: [16], norm.bias: [16]}
      - {outputs: [norm, sum]}

  - name: gelu
    saved_as: {opset: 17}
    inputs: *bend
    nodes:
      - {name: inner, op: divide, x: x, y: {shape: [], fill: 1.4142135}}
      - {name: erf, op: erf, x: inner}
      - {name: lifted, op: add, x: erf, y: {shape: [], fill: 1}}
      - {name: gated, op: multiply, x: x, y: lifted}
      - {name: halved, op: multiply, x: gated, y: {shape: [], fill: 0.5}}
    together:
      - {inner.op: divide}
      - {inner.op: multiply}
      - {inner.y: {shape: [], fill: 1.415}}
      - {lifted.op: subtract}
      - {halved.y: {shape: [], fill: 0.6}}

  - name: tanh-gelu
    saved_as: {opset: 17}
    inputs: *bend
    nodes:
      - {name: cube, op: pow, x: x, y: 3.0}
      - {name: small, op: multiply, x: cube, y: {shape: [], fill: 0.044715}}
      - {name: sum, op: add, x: x, y: small}
      - {name: inner, op: multiply, x: sum, y: {shape: [], fill: 0.7978846}}
      - {name: tanh, op: tanh, x: inner}
      - {name: lifted, op: add, x: tanh, y: {shape: [], fill: 1}}
      - {name: half, op: multiply, x: x, y: {shape: [], fill: 0.5}}
      - {name: gated, op: multiply, x: half, y: lifted}
    together: [{cube.y: 3.0}, {cube.y: 2.0}, {small.y: {shape: [], fill: 0.0455}}]

  - name: silu
    saved_as: {opset: 17}
    inputs: {x: [2, 5]}
    nodes:
      - {name: inner, op: multiply, x: x, y: {shape: [], fill: 1.702}}
      - {name: gate, op: sigmoid, x: inner}
      - {name: gated, op: multiply, x: x, y: gate}
    together: [{gated.x: x}, {gated.x: inner}, {inner.y: [5]}, {outputs: [gated, gate]}]

  - name: hardswish
    inputs: *range
    nodes:
      - {name: lifted, op: add, x: x, y: {shape: [], fill: 3}}
      - {name: clipped, op: clip, x: lifted, min: 0, max: 6}
      - {name: gated, op: multiply, x: x, y: clipped}
      - {name: divided, op: divide, x: gated, y: {shape: [], fill: 6}}
    together: [{clipped.max: 6}, {clipped.max: 5}, {lifted.y: {shape: [], fill: 2}}, {gated.x: lifted}]

  - name: leaky-relu  # only for a slope up to 1
    inputs: *range
    nodes:
      - {name: sloped, op: multiply, x: x, y: {shape: [], fill: 0.1}}
      - {name: larger, op: maximum, x: x, y: sloped}
    together: [{larger.op: maximum}, {larger.op: minimum}, {sloped.y: {shape: [], fill: 2}}]

  - name: softmax
    inputs: *rows
    nodes:
      - {name: powers, op: exp, x: x}
      - {name: total, op: sum, x: powers, axis: 1, keepdim: true}
      - {name: shares, op: divide, x: powers, y: total}
    together: [{total.axis: 1}, {total.axis: [1, 2]}, {total.axis: 0, total.keepdim: false}]

  - name: channel-shuffle
    inputs: {image: [1, 6, 2, 2]}
    nodes:
      - {name: groups, op: reshape, x: image, shape: [1, 2, 3, 2, 2]}
      - {name: turned, op: transpose, x: groups, perm: [0, 2, 1, 3, 4]}
      - {name: merged, op: reshape, x: turned, shape: [1, 6, 2, 2]}
    together: [{turned.perm: [0, 2, 1, 3, 4]}, {turned.perm: [0, 2, 1, 4, 3]}, {merged.shape: [1, 6, 4, 1]}]
