about: >-
  ONNX Runtime on the CPU, with a small ONNX model for each call. The model moves the channel axis
  where there is no channels-last kernel, and unpools one plane at a time.
adapter: onnxruntime_adapter.py
install: pip install onnx onnxruntime
environment:
  packages: ["onnxruntime=={version}", onnx, ml_dtypes]
proof: {op: interpolate, x: [1, 1, 2, 2], size: [4, 4]}
options:
  fork: true
