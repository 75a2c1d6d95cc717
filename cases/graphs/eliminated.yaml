# Nodes that are dropped, merged or computed ahead, and look-alikes that must stay.
op: graph
anchors:
  - &old {format: pdmodel, opset: 13}
  - &range {x: {values: [[-7.3, -2.5, -0.6], [0, 1.001, 8.7]]}}
  - &cube {x: [3, 3, 3]}
cases:
  - name: cast-and-back
    inputs: *range
    nodes:
      - {name: there, op: cast, x: x}
      - {name: back, op: cast, x: there, params: {dtype: float32}}
      - {name: then, op: tanh, x: back}
    matrix: {there.params: [{dtype: float64}, {dtype: int32}, {dtype: int16}, {dtype: bool}]}

  - name: two-scales
    inputs: *range
    nodes:
      - {name: first, op: scale, x: x, scale: 2, bias: 1}
      - {name: second, op: scale, x: first, scale: -3, bias: 0.5}
    together:
      - {first.bias_after_scale: true}
      - {first.bias_after_scale: false}
      - {second.bias_after_scale: false}
      - {first.scale: 1}

  - name: two-clips
    saved_as: {opset: 17}
    inputs: *range
    nodes: [{name: first, op: relu, x: x}, {name: second, op: clip, x: first, min: -1, max: 6}]
    together:
      - {second.min: -1}
      - {second.min: -2, second.max: -1}
      - {first.op: clip, first.min: 7, first.max: 8}

  - name: two-transposes
    inputs: *cube
    nodes:
      - {name: first, op: transpose, x: x, perm: [1, 2, 0]}
      - {name: second, op: transpose, x: first, perm: [2, 0, 1]}
    matrix: {second.perm: [[2, 0, 1], [1, 2, 0], [0, 2, 1]]}

  - name: between-transposes
    inputs: *cube
    nodes:
      - {name: first, op: transpose, x: x, perm: [0, 2, 1]}
      - {name: inner, op: softmax, x: first}
      - {name: second, op: transpose, x: inner, perm: [0, 2, 1]}
    together:
      - {inner.axis: -1}
      - {inner.axis: 1}
      - {second.perm: [1, 0, 2]}
      - {inner.op: add, inner.y: [3]}
      - {inner.op: mean, inner.axis: 1, inner.keepdim: true}

  - name: neutral
    inputs: *range
    nodes: [{name: first, op: tanh, x: x}, {name: same, op: multiply, x: first, y: {shape: [], fill: 1}}, {name: last, op: exp, x: same}]
    together:
      - {same.op: multiply}
      - {same.y: {shape: [2, 1, 1], fill: 1}}
      - {same.op: add, same.y: {shape: [1, 1, 1], fill: 0}}
      - {same.op: subtract, same.x: {shape: [], fill: 0}, same.y: first}

  - name: reciprocal-times
    inputs: {x: {values: [[1, 2, 4]]}, y: [2, 3]}
    nodes:
      - {name: inverse, op: divide, x: {shape: [], fill: 1}, y: x}
      - {name: product, op: multiply, x: inverse, y: y}
    together: [{inverse.y: x}, {inverse.x: {shape: [], fill: 2}}, {inverse.x: {shape: [1, 1, 1], fill: 1}}]

  - name: dropout
    inputs: *range
    nodes: [{name: kept, op: dropout, x: x, p: 0.25, training: false}, {name: act, op: tanh, x: kept}]
    together:
      - {kept.mode: upscale_in_train}
      - {kept.mode: downscale_in_infer}
      - {kept.mode: downscale_in_infer, saved_as: *old}

  - name: split-concat
    inputs: {x: [4, 4]}
    nodes:
      - {name: parts, op: split, x: x, num_or_sections: 2, axis: 1}
      - {name: joined, op: concat, x: [parts, "parts[1]"], axis: 1}
    together: [{joined.axis: 1}, {joined.axis: 0}, {joined.x: ["parts[1]", parts]}]

  - name: constants
    inputs: *range
    nodes:
      - {name: weight, op: transpose, x: [3, 2], perm: [1, 0]}
      - {name: folded, op: scale, x: weight, scale: 2, bias: 1}
      - {name: sum, op: add, x: x, y: folded}
    together: [{folded.bias_after_scale: true}, {folded.bias_after_scale: false}, {outputs: [sum, folded]}]

  - name: filled
    inputs: *range
    nodes:
      - {name: filled, op: full, shape: [2, 3], fill_value: 1.5, dtype: float32}
      - {name: folded, op: scale, x: filled, scale: 2, bias: 1}
      - {name: product, op: multiply, x: x, y: folded}
    matrix: {folded.bias_after_scale: [true, false]}
