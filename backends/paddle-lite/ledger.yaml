# Where Paddle-Lite's x86 and host kernels, and the legacy programs that Paddle 3.3.1 writes for
# them, depart from the definition.
format: 1
latest: 2.13rc0
known:
  # Wrong shapes and values
  - cause: layout-ignored
    op: &resizes [interpolate, op_nearest_interp, op_linear_interp, op_bilinear_interp,
                  op_bicubic_interp, op_trilinear_interp]
    versions: &v 2.13rc0
    reason: NHWC is resized as if it were NCHW. The kernels do not read data_layout.
  - cause: ratio-from-sizes
    where: {mode: bilinear}
    versions: *v
    reason: &ratio Bilinear takes its ratio from the sizes and ignores the scale.
  - {cause: ratio-from-sizes, op: op_bilinear_interp, versions: *v, reason: *ratio}
  - cause: first-scale-for-all
    where: {mode: bilinear, scale_as: tensor}
    versions: *v
    reason: &first Bilinear reads only the first element of Scale.
  - {cause: first-scale-for-all, op: op_bilinear_interp, where: {size_from: Scale}, versions: *v,
     reason: *first}
  - cause: scale-tensor-ignored
    op: op_bilinear_interp
    where: {size_sources: Scale+scale}
    versions: *v
    reason: In bilinear, the `scale` attribute wins over Scale.
  - cause: unit-size-ratio-zero
    versions: *v
    reason: Output length 1 samples the start, not the centre.
  - cause: size-in-float32
    versions: *v
    reason: A scale can give another length. Its product is taken in float32.
  - cause: overridden-scale-sets-ratio
    op: op_nearest_interp
    versions: *v
    reason: In nearest, an overridden scale still sets the ratio.
  - cause: runs-past-the-end
    op: op_nearest_interp
    where: {overruns: true}
    kind: [values, crash]  # so that each such case gets a worker to itself
    versions: *v
    reason: With such a ratio, nearest reads out of bounds.
  - &antialias
    name: antialias-dropped
    cause: antialias-ignored
    where: {antialias: true}
    versions: *v
    reason: antialias is dropped without a word. Paddle's legacy programs have no such operator.
  - {<<: *antialias, cause: aligned-corners, where: {antialias: true, align_corners: true}}
  - {<<: *antialias, cause: asymmetric-coordinates, where: {antialias: true, align_mode: 1}}

  # Invalid calls that are not refused
  - &unchecked
    op: *resizes
    name: sizes-unchecked
    rule: output-empty
    versions: *v
    reason: Sizes and scales are not checked. A length of 0 gives an empty output.
  - {<<: *unchecked, rule: scale-positive}
  - {<<: *unchecked, rule: size-positive}
  - {<<: *unchecked, rule: no-size}
  - {<<: *unchecked, rule: scale-length, where: {size_from: scale}}
  - &area
    name: area-unchecked
    rule: data-format
    where: {mode: area}
    versions: *v
    reason: Area takes invalid arguments. Paddle's front end returns before most of its checks.
  - {<<: *area, rule: size-and-scale}
  - {<<: *area, rule: recompute-with-size}
  - {<<: *area, rule: input-empty}

  # Valid calls that Lite refuses
  - name: wide-tensor-arguments
    where:
      scale_factor:
        - {tensor: 0.7, dtype: float64}
        - {tensor: [1.3, 0.7], dtype: float64}
        - {tensor: [0.9, 1.3], dtype: float64}
    kind: [rejected, crash]
    error: ["ValueError: negative dimensions are not allowed", "Check failed: p: Error occurred in *alloc*",
            killed by SIGABRT, killed by SIGSEGV]
    versions: *v
    reason: A float64 scale is read as float32. The size is nonsense, and the heap may be corrupted.
  - name: wide-tensor-arguments
    op: reshape
    where: {shape_as: [tensor, tensors]}
    kind: rejected
    error: "Check failed: (capacity == input_size): * Invalid shape is given."
    versions: *v
    reason: An int64 shape is read as int32.
  - name: several-shape-tensors
    op: reshape
    where: {shape_as: tensors}
    kind: rejected
    error: "Check failed: (unk_dim_idx == -1): * Only one input dimension of Attr(shape) can be unknown."
    versions: *v
    reason: A shape with several unknown lengths is refused, though tensors give them.
  - name: zero-copies-when-empty
    op: reshape
    where: {empty: true}
    kind: rejected
    error: ["Check failed: (capacity == input_size): *", "Check failed: (i < input_dims.size()): *"]
    versions: *v
    reason: A 0 in the shape of an empty input copies a length.
  - name: empty-inferred
    op: reshape
    where: {empty: true}
    kind: rejected
    error: "ValueError: negative dimensions are not allowed"
    versions: *v
    reason: On an empty input, -1 stays in the shape.
  - name: scalar-result
    cases: [reshape/one-element]
    kind: rejected
    error: Input shape error
    versions: *v
    reason: reshape refuses the empty shape of a scalar.
  - name: area-tensor-size
    where: {mode: area, size_as: tensors}
    kind: rejected
    error: Unknown attribute type for attr ksize
    versions: *v
    reason: Area refuses a size that holds tensors.
  - name: empty-area
    where: {mode: area, empty: true}
    kind: rejected
    error: "Check failed: size:"
    versions: *v
    reason: Area refuses an empty batch.

  # Valid calls that Paddle cannot write as a legacy program
  - &legacy
    name: no-legacy-program
    where: {mode: area, rank: 3}
    kind: rejected
    error: ["TypeError: The type of 'pool_size' in adaptive_pool1d must be *",
            "NotSupportedTensorArgumentError: `pool_size` required numerical type with *"]
    versions: *v
    reason: >-
      Paddle cannot write the call as a legacy program. That goes for 1-D area, an area size that
      is a tensor, most scales that are tensors, and a reshape from rank 9.
  - {<<: *legacy, where: {mode: area, size_as: tensor}, error: "TypeError: object of type 'Variable' has no len()"}
  - <<: *legacy
    where: {scale_as: tensor, recompute_scale_factor: true}
    error: "TypeError: Attr(scale)'s type should be float, int, list, tuple, or Tensor."
  - <<: *legacy
    where: {scale_as: tensors}
    error: ["ValueError: Attr(scale) should be greater than zero.",
            "TypeError: float(Variable) is not supported in static graph mode. *"]
  - <<: *legacy
    where: {op: reshape, rank: 9}
    error: "RuntimeError: Unimplemented error. Invalid dimension to be accessed. *"
  - <<: *legacy
    where: {empty: true, shape_from: [ShapeTensor, Shape]}
    error: "ValueError: (InvalidArgument) The index of 0 in `shape` must be less than *"
