# Values that arithmetic treats specially: NaN, infinity, signed zero, huge, tiny and far apart.
op: interpolate
anchors:
  - &floats [float16, bfloat16, float32, float64]
  - &planar [{mode: nearest}, {mode: area}, {mode: bilinear}, {mode: bilinear, align_corners: true},
             {mode: bicubic}, {mode: bilinear, antialias: true}, {mode: bicubic, antialias: true}]
cases:
  - name: values
    matrix:
      x: [{shape: [1, 3, 9, 8], fill: special}, {shape: [1, 2, 5, 6], fill: wide},
          {shape: [1, 2, 5, 6], fill: huge}, {shape: [1, 2, 5, 6], fill: tiny},
          {shape: [1, 2, 5, 6], fill: positive}]
      size: [[4, 3], [9, 15]]
      dtype: *floats
    together: *planar
  - name: values-1d-3d
    matrix: {dtype: *floats}
    together:
      - {mode: linear, x: {shape: [2, 3, 40], fill: special}, size: [57]}
      - {mode: linear, x: {shape: [2, 3, 9], fill: huge}, size: [14]}
      - {mode: linear, x: {shape: [2, 3, 9], fill: tiny}, size: [14]}
      - {mode: trilinear, x: {shape: [1, 2, 5, 5, 5], fill: special}, size: [6, 4, 7]}
      - {mode: trilinear, x: {shape: [1, 2, 3, 4, 5], fill: wide}, size: [6, 3, 7]}
      - {mode: nearest, x: {shape: [1, 2, 5, 5, 5], fill: special}, size: [6, 4, 7]}
  - name: upstream-values
    x: [1, 2, 5, 6]
    grad: only
    matrix:
      dout: [{fill: special}, {fill: wide}, {fill: tiny}, {fill: ones}]
      size: [[3, 4], [7, 11]]
      dtype: [float32, float64]
    together: *planar
  - name: nan-stays-local
    x: {shape: [1, 1, 1, 12], values: [1, 2, 3, 4, 5, .nan, 7, 8, 9, 10, 11, .inf]}
    tags: [smoke]
    matrix: {size: [[1, 12], [2, 24], [2, 5]], mode: [nearest, bilinear, bicubic, area]}
  - name: signed-zero-is-copied
    x: {shape: [1, 1, 2, 2], values: [-0.0, 0.0, -.inf, .nan]}
    matrix: {size: [[2, 2], [4, 4], [3, 5]], dtype: *floats}
  - name: integers-past-double # 2^53 + 1 and its like do not survive a trip through float64
    matrix: {size: [[3, 4], [6, 8], [5, 3]], dtype: [int32, int64],
             x: [{shape: [1, 2, 3, 4], fill: huge}, {shape: [1, 2, 3, 4], fill: special}]}
  - name: byte-extremes
    x: {shape: [1, 2, 6, 7], fill: special}
    dtype: uint8
    matrix: {size: [[4, 3], [13, 14]]}
    together: *planar
