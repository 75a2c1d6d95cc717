# The constant form that reaches any axis: whole lists from either end, and short ones.
op: pad
cases:
  - name: whole
    value: 2.5
    grad: true
    matrix: {pad_from_left_axis: [true, false]}
    together:
      - {x: [4], pad: [1, 2]}
      - {x: [3, 4], pad: [1, 2, 0, 3]}
      - {x: [2, 3, 4], pad: [1, 0, 0, 2, 3, 1]}
      - {x: [2, 2, 3, 4], pad: [0, 1, 2, 0, 1, 3, 0, 2]}
      - {x: [1, 2, 3, 4], pad: [0, 0, 0, 0, 1, 3, 0, 2]}
      - {x: [1, 2, 2, 3, 2], pad: [1, 0, 0, 1, 2, 0, 0, 0, 1, 2]}
      - {x: [1, 2, 1, 2, 3, 2], pad: [1, 0, 0, 1, 0, 2, 1, 1, 0, 0, 2, 0]}
  - name: short
    value: -1
    grad: true
    matrix: {pad_from_left_axis: [true, false]}
    together:
      - {x: [3, 4], pad: [1, 2]}
      - {x: [2, 3, 4], pad: [1, 2, 3, 0]}
      - {x: [1, 2, 3, 4], pad: [1, 2]}
      - {x: [1, 2, 3, 4], pad: [1, 2, 0, 1, 3, 0]}
      - {x: [1, 2, 3, 4], pad: []}
  - name: layout-plays-no-part
    x: [1, 3, 4, 2]
    data_format: NHWC
    matrix: {pad: [[1, 2], [0, 0, 1, 2, 3, 0, 0, 1]]}
  - {name: spatial-list-ignores-the-flag, x: [1, 2, 3, 4], pad: [1, 2, 3, 0], pad_from_left_axis: false}
  - {name: whole-negative, x: [4, 5], pad: [-1, 2, 1, -2], grad: true}
  - {name: whole-empty, pad: [1, 0, 0, 2], value: 3, grad: true, matrix: {x: [[0, 3], [2, 0]]}}
  - {name: whole-stays-empty, x: [0, 3], pad: [0, 0, 1, 2]}
