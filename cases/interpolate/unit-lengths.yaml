# An output axis of length 1 samples the centre, unless corners are aligned or align_mode is 1.
op: interpolate
cases:
  - name: unit-output
    x: {shape: [1, 1, 4, 4], fill: arange}
    size: [1, 1]
    tags: [smoke]
    matrix: {mode: [bilinear, bicubic, area]}
    expect: {values: [7.5]}
  - name: centre-of-three # the gradient is [0, 1, 0]
    grad: true
    dout: {fill: ones}
    tags: [smoke]
    together:
      - {mode: linear, x: {values: [[[10, 20, 40]]]}, size: [1]}
      - {mode: bilinear, x: {values: [[[[10, 20, 40]]]]}, size: [1, 1]}
      - {mode: bicubic, x: {values: [[[[10, 20, 40]]]]}, size: [1, 1]}
      - {mode: trilinear, x: {values: [[[[[10, 20, 40]]]]]}, size: [1, 1, 1]}
    expect: {values: [20]}
  - name: unit-output-1d
    mode: linear
    size: [1]
    grad: true
    matrix: {x: [[2, 3, 1], [2, 3, 2], [2, 3, 6], [2, 3, 9]], align_corners: [false, true],
             align_mode: [0, 1]}
  - name: unit-output-2d
    grad: true
    matrix:
      x: [[1, 2, 1, 1], [1, 2, 5, 6], [1, 2, 1, 7]]
      size: [[1, 1], [1, 2], [1, 8], [4, 1]]
      data_format: [NCHW, NHWC]
    together: [{mode: nearest}, {mode: bilinear}, {mode: bilinear, align_mode: 1},
               {mode: bilinear, align_corners: true}, {mode: bilinear, antialias: true},
               {mode: bicubic}, {mode: bicubic, align_corners: true},
               {mode: bicubic, antialias: true, align_corners: true}]
  - name: unit-output-3d
    x: [1, 2, 3, 4, 5]
    grad: true
    matrix: {size: [[1, 1, 1], [1, 3, 2], [4, 1, 2], [2, 5, 1]]}
    together: [{mode: nearest}, {mode: area}, {mode: trilinear}, {mode: trilinear, align_mode: 1},
               {mode: trilinear, align_corners: true}]
  - name: unit-output-from-scale
    x: [1, 2, 5, 7]
    grad: true
    matrix: {scale_factor: [0.25, [0.3, 1.5]], mode: [nearest, bilinear, bicubic]}
