# Vector tails at operator level, where mobile runtimes have their own loops and corners may be aligned.
cases:
  - name: tails
    matrix:
      op: [op_nearest_interp, op_bilinear_interp]
      X: [[2, 3, 3, 4], [1, 4, 3, 9], [1, 5, 2, 17], [1, 9, 3, 33]]
      align_corners: [true, false]
      data_layout: [NCHW, NHWC]
    together: [{out_h: 5, out_w: 7}, {out_h: 2, out_w: 35}, {scale: [2, 2]}]
