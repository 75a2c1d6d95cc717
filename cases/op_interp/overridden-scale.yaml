# A size with a smaller scale beside it. A kernel that samples by the scale runs past the input.
anchors:
  - &unaligned {align_corners: false, grad: true}
cases:
  - {<<: *unaligned, name: scale-past-the-end, op: op_linear_interp, X: [1, 4, 2], OutSize: [5],
     Scale: [1.5]}
  - {<<: *unaligned, name: scale-past-the-end, op: op_trilinear_interp, X: [1, 1, 4, 5, 3],
     OutSize: [5, 4, 9], Scale: [1.5], dtype: uint8}
  - {<<: *unaligned, name: scale-past-the-end, op: op_bilinear_interp,
     X: {shape: [1, 2, 51, 35], fill: special}, OutSize: [6, 18], Scale: [0.09803922, 0.4857143],
     align_mode: 0}
  - {<<: *unaligned, name: scale-at-the-end, op: op_nearest_interp, X: [1, 2, 2, 69], OutSize: [5, 4],
     Scale: [2.5, 0.04347826], dtype: float64}
  - {<<: *unaligned, name: scale-just-past-the-end, op: op_linear_interp, X: [1, 33, 2], OutSize: [24],
     Scale: [0.7], align_mode: 0, data_layout: NHWC}
