about: >-
  OpenVINO on the CPU in float32, reading the ONNX models of `onnxruntime`. Area is OpenVINO's own
  AdaptiveAvgPool, with the channel axis moved for it. A user's model gets OpenVINO's own precision.
description: >-
  It has no gradients, and sends no telemetry. Operators and opsets are those of `onnxruntime`. A
  call is unsupported where OpenVINO says that its operator does not take the type.

  Options are properties of the CPU plugin. Single and graph cases get
  `INFERENCE_PRECISION_HINT=f32`. A whole model does not, so on a processor with bfloat16 it
  computes in that.

  It reads whole `.onnx` and `.pdmodel` models. It can name two groups of passes: `Snippets` and
  `LowPrecisionTransformations`.

  The ledger does not hold under ONEDNN_MAX_CPU_ISA=SSE41, where most resizes fail or return
  garbage.
install: pip install onnx openvino
environment:
  packages: ["openvino=={version}", onnx, ml_dtypes!=0.7.0]
proof: {op: interpolate, x: [1, 1, 2, 2], size: [4, 4]}
limits:
  - reason: OpenVINO has no complex type for an input
    where: {dtype: [complex64, complex128]}
  - reason: OpenVINO's GridSample takes 4-D inputs only
    op: grid_sample
    where: {rank: 5}
  - reason: OpenVINO's Pad has no mode that wraps
    op: pad
    where: {mode: circular}
  - reason: In ONNX a function has the type of its input, so none makes float32 of integers
    op: [reciprocal, sqrt, rsqrt, exp, log, log2, log10, sin, cos, tanh, erf]
    where: {dtype: [uint8, int8, int16, int32, int64]}
  - {reason: ONNX's Not takes only bool, op: logical_not, unless: {dtype: bool}}
  - reason: ONNX's ReduceSum takes no integer of 8 or 16 bits
    op: sum
    where: {dtype: [uint8, int8, int16], dtype_given: null}
options:
  fork: true
