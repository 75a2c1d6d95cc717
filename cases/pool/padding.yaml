# Every form of padding, and what it does to a maximum, an index and a divisor.
anchors:
  - &line {x: [1, 2, 8], kernel_size: 3, stride: 2, grad: true}
  - &plane {x: [2, 2, 7, 8], kernel_size: [4, 3], stride: [3, 2], grad: true}
  - &volume {x: [1, 2, 4, 5, 6], kernel_size: [3, 2, 3], stride: [2, 2, 1], grad: true}
  - &of-lines [SAME, VALID, [0, 2], [1, 0], [[0, 0], [0, 0], [1, 1]]]
  - &of-planes [SAME, VALID, [2, 1], [2, 2, 1, 1], [0, 2, 1, 0], [[0, 0], [0, 0], [1, 2], [0, 1]]]
  - &of-volumes [SAME, VALID, [1, 0, 1], [0, 1, 1, 0, 2, 1], [[0, 0], [0, 0], [1, 1], [0, 0], [1, 1]]]
cases:
  - {name: padding, op: max_pool1d, <<: *line, matrix: {padding: *of-lines, return_mask: [false, true]}}
  - {name: padding, op: avg_pool1d, <<: *line, matrix: {padding: *of-lines, exclusive: [false, true]}}
  - {name: padding, op: max_pool2d, <<: *plane, matrix: {padding: *of-planes, return_mask: [false, true]}}
  - {name: padding, op: avg_pool2d, <<: *plane, matrix: {padding: *of-planes, exclusive: [false, true]}}
  - {name: padding, op: max_pool3d, <<: *volume, matrix: {padding: *of-volumes, return_mask: [false, true]}}
  - {name: padding, op: avg_pool3d, <<: *volume, matrix: {padding: *of-volumes, exclusive: [false, true]}}

  # The total is odd, even, and nothing (where the formula, unclamped, gives less than nothing).
  - name: same
    x: [1, 2, 6, 7]
    padding: SAME
    grad: true
    matrix: {op: [max_pool2d, avg_pool2d]}
    together:
      - {kernel_size: 2, stride: 1}
      - {kernel_size: 3, stride: 1}
      - {kernel_size: 3, stride: 2}
      - {kernel_size: 1, stride: [3, 4]}
      - {kernel_size: [2, 3], stride: [3, 2], ceil_mode: true}
      - {kernel_size: 2, stride: 2, ceil_mode: true}
  - {name: same-past-the-input, op: max_pool2d, x: [1, 2, 4, 1], kernel_size: 3, padding: SAME,
     matrix: {return_mask: [false, true]}}
  - {name: same-with-gaps, op: max_pool3d, x: [1, 2, 2, 6, 3], kernel_size: 1, stride: 3, padding: SAME,
     matrix: {return_mask: [false, true]}}
  - name: padding-never-wins
    kernel_size: 3
    stride: 2
    padding: 1
    grad: true
    matrix: {return_mask: [false, true]}
    together:
      - {op: max_pool1d, x: {shape: [1, 1, 5], fill: -2}}
      - {op: max_pool2d, x: {shape: [1, 1, 3, 3], values: [-5, -4, -9, -7, -8, -6, -3, -2, -1]}}
      - {op: max_pool3d, x: {shape: [1, 1, 2, 3, 3], fill: -1000000}}
  - name: padding-over-half
    x: [1, 2, 5, 6]
    kernel_size: 3
    stride: 2
    grad: true
    matrix: {op: [max_pool2d, avg_pool2d], padding: [2, 3, [0, 3, 0, 0]]}
  - {name: padding-over-half-counted, op: avg_pool2d, x: [1, 2, 5, 6], kernel_size: 3, stride: 2,
     exclusive: false, grad: true, matrix: {padding: [2, 3]}}
