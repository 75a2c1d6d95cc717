about: >-
  Pillow's Image.resize, with NEAREST, BILINEAR, BICUBIC or BOX. It gets one plane at a time, or one
  RGB image when that is uint8 with three channels last. A scale is turned into a size.
description: >-
  It only resizes, without gradients, and takes no empty batch. A 1-D signal is an image of one row.
install: pip install pillow
environment:
  packages: ["pillow=={version}", numpy]
proof: {op: interpolate, x: [1, 1, 2, 2], size: [4, 4]}
limits:
  - reason: Pillow has no image mode for this type
    where: {dtype: [int64, float16, bfloat16, complex64, complex128]}
  - reason: Image.resize has no third spatial axis
    where: {rank: 5}
  - reason: &centres Image.resize samples pixel centres, with no way to align corners or to ask for align_mode 1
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
