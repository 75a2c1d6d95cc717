about: >-
  OpenCV's cv2.resize, with INTER_NEAREST, INTER_LINEAR, INTER_CUBIC or INTER_AREA, and
  cv2.copyMakeBorder. They get one plane at a time, or one image when that has two to four channels
  last.
description: >-
  It resizes and pads, without gradients, and takes no empty batch. A 1-D signal is an image of one
  row. A scale is passed as `fx` and `fy`, unless it is recomputed or the mode is area.

  The ledger is for the x86 wheels, which use Intel's IPP. With OPENCV_IPP=disabled, halving an odd
  width in float64 bilinear gives values that no cause explains.
install: pip install opencv-python-headless
environment:
  packages: ["opencv-python-headless=={version}.*", ml_dtypes!=0.7.0]
proof: {op: interpolate, x: [1, 1, 2, 2], size: [4, 4]}
limits:
  - reason: OpenCV has no complex type
    op: pad
    where: {dtype: [complex64, complex128]}
  - reason: An image has no third spatial axis
    where: {rank: 5}
  - reason: cv2.copyMakeBorder pads the rows and columns of an image, and no other axis
    op: pad
    where: {pad_axes: any}
  - reason: &centres cv2.resize samples pixel centres, with no way to align corners or to ask for align_mode 1
    op: interpolate
    where: {align_corners: true}
    unless: {mode: area}
  - reason: *centres
    op: [op_nearest_interp, op_linear_interp, op_bilinear_interp, op_bicubic_interp]
    where: {align_corners: true}
  - reason: *centres
    op: interpolate
    where: {mode: [linear, bilinear], align_mode: 1, antialias: false}
  - reason: *centres
    op: [op_linear_interp, op_bilinear_interp]
    where: {align_mode: 1}
options:
  fork: true
