about: A legacy Paddle model (`.pdmodel`), read and run by OpenVINO on the CPU.
description: >-
  It has no gradients. Precision, options and passes are as for `openvino`. It reads whole
  `.pdmodel` models. The ledger was measured on Paddle 3.3.1.

  Paddle 3.3 cannot write a legacy program of many functions, such as `matmul` and `sum`, so the
  adapter appends their operators as earlier releases did. A call is unsupported if the runtime says
  that it lacks the operator or the type, or if Paddle writes no legacy program in that type. Any
  other refusal of a valid call, by either, is a failure.
adapter: paddle_openvino_adapter.py
extends: paddle-static
install: "`pip install paddlepaddle openvino`, or this package's `paddle` and `openvino` extras."
environment:
  python: ">=3.10,<3.14"
  packages: ["paddlepaddle=={version}", openvino, setuptools, ml_dtypes!=0.7.0]
options:
  error_classes: false
limits:
  - op: [max_unpool1d, max_unpool2d, max_unpool3d]
    reason: OpenVINO reads no unpool from a Paddle model
  - where: {dtype: [complex64, complex128]}
    reason: OpenVINO reads no complex type from a Paddle model
  - op: op_reshape
    reason: OpenVINO reads `reshape2`, and not the first `reshape` operator
  - op: [pixel_shuffle, pixel_unshuffle]
    reason: OpenVINO reads no pixel shuffling from a Paddle model
  - op: pad
    where: {pad_axes: any}
    reason: OpenVINO reads `pad3d`, and not the `pad` operator that other lists become
  - op: pad
    where: {mode: circular}
    reason: OpenVINO's Pad has no mode that wraps
  - {op: add, where: {dtype: bool}, reason: OpenVINO's Add takes no bool}
  - op: grid_sample
    where: {rank: 5}
    reason: OpenVINO's GridSample takes 4-D inputs only
  - op: [swiglu, rms_norm, scaled_dot_product_attention]
    reason: Paddle writes no legacy program of this operator
