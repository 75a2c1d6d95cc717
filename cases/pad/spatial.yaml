# The form that pads the spatial axes: modes, layouts, layers, tensors, and wide or negative widths.
op: pad
anchors:
  - &modes [constant, reflect, replicate, circular]
  - &layouts
    - {x: [2, 3, 5], pad: [2, 3]}
    - {x: [2, 5, 3], pad: [2, 3], data_format: NLC}
    - {x: [2, 3, 4, 5], pad: [1, 4, 3, 2]}
    - {x: [2, 4, 5, 3], pad: [1, 4, 3, 2], data_format: NHWC}
    - {x: [2, 2, 3, 4, 5], pad: [4, 1, 0, 3, 2, 1]}
    - {x: [2, 3, 4, 5, 2], pad: [4, 1, 0, 3, 2, 1], data_format: NDHWC}
cases:
  - {name: layouts, grad: true, value: 1.5, together: *layouts,
     matrix: {mode: *modes, dtype: [float32, float64]}}
  - {name: layer, via: layer, value: -2, together: *layouts, matrix: {mode: [constant, reflect]}}
  - {name: layer-modes, via: layer, x: [1, 2, 3, 4], pad: [1, 2, 0, 1], grad: true,
     matrix: {mode: [replicate, circular]}}
  - {name: one-number, via: layer, pad: 2, mode: replicate,
     matrix: {x: [[1, 2, 3], [1, 2, 3, 4], [1, 1, 2, 3, 2]]}}
  - name: tensor
    grad: true
    matrix: {mode: [constant, reflect]}
    together:
      - {x: [2, 3, 5], pad: {tensor: [2, 3]}}
      - {x: [2, 5, 3], pad: {tensor: [2, 3]}, data_format: NLC}
      - {x: [1, 2, 4, 5], pad: {tensor: [1, 4, 3, 2]}}
      - {x: [1, 2, 4, 5], pad: {tensor: [1, 4, 3, 2], const: true}}
      - {x: [1, 2, 4, 5], pad: {tensor: [1, 4, 3, 2], dtype: int64}}
      - {x: [1, 2, 4, 5], pad: [1, {tensor: 4}, 3, {tensor: 2}]}
      - {x: [1, 4, 5, 2], pad: {tensor: [1, 4, 3, 2]}, data_format: NHWC}
      - {x: [1, 2, 3, 4, 5], pad: {tensor: [4, 1, 0, 3, 2, 1]}}
  - name: few-sides
    x: [1, 2, 3, 4]
    grad: true
    matrix: {mode: *modes, pad: [[0, 0, 0, 0], [0, 1, 0, 1], [0, 0, 2, 0], [1, 1, 1, 1]]}
  - {name: channel-counts, pad: [1, 2, 2, 1], cover: pairs,
     matrix: {mode: *modes},
     together: [{x: [1, 17, 3, 4]}, {x: [1, 3, 4, 17], data_format: NHWC}, {x: [1, 1, 3, 35]}]}
  - name: past-the-length
    grad: true
    matrix: {mode: [constant, replicate, circular]}
    together:
      - {x: [1, 2, 3], pad: [3, 3]}
      - {x: [1, 2, 3], pad: [7, 4]}
      - {x: [1, 2, 1, 1], pad: [2, 1, 0, 3]}
      - {x: [1, 2, 2, 3], pad: [0, 7, 5, 0]}
  - name: negative
    grad: true
    matrix: {mode: [constant, reflect, replicate]}
    together:
      - {x: [1, 2, 6], pad: [-2, 3]}
      - {x: [1, 2, 5, 6], pad: [2, -1, -2, 1]}
      - {x: [1, 5, 6, 2], pad: [-1, -2, 1, 2], data_format: NHWC}
      - {x: [1, 1, 4, 3, 4], pad: [1, 0, 0, -1, -1, 2]}
  - {name: negative-circular, x: [1, 2, 5, 6], mode: circular, grad: true,
     matrix: {pad: [[-1, -2, 1, 2], [2, 1, 0, -3]]}}
  - {name: empty-batch, x: [0, 2, 3, 4], pad: [1, 2, 2, 1], grad: true, matrix: {mode: *modes}}
  - {name: empty-axis, x: [1, 2, 0, 3], pad: [1, 0, 2, 1], value: 4, grad: true}
  - {name: long-row, x: [1, 1, 66000], pad: [300, 257], matrix: {mode: [constant, reflect]}}
