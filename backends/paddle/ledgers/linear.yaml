# Where Paddle's CPU products, convolutions and attention depart from the definition.
format: 1
latest: 3.3.1
device: cpu
known:
  # Wrong values
  - cause: same-drops-dilation
    op: [conv1d, conv3d, conv2d_transpose]
    where: {padding: SAME}
    versions: &all ">=2.6"
    reason: With SAME padding, a convolution ignores its dilation.
  - name: sum-of-no-terms
    outputs: any
    op: bmm
    where: {terms: 0}
    check: forward
    versions: *all
    reason: A batched product of no terms is stray memory, not zeros.
  - cause: logits-clipped
    op: &attention scaled_dot_product_attention
    versions: *all
    reason: >-
      A hidden key keeps a weight of 1.6e-28, so a large value behind a mask shows. The softmax raises
      logits to 64 below the largest.
  - cause: nan-clipped
    op: *attention
    versions: *all
    reason: >-
      A query whose keys are all hidden gets the mean of their values, if their number is a multiple of
      eight. A key that holds NaN can be ignored.
  - cause: causal-mask-finite
    op: *attention
    where: {is_causal: true}
    versions: ">=3.3"
    reason: Causal attention reads a later key whose logit is 10,000 above the rest. The mask only adds -10,000.
  - cause: zero-scale-ignored
    op: *attention
    versions: ">=3.3"
    reason: A scale of 0 is taken for the default one.

  # Invalid calls that are not refused
  - name: kernel-past-the-padding
    rule: output-empty
    op: [conv1d, conv3d]
    kind: [accepted, crash]
    versions: *all
    reason: >-
      A kernel longer than the padded input is accepted, or crashes. The result has one window, none, or
      a negative length.
  - name: kernel-past-the-padding
    op: [conv1d, conv2d, conv3d, conv2d_transpose]
    where: {empty_plane: true}
    check: forward
    kind: crash
    error: [killed by SIGSEGV, killed by SIGABRT]
    versions: ">=3.1"
    reason: An empty plane also gets a result of a negative length, and reading that kills the process.
  - name: padding-crops-everything
    rule: output-empty
    op: conv2d_transpose
    kind: [accepted, crash]
    versions: *all
    reason: >-
      A transposed convolution whose padding crops the whole result is accepted, or crashes. The result is
      empty, or has a negative length.
  - name: output-label-twice
    rule: output-labels
    op: einsum
    versions: *all
    reason: An equation with a label twice in its result is accepted. The documentation calls it invalid.

  # Valid calls that are refused
  - name: stride-past-32-bits
    op: conv1d
    kind: rejected
    error: "IndexError: (OutOfRange) Integer value * exceeds int32 range *"
    versions: ">=3.3"
    reason: A stride of 2^31 or more is refused. The documentation sets no limit.
  - name: output-padding-past-the-stride
    op: conv2d_transpose
    kind: rejected
    error: "ValueError: (InvalidArgument) Output_* and padding(*) are inconsistent."
    versions: *all
    reason: >-
      An output_padding that is below the dilation but not below the stride is refused. The check of the
      arguments allows it, and the kernel does not.
  - name: same-drops-dilation
    op: conv2d_transpose
    where: {padding: SAME}
    kind: rejected
    error: "ValueError: (InvalidArgument) output_padding of Op(ConvTransposeOp) should be less than either *"
    versions: *all
    reason: With SAME padding, an output_padding that only the dilation allows is refused. The dilation is ignored.
  - name: diagonal-in-a-product
    op: einsum
    where: {has_diagonal: true}
    kind: rejected
    error: "ValueError: (InvalidArgument) The reduce dim index * should be in the range *"
    versions: *all
    reason: Some equations that repeat a label in an operand are refused, as `iij,kjk->ik` is.
  - name: ellipsis-of-three-operands
    op: einsum
    where: {has_ellipsis: true, operands_count: [3, 4]}
    kind: rejected
    error: "AssertionError: length of shape and length of label must be the same, *"
    versions: ">=3.0"
    reason: With three operands or more, ellipses that stand for different numbers of axes are refused.
  - name: broadcast-label-gradient
    op: einsum
    where: {broadcast: true}
    check: gradient
    kind: rejected
    error: "RuntimeError: (PreconditionNotMet) Tensor's dimension is out of bound.*"
    versions: ">=3.2"
    reason: There is no gradient where a summed label has length 1 in one operand and is broadcast.

  # Mended since
  - name: dropout-in-inference
    outputs: {scaled_dot_product_attention/not-training: any}
    versions: ">=2.6,<3.3"
    reason: >-
      Attention drops weights at random in inference too. Without a mask, the front end does not pass
      training on.
  - name: sum-of-no-terms
    outputs: {linear/no-terms: any}
    versions: ">=3.0,<3.1"
    reason: A product of no terms is stray memory, not zeros.
  - name: broadcast-label-gradient
    outputs: {einsum/summed-label-broadcasts: any}
    check: gradient
    versions: ">=3.0,<3.1"
    reason: >-
      Where a summed label has length 1 in one operand and is broadcast, the gradient is stray memory.
  - name: batch-not-broadcast
    op: *attention
    where: {empty: true}
    kind: shape
    error: "got *, should be *"
    versions: ">=3.0,<3.1"
    reason: Attention of an empty query has a result of rank 8.
  - name: stride-past-32-bits
    cases: [conv1d/stride-past-32-bits]
    kind: shape
    error: "got [1, 2, 3], should be [1, 2, 1]"
    versions: ">=2.6,<3.3"
    reason: A stride past 2^32 loses its high bits, so 2^32 + 1 counts as 1.
  - name: argument-wraps
    rule: output-padding
    op: conv2d_transpose
    where: {output_padding: 4294967297}
    versions: ">=2.6,<3.3"
    reason: An output_padding past 2^32 loses its high bits, and is accepted.
  - name: causal-needs-a-gpu
    op: *attention
    where: {is_causal: true}
    kind: rejected
    error: "RuntimeError: NotImplementedError: (Unimplemented) Softmax mask fuse op only supports GPU now."
    versions: ">=2.6,<3.3"
    reason: Causal attention is refused on the CPU. It needs a fused softmax that only a GPU has.
  - name: shared-heads-refused
    op: *attention
    kind: rejected
    error: "ValueError: (InvalidArgument) Input(X) and Input(Y) has error dim. X_broadcast's shape[1] must be equal to *"
    versions: ">=2.6,<3.3"
    reason: Keys with fewer heads than the query's are refused, unless they have one.
  - name: bool-mask-refused
    op: *attention
    where: {has_attn_mask: true}
    kind: rejected
    error: "TypeError: (InvalidType) Type promotion only support calculations between floating-point numbers *"
    versions: ">=3.0,<3.1"
    reason: A bool mask is refused. It is added to the logits.
  - name: attention-needs-a-batch
    op: *attention
    where: {rank: 3}
    kind: rejected
    error: "IndexError: list index out of range"
    versions: ">=3.0,<3.1"
    reason: Attention without a batch axis is refused.
  - name: label-not-broadcast
    op: einsum
    where: {broadcast: true}
    kind: rejected
    error: "ValueError: (InvalidArgument) Same label have different shapes for label: *"
    versions: ">=2.6,<3"
    reason: A label of length 1 is not broadcast.
  - name: ellipsis-of-three-operands
    op: einsum
    where: {has_ellipsis: true, operands_count: [3, 4]}
    kind: rejected
    error: "ValueError: Einstein sum subscript * does not contain the correct number of indices for operand *"
    versions: ">=2.6,<3"
    reason: With three operands or more, ellipses that stand for different numbers of axes are refused.
  - name: moved-ellipsis-gradient
    op: einsum
    where: {has_ellipsis: true}
    check: gradient
    kind: rejected
    error: "ValueError: (InvalidArgument) Input dimension size should be equal to *"
    versions: ">=2.6,<3"
    reason: There is no gradient where an ellipsis moves to the front, as in `i...,j`.
  - name: empty-input-refused
    op: [conv1d, conv3d]
    where: {empty: true}
    check: forward
    kind: rejected
    error: "ValueError: (InvalidArgument) The size of Op(Conv) inputs should not be 0."
    versions: ">=2.6,<3.1"
    reason: A convolution refuses an empty batch.
  - name: empty-input-refused
    op: [linear, einsum, conv2d_transpose, scaled_dot_product_attention]
    where: {empty: true}
    check: forward
    kind: rejected
    error: ["ValueError: (InvalidArgument) The Input(*) dims size must not be equal 0, *",
            "RuntimeError: (PreconditionNotMet) The meta data must be valid when call the mutable data function."]
    versions: ">=2.6,<3"
    reason: Products, attention and a transposed convolution refuse an empty input.
  - name: empty-gradient
    op: bmm
    where: {empty: true}
    check: gradient
    kind: rejected
    error: ["ValueError: (InvalidArgument) Pointer * should not be null.",
            "RuntimeError: (PreconditionNotMet) Tensor's dimension is out of bound.*"]
    versions: ">=2.6,<3.1"
    reason: The gradient of a batched product refuses an empty input.
  - name: empty-gradient
    op: linear
    where: {empty: true}
    check: gradient
    kind: rejected
    error: "ValueError: (InvalidArgument) The *-th input does not appear in the backward graph. *"
    versions: ">=3.0,<3.1"
    reason: A linear layer without outputs gets no gradient.
  - name: empty-gradient
    op: einsum
    where: {empty: true}
    check: gradient
    kind: crash
    error: "killed by SIGFPE"
    versions: ">=3.0,<3.1"
    reason: The gradient of an einsum of an empty input kills the process.
