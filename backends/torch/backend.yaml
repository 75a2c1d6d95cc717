about: >-
  PyTorch in eager mode, on the CPU. Channels-last data is passed as a view with the channel axis
  moved.
description: >-
  It calls PyTorch's function or layer on tensors with the case's strides, and checks gradients.
  int32 indices become int64, and a 0 in a shape becomes the length that it copies. It has neither
  `roi_align` nor `onnx_resize`.

  Each call is translated as a model converter would. A scale is passed as a scale where the runtime
  takes one, so that its own rule for the size is tested. `inplace`, `XShape` and invalid calls that
  only Paddle's front end can express have no counterpart.
adapter: torch_adapter.py
install: pip install torch
environment:
  packages: ["torch=={version}", numpy, ml_dtypes!=0.7.0]
proof: {op: interpolate, x: [1, 1, 2, 2], size: [4, 4]}
limits:
  - reason: &asymmetric PyTorch's linear modes have no align_mode 1
    op: interpolate
    where: {mode: [linear, bilinear, trilinear], align_mode: 1, align_corners: false, antialias: false}
  - reason: *asymmetric
    op: [op_linear_interp, op_bilinear_interp, op_trilinear_interp]
    where: {align_mode: 1, align_corners: false}
  - reason: PyTorch's nearest cannot align corners
    op: op_nearest_interp
    where: {align_corners: true}
  - reason: PyTorch pads a pooling by half its kernel at most
    op: [max_pool1d, max_pool2d, max_pool3d, avg_pool1d, avg_pool2d, avg_pool3d]
    where: {padding_over_half: true}
options:
  fork: true
