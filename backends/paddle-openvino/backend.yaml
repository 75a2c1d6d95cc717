about: A legacy Paddle model (`.pdmodel`), read and run by OpenVINO on the CPU in float32.
adapter: paddle_openvino_adapter.py
extends: paddle-static
install: "`pip install paddlepaddle openvino`, or this package's `paddle` and `openvino` extras."
environment:
  python: ">=3.10,<3.14"
  packages: ["paddlepaddle=={version}", openvino, setuptools, ml_dtypes]
options:
  error_classes: false
limits:
  - op: [max_unpool1d, max_unpool2d, max_unpool3d]
    reason: OpenVINO reads no unpool from a Paddle model
  - unless: {dtype: float32}
    reason: this tests how a float32 Paddle model is read; `openvino` tests the other types
  - op: op_reshape
    reason: OpenVINO reads `reshape2`, and not the first `reshape` operator
