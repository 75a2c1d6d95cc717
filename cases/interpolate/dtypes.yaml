# Every type with every mode and layout.
op: interpolate
anchors:
  - &types [float16, bfloat16, float32, float64, uint8, int32, int64]
cases:
  - name: types-1d
    x: [2, 5, 7]
    grad: true
    matrix: {dtype: *types, mode: [linear, area], size: [[3], [12]], data_format: [NCW, NWC]}
  - name: types
    x: [2, 5, 7, 6]
    grad: true
    matrix: {dtype: *types, size: [[3, 4], [10, 14], [9, 5]], data_format: [NCHW, NHWC]}
    together: [{mode: nearest}, {mode: area}, {mode: bilinear}, {mode: bilinear, align_mode: 1},
               {mode: bilinear, align_corners: true}, {mode: bicubic},
               {mode: bicubic, align_corners: true}, {mode: bilinear, antialias: true},
               {mode: bicubic, antialias: true}]
  - name: types-3d
    x: [1, 3, 4, 5, 3]
    grad: true
    matrix: {dtype: *types, mode: [nearest, trilinear, area], size: [[2, 3, 2], [5, 7, 4]],
             data_format: [NCDHW, NDHWC]}
  - name: types-with-scale
    x: [1, 2, 7, 6]
    grad: true
    matrix: {dtype: *types, mode: [nearest, bilinear, bicubic], scale_factor: [0.7, 1.6, 2]}
  - name: types-smoke
    x: [1, 2, 3, 4]
    size: [5, 3]
    tags: [smoke]
    matrix: {dtype: *types, mode: [nearest, bilinear]}
