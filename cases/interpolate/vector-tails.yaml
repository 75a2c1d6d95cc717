# Batch and channel counts and widths on both sides of vector widths, blocks and tiles.
op: interpolate
anchors:
  - &planar [{mode: nearest}, {mode: bilinear}, {mode: bilinear, align_corners: true},
             {mode: bicubic}, {mode: area}, {mode: bilinear, antialias: true}]
cases:
  - name: channels-first
    grad: true
    matrix:
      x: [[2, 1, 3, 4], [2, 2, 3, 4], [2, 3, 3, 4], [2, 4, 3, 4], [2, 5, 3, 4], [2, 7, 3, 4],
          [2, 8, 3, 4], [2, 9, 3, 4], [2, 15, 3, 4], [2, 16, 3, 4], [2, 17, 3, 4],
          [2, 31, 3, 4], [2, 32, 3, 4], [2, 33, 3, 4], [2, 64, 3, 4], [2, 65, 3, 4]]
      size: [[5, 3], [6, 8]]
    together: *planar
  - name: channels-last
    data_format: NHWC
    grad: true
    matrix:
      x: [[2, 3, 4, 1], [2, 3, 4, 2], [2, 3, 4, 3], [2, 3, 4, 4], [2, 3, 4, 5], [2, 3, 4, 7],
          [2, 3, 4, 8], [2, 3, 4, 9], [2, 3, 4, 15], [2, 3, 4, 16], [2, 3, 4, 17],
          [2, 3, 4, 31], [2, 3, 4, 32], [2, 3, 4, 33], [2, 3, 4, 64], [2, 3, 4, 65]]
      size: [[5, 3], [6, 8]]
    together: *planar
  - name: channels-1d
    grad: true
    size: [7]
    matrix:
      x: [[2, 3, 5], [2, 4, 5], [2, 9, 5], [2, 17, 5], [2, 33, 5], [2, 5, 3], [2, 5, 4],
          [2, 5, 9], [2, 5, 17], [2, 5, 33]]
      data_format: [NCW, NWC]
      mode: [linear, area]
  - name: channels-3d
    grad: true
    size: [3, 4, 5]
    matrix:
      x: [[2, 3, 2, 3, 4], [2, 4, 2, 3, 4], [2, 9, 2, 3, 4], [2, 17, 2, 3, 4], [2, 2, 3, 4, 3],
          [2, 2, 3, 4, 8], [2, 2, 3, 4, 9], [2, 2, 3, 4, 17]]
      data_format: [NCDHW, NDHWC]
      mode: [nearest, trilinear, area]
  - name: channels-narrow-types
    data_format: NHWC
    size: [4, 5]
    matrix:
      x: [[1, 3, 3, 3], [1, 3, 3, 8], [1, 3, 3, 9], [1, 3, 3, 17], [1, 3, 3, 33], [1, 3, 3, 65]]
      dtype: [float16, bfloat16, uint8]
      mode: [nearest, bilinear]
  - name: batches
    size: [4, 3]
    grad: true
    matrix:
      x: [[1, 3, 3, 2], [3, 3, 3, 2], [4, 3, 3, 2], [5, 3, 3, 2], [8, 3, 3, 2], [9, 3, 3, 2],
          [17, 3, 3, 2], [33, 3, 3, 2], [257, 1, 2, 2], [3, 343, 2, 2]]
      data_format: [NCHW, NHWC]
    together: *planar
  - name: output-widths
    grad: true
    matrix:
      x: [[1, 3, 2, 11], [1, 2, 2, 70]]
      size: [[3, 3], [3, 4], [3, 5], [3, 7], [3, 8], [3, 9], [3, 15], [3, 16], [3, 17], [3, 31],
             [3, 32], [3, 33], [3, 47], [3, 63], [3, 64], [3, 65], [3, 129], [3, 257]]
    together: *planar
  - name: input-widths
    grad: true
    matrix:
      x: [[1, 2, 2, 3], [1, 2, 2, 4], [1, 2, 2, 5], [1, 2, 2, 7], [1, 2, 2, 8], [1, 2, 2, 9],
          [1, 2, 2, 15], [1, 2, 2, 16], [1, 2, 2, 17], [1, 2, 2, 31], [1, 2, 2, 32],
          [1, 2, 2, 33], [1, 2, 2, 47], [1, 2, 2, 63], [1, 2, 2, 64], [1, 2, 2, 65],
          [1, 2, 2, 129], [1, 2, 2, 257]]
      size: [[3, 6], [2, 40]]
    together: *planar
  - name: doubled-widths
    scale_factor: 2
    matrix:
      x: [[1, 2, 2, 3], [1, 2, 2, 4], [1, 2, 2, 5], [1, 2, 2, 7], [1, 2, 2, 8], [1, 2, 2, 9],
          [1, 2, 2, 15], [1, 2, 2, 16], [1, 2, 2, 17], [1, 2, 2, 31], [1, 2, 2, 32],
          [1, 2, 2, 33], [1, 2, 2, 47], [1, 2, 2, 63], [1, 2, 2, 64], [1, 2, 2, 65],
          [1, 2, 2, 129], [1, 2, 2, 257]]
      mode: [nearest, bilinear, bicubic]
  - name: output-heights
    x: [1, 2, 11, 3]
    grad: true
    matrix:
      size: [[7, 2], [8, 2], [9, 2], [16, 2], [17, 2], [33, 2], [65, 2], [257, 2]]
    together: *planar
  - name: tails-together
    cover: pairs
    matrix:
      x: [[1, 1, 3, 17], [1, 2, 3, 9], [1, 3, 3, 21], [1, 4, 3, 5], [1, 5, 3, 33],
          [1, 6, 3, 15], [1, 7, 3, 19], [1, 8, 3, 18], [1, 9, 3, 7], [1, 11, 3, 35],
          [1, 13, 3, 16]]
      size: [[2, 5], [3, 6], [4, 7], [2, 13], [3, 16], [4, 19], [2, 21], [3, 30], [4, 35], [2, 37]]
      mode: [nearest, bilinear, bicubic, area]
      dtype: [float32, float16]
