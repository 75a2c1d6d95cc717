# Antialiasing: Pillow's filters, widened when shrinking and renormalised at the borders.
op: interpolate
cases:
  - name: antialias
    antialias: true
    grad: true
    matrix:
      x: [[1, 2, 2, 3], [1, 2, 9, 7], [2, 5, 16, 12], [1, 3, 41, 5]]
      size: [[2, 2], [3, 5], [4, 3], [8, 6], [7, 20], [19, 11]]
      mode: [bilinear, bicubic]
      align_corners: [false, true]
      data_format: [NCHW, NHWC]
  - name: antialias-smoke
    x: [1, 2, 9, 7]
    antialias: true
    grad: true
    tags: [smoke]
    matrix: {size: [[4, 3], [12, 5]], mode: [bilinear, bicubic]}
