# Equal lengths, which hide swapped axes from shape checks and invite one table for several axes.
op: interpolate
cases:
  - name: square-from-two-scales # both axes get the same length, but not the same ratio
    x: [1, 5, 5, 5]
    grad: true
    matrix: {scale_factor: [[1.6, 1.79], [0.79, 0.6]], data_format: [NCHW, NHWC]}
    together: [{mode: nearest}, {mode: bilinear}, {mode: bilinear, align_mode: 1}, {mode: bicubic},
               {mode: bilinear, antialias: true}]
  - name: square-transposed # the output has as many elements as the input
    x: [2, 3, 4, 6]
    grad: true
    matrix: {size: [[6, 4], [3, 8], [2, 12], [24, 1]], mode: [nearest, bilinear, bicubic, area]}
  - name: cube
    x: [3, 3, 3, 3, 3]
    grad: true
    matrix: {size: [[3, 3, 3], [5, 5, 5], [2, 2, 2], [3, 5, 3]], data_format: [NCDHW, NDHWC]}
    together: [{mode: nearest}, {mode: area}, {mode: trilinear}, {mode: trilinear, align_corners: true}]
