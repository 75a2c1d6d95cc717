# Where Paddle's CPU log_softmax, norms, losses and dropout depart from the definition.
format: 1
latest: 3.3.1
device: cpu
known:
  # Wrong values
  - cause: logits-clipped
    op: [log_softmax, cross_entropy]
    versions: &all ">=2.6"
    reason: >-
      The log_softmax of [0, -100] is [0, -64], and a cross entropy stops growing at 64. The kernels raise
      logits to 64 below the largest.
  - cause: nan-clipped
    op: cross_entropy
    versions: *all
    reason: A row that holds a NaN can get a finite loss. Where eight logits are clipped at once, a NaN is clipped too.
  - cause: infinity-as-1e20
    op: cross_entropy
    where: {use_softmax: false}
    versions: *all
    reason: The loss of a probability of 0 is 1e20, not infinity.
  - cause: smoothing-forgets-ignore-index
    op: cross_entropy
    where: {smoothed: true}
    versions: *all
    reason: With label_smoothing, the samples of ignore_index still add to the loss.
  - cause: mean-over-classes
    op: cross_entropy
    where: {smoothed: true, reduction: mean}
    versions: ">=3.0"
    reason: >-
      With label_smoothing and an ignore_index of 0 or more, the mean is too small by the number of classes.
      The front end counts the elements of the smoothed labels.
  - cause: classes-taken-last
    op: cross_entropy
    where: {classes_last: false}
    versions: *all
    reason: Labels are smoothed, and soft ones are weighed, along the last axis whatever axis says.
  - cause: smoothing-keeps-axis
    op: cross_entropy
    where: {smoothed: true, reduction: "none"}
    versions: *all
    reason: With label_smoothing, the losses of N hard labels have the shape (N, 1), not the labels' own.
  - cause: smoothing-in-float32
    op: cross_entropy
    where: {smoothed: true, dtype: float64}
    versions: *all
    reason: A smoothed float64 loss has about eight right digits. Its labels are smoothed in float32.
  - cause: variance-from-squares
    op: group_norm
    versions: ">=3.0"
    reason: A group norm of values around 400 has three right digits. Its variance is E[x²] - E[x]².
  - cause: single-value-copied
    op: batch_norm
    versions: *all
    reason: With one value for each channel, a batch norm in training returns x, and not the bias.
  - cause: float32-constants
    op: [batch_norm, instance_norm, dropout]
    where: {dtype: float64}
    versions: *all
    reason: A float64 norm or dropout has as few as eight right digits. Epsilon, momentum and p are float32.

  # Wrong gradients
  - cause: slope-at-zero
    op: binary_cross_entropy_with_logits
    where: {has_pos_weight: false}
    versions: ">=3.0"
    reason: >-
      A logit of exactly 0 gets a gradient that is too small by 1. With the label 0 it is -0.5, and has the
      wrong sign.
  - cause: slope-nan-at-minus-infinity
    op: binary_cross_entropy_with_logits
    where: {has_pos_weight: true}
    versions: ">=3.0"
    reason: With a pos_weight, a logit of -inf gets the gradient NaN. Without one, it gets the limit.
  - cause: gradient-omits-mean
    op: group_norm
    where: {has_weight: false}
    versions: ">=3.0"
    reason: A group norm without a weight gives x a wrong gradient. The part that passes through the mean is left out.
  - cause: gradient-from-output
    op: group_norm
    versions: ">=3.0"
    reason: >-
      A group norm's weight of 0 gets no gradient, and a small one gets a coarse one, as x does. The kernel
      divides its output by the weight to recover the normalised input.
  - cause: gradient-of-inference
    op: batch_norm
    where: {training: false, use_global_stats: false}
    versions: *all
    reason: >-
      Outside training, a batch norm that is told to use the batch's statistics gets the gradient of the
      running ones.

  # Invalid calls that are not refused
  - name: instance-norm-ignores-layout
    rule: data-format
    op: instance_norm
    versions: *all
    reason: An instance norm accepts NHWC, which it does not have, and treats the data as NCHW.
  - name: label-cut-to-32-bits
    rule: index
    op: cross_entropy
    cases: ["cross_entropy/no-such-class[label={values:[1,4294967297,1,1]}]"]
    versions: *all
    reason: The label 2^32 + 1 is taken as the class 1.

  # Valid calls that are refused
  - name: affine-gradients-need-both
    op: [batch_norm, instance_norm]
    check: gradient
    kind: rejected
    error: "RuntimeError: paddle.grad returns None"
    versions: *all
    reason: The weight of a batch or instance norm gets no gradient unless the bias gets one too, and the other way round.
  - name: instance-norm-of-a-fixed-input
    op: instance_norm
    where: {first_input_fixed: true}
    check: gradient
    kind: rejected
    error: "ValueError: (InvalidArgument) The X@GRAD in InstanceNormGradInferMeta can't be nullptr."
    versions: *all
    reason: The weight and bias of an instance norm get no gradient unless x gets one.
  - name: dropout-of-a-vector
    op: dropout
    where: {rank: [0, 1], mode: downscale_in_infer, training: false}
    kind: rejected
    error: "ValueError: (InvalidArgument) Input dimension number(num_col_dims) must be between *"
    versions: *all
    reason: In inference, downscale_in_infer refuses an input of rank 0 or 1.
  - name: smoothing-forgets-ignore-index
    op: cross_entropy
    where: {smoothed: true}
    kind: rejected
    error: "ValueError: (InvalidArgument) Illegal index value, Input(input) value should be *"
    versions: *all
    reason: With label_smoothing, an ignored label that is no class, such as -100, is refused.
  - name: classes-taken-last
    op: cross_entropy
    where: {classes_last: false}
    kind: rejected
    error: ["ValueError: (InvalidArgument) If Attr(soft_label) == true,  the axis dimension of Input(X) and Input(Label) should be equal.",
            "ValueError: (InvalidArgument) Input(Logits) and Input(Label) should in same shape in dimensions except axis.",
            "ValueError: (InvalidArgument) In operator matmul, the * dimension of Input(X) must be equal to *"]
    versions: *all
    reason: Smoothing, and a weight beside soft labels, are refused where the last axis is not as long as that of the classes.
  - name: hard-labels-as-floats
    op: cross_entropy
    where: {soft_label: false, has_weight: true, label_dtype: &floats [float16, bfloat16, float32, float64]}
    kind: rejected
    error: "ValueError: (InvalidArgument) Index holds the wrong type, *"
    versions: *all
    reason: Hard labels of a floating-point type, which the documentation allows, are refused beside a weight.
  - name: hard-labels-as-floats
    op: cross_entropy
    where: {soft_label: false, label_dtype: *floats}
    check: gradient
    kind: rejected
    error: 'OSError: function "CrossEntropyWithSoftmaxGradCPUKernel" is not implemented for data type *'
    versions: *all
    reason: Hard labels of a floating-point type, which the documentation allows, give no gradient.
  - name: smoothed-column-taken-as-soft
    op: cross_entropy
    where: {soft_label: false, smoothed: true, label_dtype: *floats}
    kind: rejected
    error: "ValueError: (InvalidArgument) If Attr(soft_label) == true,  the axis dimension of Input(X) and Input(Label) should be equal."
    versions: *all
    reason: With label_smoothing, hard labels of the shape (N, 1) are taken for soft ones, and refused.
  - name: ignore-index-of-32-bits
    op: cross_entropy
    kind: rejected
    error: "IndexError: (OutOfRange) Integer value * exceeds int32 range *"
    versions: ">=3.3"
    reason: An ignore_index past 32 bits is refused. The documentation says that it is an int64.

  # Mended since
  - cause: pos-weight-on-log-alone
    op: binary_cross_entropy_with_logits
    versions: ">=2.6,<3"
    reason: >-
      With a pos_weight, the loss is wrong. That of the logit -100 and the label 1 is 100, whatever the
      weight.
  - cause: pos-weight-on-sigmoid-alone
    op: binary_cross_entropy_with_logits
    versions: ">=2.6,<3"
    reason: With a pos_weight, the gradient is wrong, and is not that of the loss either.
  - cause: float32-constants
    op: group_norm
    where: {dtype: float64}
    versions: ">=3.0,<3.3"
    reason: A float64 group norm has about twelve right digits. Its epsilon is a float32.
  - name: ignore-index-of-32-bits
    cause: argument-in-int32
    op: cross_entropy
    versions: ">=2.6,<3.3"
    reason: An ignore_index past 2^32 loses its high bits, so 2^32 + 1 ignores the class 1.
  - name: argument-wraps
    rule: axis
    op: log_softmax
    where: {axis: 4294967297}
    versions: ">=2.6,<3.3"
    reason: An axis past 2^32 loses its high bits, so 2^32 + 1 counts as 1.
  - name: argument-wraps
    rule: groups
    op: group_norm
    where: {num_groups: 4294967298}
    versions: ">=3.0,<3.3"
    reason: A number of groups past 2^32 loses its high bits, so 2^32 + 2 counts as 2.
  - name: statistics-unchecked
    rule: shapes
    cases: ["batch_norm/other-lengths[running_mean=[4]]", "batch_norm/other-lengths[running_var=[4]]"]
    versions: ">=2.6,<3.3"
    reason: Running statistics of another length than the channels are accepted.
  - name: classes-taken-last
    op: cross_entropy
    where: {classes_last: false, soft_label: true}
    kind: rejected
    error: "ValueError: (InvalidArgument) Input(X) has error dim.*X'dims[*] must be equal to *"
    versions: ">=2.6,<3.3"
    reason: >-
      A weight beside soft labels is refused where the last axis is not as long as that of the classes.
  - name: group-norm-of-a-fixed-input
    op: group_norm
    where: {first_input_fixed: true}
    check: gradient
    kind: rejected
    error: "ValueError: (InvalidArgument) Required tensor shall not be nullptr, but received nullptr."
    versions: ">=3.0,<3.1"
    reason: The weight and bias of a group norm get no gradient unless x gets one.
  - name: empty-input-refused
    op: [batch_norm, instance_norm, cross_entropy]
    where: {empty: true}
    check: forward
    kind: rejected
    error: ["ValueError: (InvalidArgument) Each dimension of input tensor is expected to be -1 or a positive number, *",
            "RuntimeError: (PreconditionNotMet) The Input variable X has not been initialized. *",
            "ValueError: (InvalidArgument) The size of axis should be larger than 0, *"]
    versions: ">=2.6,<3.1"
    reason: Norms and cross entropy refuse an empty batch.
  - name: empty-input-refused
    op: [binary_cross_entropy, binary_cross_entropy_with_logits]
    where: {empty: true}
    check: forward
    kind: rejected
    error: "ValueError: (InvalidArgument) Tensor need be reduced must not empty."
    versions: ">=2.6,<3"
    reason: The losses of no samples cannot be summed.
