# The align flags at operator level, where nearest may have aligned corners: floor(r*i + 0.5).
anchors:
  - &flags {align_corners: [true, false], align_mode: [0, 1], data_layout: [NCHW, NHWC]}
cases:
  - name: by-hand-corners
    op: op_nearest_interp
    X: {shape: [1, 1, 1, 3], values: [1, 2, 3]}
    out_h: 1
    out_w: 5
    tags: [smoke]
    expect: {values: [1, 2, 2, 3, 3]}
  - name: corners
    op: op_nearest_interp
    grad: true
    matrix:
      X: [[1, 2, 1, 2], [1, 2, 3, 5], [1, 2, 9, 4], [1, 2, 12, 23]]
      OutSize: [[1, 1], [2, 3], [5, 9], [4, 7], [17, 13], [23, 12]]
      dtype: [float32, uint8]
  - name: alignment
    X: [2, 3, 5, 4]
    grad: true
    matrix: {<<: *flags, op: [op_nearest_interp, op_bilinear_interp, op_bicubic_interp]}
    together: [{out_h: 7, out_w: 3}, {out_h: 1, out_w: 8}, {scale: [1.7, 2.3]}]
  - name: alignment
    op: op_linear_interp
    X: [2, 3, 5]
    grad: true
    matrix: *flags
    together: [{out_w: 8}, {out_w: 2}, {scale: [1.7]}]
  - name: alignment-3d
    X: [1, 2, 3, 5, 4]
    grad: true
    matrix: {<<: *flags, op: [op_nearest_interp, op_trilinear_interp]}
    together: [{out_d: 4, out_h: 7, out_w: 3}, {scale: [1.7, 0.7, 2.3]}]
