about: >-
  A model of Paddle-Lite's NPU bridge: its conversion rules, with Paddle's CPU kernels doing the
  arithmetic. Unsupported cases are those that the bridge would not convert.
description: >-
  The toolkit for Huawei's NPU is not public, and this model has never been compared with an NPU. It
  cannot tell you about the NPU's precision or its own bugs. A `known` case is one that the bridge
  would compute otherwise. It has no gradients.

  The bridge converts `nearest_interp`, `bilinear_interp`, and `reshape` and `reshape2` without
  `XShape`. The size comes from `OutSize`, else a positive `scale`, else `out_h` and `out_w`. A size
  that is known at conversion must be positive and, for bilinear, more than a seventh of the input's
  area. A fed `OutSize` skips both checks.

  On a whole model, a node that the bridge would refuse is not judged, and one that it would compute
  otherwise is a fault. The reference stands in for all other operators.
adapter: lite_npu_model_adapter.py
note: This is a model of the NPU bridge's rules, not the hardware. No NPU has run these cases.
install: "`pip install paddlepaddle`, or this package's `paddle` extra."
proof: {op: op_bilinear_interp, X: [1, 1, 2, 2], out_h: 3, out_w: 3}
options:
  fork: true
limits:
  - op: [max_unpool1d, max_unpool2d, max_unpool3d, op_linear_interp, op_bicubic_interp,
         op_trilinear_interp]
    reason: &operators the bridge converts only nearest, bilinear and reshape
  - {where: {mode: [linear, bicubic, trilinear, area]}, reason: *operators}
  - {where: {antialias: true}, reason: *operators}
  - unless: {dtype: float32}
    reason: the bridge takes float32 only
  - op: &resizes [interpolate, op_nearest_interp, op_bilinear_interp]
    unless: {rank: 4}
    reason: the bridge resizes inputs of rank 4 only
  - op: *resizes
    where: {align_mode: 0, align_corners: false}
    reason: the bridge refuses align_mode 0 without align_corners
  # The adapter applies the same rule to sizes that the bridge works out or finds in a constant.
  - where: {mode: bilinear, size_as: list, channels_last: false, shrink: ">=7"}
    reason: &ratio the bridge refuses a bilinear output of a seventh of the input's area or less
  - op: op_bilinear_interp
    where: {size_from: out_w, channels_last: false, shrink: ">=7"}
    reason: *ratio
  - where: {shape_from: ShapeTensor}
    reason: &tensors the bridge takes no shape that is a list of tensors
  - {where: {shape_as: tensors}, reason: *tensors}
