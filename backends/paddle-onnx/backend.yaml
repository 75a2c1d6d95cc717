about: A saved Paddle model, exported by paddle2onnx and run by ONNX Runtime.
description: >-
  It has no gradients. The model is exported at opset 13, or at the option `opset`, without an
  optimiser. Other options go to ONNX Runtime, as for `onnxruntime`. The ledger was measured on
  Paddle 3.2.2 and 3.3.1, with paddle2onnx 2.1.0.

  A call is unsupported if the exporter or ONNX Runtime says that it lacks the operator or the type.
  An exit after any other error line of the exporter is a refusal.

  It reads whole `.json` and `.pdmodel` models, and can name ONNX Runtime's passes. PP-OCR's
  direction model exports to a file that does not load.
adapter: paddle_onnx_adapter.py
extends: paddle-static
install: It needs a Python from 3.10 to 3.12 that uv can find or download.
environment:
  default: "3.3.1"  # paddle2onnx pins an older ONNX than most projects have
  python: ">=3.10,<3.13"
  packages: ["paddlepaddle=={version}", paddle2onnx==2.1.0, onnxruntime, packaging, setuptools,
             ml_dtypes!=0.7.0]
options:
  error_classes: false
  refusal_log: '\[ERROR\].*'
  unsupported_log: 'unsupported operators|(?:Unsupported|Only support) data type|data type of \w+ is not supported'
limits:
  - op: [max_unpool1d, max_unpool2d, max_unpool3d]
    reason: paddle2onnx exports no unpool
  - op: op_reshape
    reason: &legacy paddle2onnx exports neither the first `reshape` operator nor one that is in place
  - {op: op_reshape2, where: {inplace: true}, reason: *legacy}
  - where: {antialias: true, mode: [bilinear, bicubic]}
    reason: paddle2onnx exports no antialiasing
  - op: pixel_unshuffle
    reason: paddle2onnx exports no pixel_unshuffle
