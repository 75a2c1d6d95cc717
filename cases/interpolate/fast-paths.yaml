# Sizes that kernels special-case: kept, doubled, halved and whole multiples.
op: interpolate
anchors:
  - &planar [{mode: nearest}, {mode: area}, {mode: bilinear}, {mode: bilinear, align_mode: 1},
             {mode: bilinear, align_corners: true}, {mode: bicubic},
             {mode: bicubic, align_corners: true}, {mode: bilinear, antialias: true},
             {mode: bicubic, antialias: true}]
cases:
  - name: whole-factors
    x: [2, 12, 12, 12]
    matrix:
      size: [[12, 12], [24, 24], [6, 6], [36, 36], [4, 4], [3, 3], [12, 24], [24, 12], [6, 24],
             [12, 7], [17, 12], [23, 23]]
      data_format: [NCHW, NHWC]
    together: *planar
  - name: whole-factors-gradient
    x: [1, 2, 4, 6]
    grad: true
    matrix: {size: [[4, 6], [8, 12], [2, 3], [16, 24], [32, 48], [4, 12], [8, 6], [4, 5]]}
    together: *planar
  - name: whole-factors-3d
    x: [1, 2, 2, 4, 6]
    grad: true
    matrix: {size: [[2, 4, 6], [4, 8, 12], [2, 8, 12], [2, 2, 3], [5, 4, 6]],
             mode: [nearest, trilinear, area]}

  - name: length-kept-by-scale # the length stays 5, but the ratio is 1/1.1
    x: {shape: [1, 1, 5], fill: arange}
    mode: linear
    scale_factor: 1.1
    grad: true
    tags: [smoke]
    expect: {values: [0, 0.863636, 1.772727, 2.681818, 3.590909]}
  - name: scale-looks-whole
    x: [1, 2, 5, 4]
    grad: true
    matrix: {scale_factor: [1, 1.1, [1.1, 1.6], [1.7, 1.2], 2, 2.15, [2.1, 1.1]]}
    together: [{mode: nearest}, {mode: bilinear}, {mode: bilinear, align_mode: 1}, {mode: bicubic},
               {mode: bilinear, antialias: true}]
  - name: scale-looks-whole-3d
    x: [1, 2, 3, 5, 4]
    grad: true
    matrix: {scale_factor: [1.1, [1.3, 1.1, 2], 2.15], mode: [nearest, trilinear]}
