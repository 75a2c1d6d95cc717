# Values worked out on paper, and the example of Paddle's documentation.
op: grid_sample
anchors:
  # Along a row of [10, 20, 40]. Aligned, the coordinates are -1.5, -0.25, 0.75, 2.25 and 4.75.
  # Otherwise they are -2.75, -0.875, 0.625, 2.875 and 6.625.
  - &row {x: {values: [[[[10, 20, 40]]]]},
          grid: {values: [[[[-2.5, 0], [-1.25, 0], [-0.25, 0], [1.25, 0], [3.75, 0]]]]}}
cases:
  - name: documented
    tags: [smoke]
    x: {values: [[[[-0.6, 0.8, -0.5], [-0.5, 0.2, 1.2], [1.4, 0.3, -0.2]]]]}
    grid:
      values: [[[[0.2, 0.3], [-0.4, -0.3], [-0.9, 0.3], [-0.9, -0.6]],
                [[0.4, 0.1], [0.9, -0.8], [0.4, 0.5], [0.5, -0.2]],
                [[0.1, -0.8], [-0.3, -1], [0.7, 0.4], [0.2, 0.8]]]]
    padding_mode: border
    expect: {values: [0.34, 0.016, 0.086, -0.448, 0.55, -0.076, 0.35, 0.59, 0.596, 0.38, 0.52, 0.24]}
  - {name: zeros, <<: *row, grad: true, expect: {values: [0, 7.5, 17.5, 30, 0]}, tags: [smoke]}
  - {name: border, <<: *row, padding_mode: border, expect: {values: [10, 10, 17.5, 40, 40]}}
  - {name: reflection, <<: *row, padding_mode: reflection,
     expect: {values: [30, 12.5, 17.5, 35, 17.5]}}
  - {name: zeros-unaligned, <<: *row, align_corners: false, expect: {values: [0, 1.25, 16.25, 5, 0]}}
  - {name: reflection-unaligned, <<: *row, align_corners: false, padding_mode: reflection,
     expect: {values: [35, 10, 16.25, 40, 16.25]}}
  - {name: nearest, <<: *row, mode: nearest, expect: {values: [0, 10, 20, 40, 0]}}
  - name: width-comes-first
    x: {shape: [1, 1, 2, 2, 2], fill: arange}
    grid: {shape: [1, 1, 1, 3, 3], values: [1, -1, -1, -1, 1, -1, -1, -1, 1]}
    matrix: {mode: [bilinear, nearest]}
    expect: {shape: [1, 1, 1, 1, 3], values: [1, 2, 4]}
