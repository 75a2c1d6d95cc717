# Coordinates close to a whole number but further than rounding explains: no epsilon may move them.
op: interpolate
cases:
  - name: near-ties-nearest
    x: [1, 2, 5, 6]
    grad: true
    matrix:
      scale_factor: [1.00005, 0.99995, 2.0001, 1.9999, 0.500005, 0.499995, 3.00003, [1.00001, 2.00002]]
      dtype: [float32, float64]
  - name: near-ties-weighted # the lesser tap has a weight of a few millionths
    grad: true
    matrix: {scale_factor: [0.999995, 1.000005, 0.499999, 2.00001]}
    together:
      - {mode: linear, x: [2, 3, 7]}
      - {mode: linear, x: [2, 3, 7], align_mode: 1}
      - {mode: bilinear, x: [1, 2, 5, 7]}
      - {mode: bilinear, x: [1, 2, 5, 7], align_mode: 1}
      - {mode: bilinear, x: [1, 2, 5, 7], antialias: true}
      - {mode: bicubic, x: [1, 2, 5, 7]}
      - {mode: trilinear, x: [1, 2, 3, 5, 7], align_mode: 1}
  - name: near-ties-double-tensor # as float32, each scale would give another length or ratio
    x: [1, 1, 10, 10]
    matrix:
      scale_factor: [{tensor: 0.7, dtype: float64}, {tensor: [0.9, 1.3], dtype: float64}]
      mode: [nearest, bilinear, bicubic]
