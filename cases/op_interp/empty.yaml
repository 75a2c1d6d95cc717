# An empty batch is valid, and has the right shape whichever source the size comes from.
cases:
  - name: empty-batch
    X: [0, 2, 4, 6]
    matrix: {op: [op_nearest_interp, op_bilinear_interp, op_bicubic_interp], data_layout: [NCHW, NHWC]}
    together: [{SizeTensor: [3, 8]}, {SizeTensor: [3, 8], out_h: 2, out_w: 11}, {OutSize: [7, 5]},
               {Scale: [1.5, 1.75]}, {scale: [2.25, 0.7]}, {out_h: 2, out_w: 11}]
  - name: empty-batch
    op: op_linear_interp
    X: [0, 2, 4]
    together: [{SizeTensor: [3]}, {OutSize: [7]}, {Scale: [1.5]}, {out_w: 11}]
  - name: empty-batch
    op: op_trilinear_interp
    X: [0, 2, 3, 4, 6]
    together: [{SizeTensor: [2, 3, 8]}, {OutSize: [4, 7, 5]}, {Scale: [1.5]}, {scale: 2}]
