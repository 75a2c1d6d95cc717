about: >-
  ONNX Runtime on the CPU, with a small ONNX model for each call. The channel axis is moved, except
  for 4-D nearest and bilinear. Unpooling's indices are counted through the whole tensor.
description: >-
  A call is one node, or a few where ONNX has none for the operator. A tensor argument is an input
  of the model, unless it is `const`. It has no gradients, and lacks `expm1`, `log1p`, `diag`,
  `linspace` and the binary cross-entropies.

  Each call is translated as a model converter would. A scale is passed as a scale where the runtime
  takes one, so that its own rule for the size is tested. `inplace`, `XShape` and invalid calls that
  only Paddle's front end can express have no counterpart.

  The opset is 22. It is 19 for resizing, unpooling, reshaping, `pad` and `roi_align`, and 23 for
  `rms_norm` and attention. `pixel_unshuffle` uses 28 where the release has it. A graph case gets
  the first from 19 to 23 that has all its nodes. It is unsupported if a node needs a constant where
  the graph computes a tensor.

  A case's `saved_as` may ask for another opset. A single call keeps its usual one if that is below
  11 or newer than the runtime, lacks the node or the type, or gives the node another meaning. The
  facts `opset as saved` and `opset other` count both.

  An option is an attribute of `SessionOptions` (`graph_optimization_level=ORT_DISABLE_ALL`), a
  session config entry (`session.disable_prepacking=1`), `providers` or `disabled_optimizers`. The
  last two are lists with commas, and the first provider must start. Keys that start with `ep.` are
  not checked.

  It reads whole `.onnx` models. It can name each transformer that the runtime logs, and the rewrite
  rules of 1.22 to 1.32, such as `Pad_Fusion`. Any other rule is named by its transformer.
adapter: onnxruntime_adapter.py
install: pip install onnx onnxruntime
environment:
  packages: ["onnxruntime=={version}", onnx, ml_dtypes!=0.7.0]
proof: {op: interpolate, x: [1, 1, 2, 2], size: [4, 4]}
limits:
  - reason: &scalar In ONNX an input of rank 0 has no axis
    op: softmax
    where: {rank: 0}
  - {reason: *scalar, op: sum, where: {rank: 0, axis: [0, -1]}}
options:
  fork: true
