# Every alignment of every mode, growing and shrinking, in both layouts, forward and gradient.
op: interpolate
anchors:
  - &flags {align_corners: [false, true], align_mode: [0, 1], dtype: [float32, float64]}
cases:
  - name: alignment-1d
    x: [2, 5, 9]
    mode: linear
    grad: true
    matrix: {<<: *flags, size: [[2], [4], [7], [12], [31]], data_format: [NCW, NWC]}
  - name: alignment
    x: [2, 5, 9, 6]
    grad: true
    matrix:
      <<: *flags
      mode: [bilinear, bicubic]
      size: [[2, 2], [4, 13], [12, 12], [20, 3], [7, 5]]
      data_format: [NCHW, NHWC]
  - name: alignment-3d
    x: [2, 3, 5, 4, 6]
    mode: trilinear
    grad: true
    matrix: {<<: *flags, size: [[2, 2, 2], [7, 3, 8], [4, 9, 5]], data_format: [NCDHW, NDHWC]}
  - name: alignment-smoke
    x: [1, 2, 5, 4]
    size: [7, 3]
    grad: true
    tags: [smoke]
    matrix: {mode: [bilinear, bicubic], align_corners: [false, true], align_mode: [0, 1],
             data_format: [NCHW, NHWC]}
  - name: align-mode-without-effect
    x: [1, 2, 7, 6]
    align_mode: 1
    grad: true
    matrix: {size: [[3, 4], [10, 13]]}
    together: [{mode: nearest}, {mode: area}, {mode: area, align_corners: true},
               {mode: bilinear, antialias: true}]
