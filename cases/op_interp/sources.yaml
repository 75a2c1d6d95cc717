# Every subset of the five sources of size, each with another value. The first one present counts:
# SizeTensor, OutSize, Scale, scale, out_d/out_h/out_w.
anchors:
  - &none {SizeTensor: null, OutSize: null, Scale: null, scale: null, out_w: 0}
cases:
  - name: sources-1d
    op: op_linear_interp
    X: [1, 2, 6]
    grad: true
    matrix: {SizeTensor: [null, [4]], OutSize: [null, [7]], Scale: [null, [1.75]], scale: [null, [2.25]],
             out_w: [0, 5], align_corners: [true, false]}
    exclude: [*none]
  - name: sources
    X: [1, 2, 4, 6]
    grad: true
    matrix:
      op: [op_nearest_interp, op_bilinear_interp, op_bicubic_interp]
      SizeTensor: [null, [3, 8]]
      OutSize: [null, [7, 5]]
      Scale: [null, [1.5, 1.75]]
      scale: [null, [2.25, 0.7]]
      align_corners: [true, false]
    together: [{out_h: 0, out_w: 0}, {out_h: 2, out_w: 11}]
    exclude: [*none]
  - name: sources-3d
    X: [1, 2, 3, 4, 6]
    matrix:
      op: [op_nearest_interp, op_trilinear_interp]
      SizeTensor: [null, [2, 3, 8]]
      OutSize: [null, [4, 7, 5]]
      Scale: [null, [1.75, 1.5, 1.75]]
      scale: [null, [2, 2.25, 0.7]]
      align_corners: [true, false]
    together: [{out_d: 0, out_h: 0, out_w: 0}, {out_d: 7, out_h: 2, out_w: 11}]
    exclude: [*none]
  - name: overridden-scale # the ratio is 4/6, not 1/2
    op: op_linear_interp
    X: {shape: [1, 1, 4], values: [0, 3, 6, 9]}
    OutSize: [6]
    scale: [2]
    align_corners: false
    tags: [smoke]
    expect: {values: [0, 2, 4, 6, 8, 9]}
  - name: one-scale-for-all-axes
    X: [1, 2, 4, 6]
    align_corners: false
    matrix: {op: [op_nearest_interp, op_bilinear_interp, op_bicubic_interp]}
    together: [{Scale: [1.75]}, {scale: 1.75}, {scale: 0, out_h: 3, out_w: 5}]
  - name: constant-out-size
    X: [1, 2, 4, 6]
    OutSize: {tensor: [5, 6], const: true}
    out_h: 2
    out_w: 2
    tags: [smoke]
    matrix: {op: [op_nearest_interp, op_bilinear_interp]}
    expect: {shape: [1, 2, 5, 6]}
