# Halving, doubling and quadrupling have loops of their own: their tails, in each alignment and layout.
op: interpolate
anchors:
  - &planar [{mode: nearest}, {mode: bilinear}, {mode: bilinear, align_mode: 1},
             {mode: bilinear, align_corners: true}, {mode: bicubic}]
cases:
  - name: halved-widths # an odd length drops its last pixel
    scale_factor: 0.5
    grad: true
    matrix:
      x: [[2, 2, 4, 6], [1, 2, 5, 7], [1, 2, 4, 16], [1, 2, 6, 18], [1, 2, 5, 19], [1, 2, 4, 32],
          [1, 2, 4, 34], [1, 2, 7, 35], [1, 2, 4, 66], [1, 2, 4, 131]]
    together: *planar
  - name: doubled-channels-last
    scale_factor: 2
    data_format: NHWC
    grad: true
    matrix:
      x: [[2, 1, 1, 4], [2, 2, 3, 1], [2, 2, 3, 3], [2, 3, 2, 5], [2, 2, 3, 8], [2, 3, 2, 17],
          [2, 2, 3, 33]]
    together: *planar
  - name: multiplied-widths
    grad: true
    matrix: {x: [[2, 2, 1, 1], [1, 2, 2, 5], [1, 2, 2, 9], [1, 2, 1, 17]], scale_factor: [3, 4, 8]}
    together: *planar
