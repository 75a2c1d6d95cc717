# An empty batch is valid, and gives an empty output of the right shape.
op: interpolate
cases:
  - name: empty-batch
    x: [0, 3, 4, 5]
    grad: true
    matrix: {mode: [nearest, bilinear, bicubic], data_format: [NCHW, NHWC]}
    together: [{size: [6, 7]}, {size: [1, 1]}, {scale_factor: 1.5}, {scale_factor: [0.7, 2.3]},
               {scale_factor: 1.7000000000000002}, {size: {tensor: [6, 7]}}]
  - name: empty-batch-others
    grad: true
    tags: [smoke]
    together:
      - {mode: linear, x: [0, 3, 4], size: [6]}
      - {mode: trilinear, x: [0, 3, 2, 4, 5], size: [3, 6, 7]}
      - {mode: nearest, x: [0, 3, 2, 4, 5], scale_factor: 2}
      - {mode: area, x: [0, 3, 4], size: [3]}
      - {mode: area, x: [0, 3, 4, 5], size: [2, 3]}
      - {mode: area, x: [0, 3, 2, 4, 5], size: [2, 2, 3]}
      - {mode: bilinear, x: [0, 3, 4, 5], size: [2, 3], antialias: true}
  - name: empty-batch-tensor-scale
    x: [0, 1, 14, 10, 1]
    scale_factor: {tensor: 1.1}
    expect: {shape: [0, 1, 15, 11, 1]}
  - name: empty-batch-to-length-one
    together:
      - {x: [0, 1, 3, 4, 1], scale_factor: [0.3333333333333333, 1, 1]}
      - {x: [0, 2, 1, 1], scale_factor: [0.8, 1], data_format: NHWC, recompute_scale_factor: true}
  - name: empty-batch-length-at-the-edge
    together:
      - {x: [0, 1, 31, 6], scale_factor: [{tensor: 0.06451612903225806}, 0.19]}
      - {x: [0, 1, 17, 6], scale_factor: [1, {tensor: 0.5}]}
      - {x: [0, 1, 100, 10], scale_factor: [0.29, 0.7]}
  - name: empty-batch-scale-leaves-nothing
    x: [0, 1, 1, 1, 1]
    matrix: {scale_factor: [0.7, 0]}
    recompute_scale_factor: true
    expect: {error: true}
