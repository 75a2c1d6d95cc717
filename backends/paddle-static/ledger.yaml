# What a graph adds to the divergences of eager mode. Measured on 3.3.1, and on 3.2.2 through the
# backends that extend this one.
format: 1
latest: 3.3.1
device: cpu
known:
  # Wrong declared shapes
  - &declared
    name: declares-the-attribute
    cause: shape-input-ignored
    kind: declared-shape
    versions: ">=3.2"
    reason: >-
      The declared shape comes from the attributes, though a tensor overrides them. With OutSize
      (5, 6) and out_h = out_w = 2, the program declares (2, 2) and returns (5, 6).
  - {<<: *declared, cause: shape-tensor-ignored}
  - {<<: *declared, cause: size-tensor-ignored}
  - {<<: *declared, cause: out-size-ignored}
  - {<<: *declared, cause: scale-tensor-ignored, where: {size_from: SizeTensor}}
  - {<<: *declared, cause: scale-attribute-ignored, where: {size_from: [SizeTensor, OutSize]}}
  - name: declares-the-attribute
    check: gradient
    op: [op_nearest_interp, op_linear_interp, op_bilinear_interp, op_bicubic_interp,
         op_trilinear_interp]
    where: {size_from: [SizeTensor, OutSize]}
    kind: rejected
    error: "ValueError: The shape of grad_output[0] * should be the same as the shape of output[0] *"
    versions: ">=3.2"
    reason: &upstream The declared shape is wrong, so an upstream gradient of the right shape is refused.
  - name: declares-the-attribute
    check: gradient
    where: {shape_from: [ShapeTensor, Shape]}
    kind: rejected
    error: "ValueError: The shapes of target and grad are different: *"
    versions: ">=3.2"
    reason: *upstream
  - cause: size-in-float32
    kind: declared-shape
    versions: ">=3.3"
    reason: A scale can declare another length than it returns. 100 x 0.29 declares 29 and gives 28.

  - cause: gradient-keeps-shape
    op: op_reshape2
    where: {inplace: true}
    versions: ">=3.2"
    reason: In place, `reshape2` returns its gradient in the new shape.

  # Valid calls that are refused
  - &scales
    name: tensor-scales
    op: interpolate
    where: {scale_as: tensor, recompute_scale_factor: true}
    kind: rejected
    error: "TypeError: Attr(scale)'s type should be float, int, list, tuple, or Tensor."
    versions: ">=3.2"
    reason: >-
      A graph refuses most scales that come as tensors. It takes one float32 tensor that is not
      recomputed, and no 0-d one on a 5-D input.
  - <<: *scales
    where: {scale_as: tensors}
    error: ["TypeError: bool(Tensor) is not supported in static graph mode. *",
            "TypeError: float(Tensor) is not supported in static graph mode. *"]
  - <<: *scales
    where: {scale_as: tensor}
    error: "ValueError: The type of data we are trying to retrieve (float32) does not match the type of data *"
  - <<: *scales
    where: {scale_as: tensor, rank: 5}
    error: "ValueError: (InvalidArgument) Scale's shape must be 3 or 1, but got shape = 0 ."
  - &area
    name: area-tensor-size
    op: interpolate
    where: {mode: area, size_as: tensor}
    kind: rejected
    error: "TypeError: object of type 'paddle.base.libpaddle.pir.Value' has no len()"
    versions: ">=3.2"
    reason: Area refuses a size that is a tensor, or that mixes tensors and numbers.
  - <<: *area
    where: {mode: area, size_as: tensors}
    error: ["ValueError: (InvalidArgument) The shape of input[0] and input[1] is expected to be equal.*",
            "TypeError: (InvalidType) pool3d(): argument (position 2) must be list of int, *"]
  - name: recompute-ignores-layout
    op: interpolate
    where: {recompute_scale_factor: true, channels_last: true}
    kind: rejected
    error: "ValueError: out_* in Attr(out_shape) of Op(interpolate) should be greater than 0."
    versions: ">=3.2"
    reason: NHWC with a recomputed scale is refused when the scaled channel count is 0.
  - name: unpool-tensor-size
    op: max_unpool2d
    kind: rejected
    error: "ValueError: (InvalidArgument) The shape of input[0] and input[1] is expected to be equal.*"
    versions: ">=3.2"
    reason: Unpooling refuses an output_size that mixes tensors and numbers.
  - name: bfloat16-area
    where: {mode: area, dtype: bfloat16}
    kind: rejected
    error: "RuntimeError: std::exception"
    versions: ">=3.2"
    reason: bfloat16 area goes to oneDNN, which throws on a CPU without AVX-512.
  - name: empty-input-size-unread
    op: &resizes [interpolate, op_nearest_interp, op_linear_interp, op_bilinear_interp,
                  op_bicubic_interp, op_trilinear_interp]
    where: {empty: true}
    kind: [rejected, unrepeatable]
    error: ["ValueError: negative dimensions are not allowed", the same call again gave other bits]
    versions: ">=3.2"
    reason: >-
      An empty batch loses a size that comes as a tensor. Its lengths are -1, or the result is a
      scalar of stray memory.
