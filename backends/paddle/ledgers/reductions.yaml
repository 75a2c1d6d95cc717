# Where Paddle's CPU reductions, running sums and sorts depart from the definition.
format: 1
latest: 3.3.1
device: cpu
known:
  # Wrong values
  - cause: default-norm-spectral
    op: norm
    where: {axis_count: 2}
    versions: ">=3.2"
    reason: >-
      Over two axes, the default norm is the largest singular value, not the documented Frobenius norm.
      That of diag(3, 4) is 4, not 5.
  - cause: nan-forgets-the-extreme
    op: norm
    where: {axis_count: [0, 1]}
    versions: ">=2.6"
    reason: A NaN makes a norm of ±inf forget what came before it, so that of [5, NaN, 1] is 1.
  - cause: infinity-subtracted
    op: logsumexp
    versions: &all ">=2.6"
    reason: A row that is all -inf, or that holds inf, gives NaN. The kernel subtracts an infinite maximum.
  - cause: mean-through-float
    op: mean
    where: {dtype: [int32, int64]}
    versions: ">=3.1"
    reason: >-
      A mean of integers is wrong past 2^24.
      It is taken in float32, and near the largest integer it turns into the least.
  - cause: starts-from-finite
    op: [argmax, argmin]
    versions: *all
    reason: The lowest finite number does not beat -inf, nor the largest inf. The search starts from it.
  - cause: order-in-float32
    op: norm
    versions: *all
    reason: A float64 norm of an order such as 3 has seven right digits. Its p and 1/p are float32.
  - &scalar
    name: norm-of-a-scalar
    outputs: any
    op: norm
    where: {rank: 0, axis_count: 1}
    check: forward
    versions: ">=3.0"
    reason: Along an axis of an input of rank 0, a norm is 0 or stray memory, or kills the process.
  - {<<: *scalar, check: gradient}
  - name: norm-of-a-scalar
    op: norm
    where: {rank: 0, axis_count: 1}
    kind: crash
    error: [killed by SIGABRT, killed by SIGSEGV]
    versions: ">=3.0"
    reason: Along an axis of an input of rank 0, a norm is 0 or stray memory, or kills the process.
  - cause: scalar-as-vector
    op: [argmax, argmin]
    where: {rank: 0, keepdim: true}
    versions: *all
    reason: With keepdim and an axis, an input of rank 0 gives a result of rank 1.
  - cause: scalar-variance-zero
    op: var
    where: {rank: 0}
    versions: ">=3.1"
    reason: The biased variance of a NaN of rank 0 is 0. The front end returns a constant.

  # Wrong gradients
  - &never-written
    name: gradient-never-written
    outputs: any
    op: [max, min]
    where: {rank: 5, axis_count: [2, 3, 4]}
    check: gradient
    versions: ">=3.1"
    reason: Over several axes of an input of rank 5 or 6, but not all, the gradient of max and min is stray memory.
  - {<<: *never-written, where: {rank: 6, axis_count: [2, 3, 4, 5]}}
  - cause: gradient-divides-by-zero
    op: prod
    versions: *all
    reason: A factor of 0 gets the gradient NaN. The kernel divides the product by each factor.
  - cause: gradient-not-conjugated
    op: prod
    where: {dtype: [complex64, complex128]}
    versions: ">=3.0"
    reason: The gradient of a complex product lacks the conjugate, which that of multiply has.
  - cause: gradient-adds-epsilon
    op: norm
    versions: *all
    reason: >-
      The gradient of a small vector's norm is too small. The kernel adds 1e-12 to its divisor, so the
      3-norm of (3e-7, -4e-7) gets a sixth of it.

  # Valid calls that are refused
  - name: default-norm-spectral
    op: norm
    where: {axis_count: 2, empty: true}
    kind: rejected
    error: "ValueError: (InvalidArgument) Cannot perform reduction along an axis (*) that has a size of 0."
    versions: ">=3.2"
    reason: The default norm of an empty matrix is refused, since it has no largest singular value.
  - name: default-norm-spectral
    op: norm
    where: {axis_count: 2}
    kind: rejected
    error: "ValueError: (InvalidArgument) This -4-th argument has an illegal value*"
    versions: ">=3.2"
    reason: The default norm of a matrix that holds NaN is refused, since LAPACK does not decompose it.
  - name: scalar-variance-gradient
    op: var
    where: {rank: 0}
    check: gradient
    kind: rejected
    error: "ValueError: (InvalidArgument) The 0-th input does not appear in the backward graph. *"
    versions: ">=3.1"
    reason: The biased variance of an input of rank 0 has no gradient. The front end returns a constant.

  # Invalid calls that are not refused
  - name: place-in-an-empty-axis
    rule: axis-empty
    op: [argmax, argmin]
    versions: ">=3.1"
    reason: The place of an extreme in an empty axis is stray memory.
  - &k
    name: k-unchecked
    rule: k-range
    op: topk
    where: {empty: true}
    versions: ">=3.1"
    reason: A k above the length of the axis is accepted if the input is empty, or has rank 0.
  - {<<: *k, where: {rank: 0}, versions: *all}
  - name: argument-wraps
    rule: axis
    op: cumsum
    where: {axis: 4294967297}
    versions: *all
    reason: An axis or a k past 2^32 loses its high bits, so 2^32 + 1 counts as 1.
  - name: argument-wraps
    rule: k-range
    op: topk
    where: {k: 4294967297}
    versions: *all
    reason: An axis or a k past 2^32 loses its high bits, so 2^32 + 1 counts as 1.

  # Mended since
  - cause: matrix-as-vector
    op: norm
    versions: ">=2.6,<3"
    reason: >-
      Over two axes, a norm is that of the elements as one vector. Later releases give the norm of the
      matrix.
  - name: matrix-as-vector
    rule: order
    op: norm
    where: {axis_count: 2}
    versions: ">=2.6,<3"
    reason: For the same reason, an order that no matrix norm has is accepted.
  - name: nan-forgets-the-extreme
    outputs:
      "max/nan[axis=1]": "sha:bf0048380ca63ee2"
      "max/nan-in-vectors[axis=0]": "sha:d6d3e2d7b5d5af26"
      "max/nan-in-vectors[axis=1]": "sha:a25360141fe285d2"
      "min/not-finite": "sha:837ed169cd661f9d"
      "min/nan[axis=1]": "sha:8040d8df6b73fb9f"
      "min/nan-in-vectors[axis=0]": "sha:ec7a7050561a68ea"
    check: forward
    versions: ">=2.6,<3"
    reason: >-
      Beside a NaN, max and min can give a number that is not the extreme. The NaN makes the kernel
      forget what came before it, so the max of [5, NaN, 1] is 1.
  - name: nan-forgets-the-extreme
    outputs:
      "max/nan[axis=1]": "sha:21a3a98ca87641a0"
      "min/nan[axis=1]": "sha:3326380933d96c27"
    check: gradient
    versions: ">=2.6,<3"
    reason: The gradient then goes to that number.
  - name: variance-of-one-element
    cause: correction-ignored
    cases: [var/one-element]
    versions: ">=2.6,<3.1"
    reason: The unbiased variance of one element is 0, not NaN.
  - name: cumsum-keeps-integers
    op: cumsum
    where: {dtype: [int16, int32]}
    kind: dtype
    error: "got int*, should be int64"
    versions: ">=2.6,<3.2"
    reason: A running sum of int16 or int32 keeps that type. Later releases give int64.
  - name: argument-wraps
    rule: axis
    cases: [norm/axis-past-int32, sort/axis-past-int32]
    versions: ">=2.6,<3.3"
    reason: An axis past 2^32 loses its high bits, so 2^32 + 1 counts as 1.
  - name: argument-wraps
    rule: axis
    cases: [logsumexp/axis-past-int32]
    versions: ">=3.0,<3.3"
    reason: An axis past 2^32 loses its high bits, so 2^32 + 1 counts as 1.
  - name: norm-of-a-scalar
    op: norm
    where: {rank: 0}
    kind: rejected
    error: "ValueError: (InvalidArgument) Attr(axis) value should be in range *"
    versions: ">=2.6,<3"
    reason: An axis is refused for an input of rank 0.
  - name: empty-input-refused
    op: [mean, prod, max, min, var, logsumexp, argmax, argmin, topk]
    where: {empty: true}
    check: forward
    kind: rejected
    error: ["ValueError: (InvalidArgument) Tensor need be reduced must not empty.",
            "ValueError: (InvalidArgument) The dims of Input(X) should be greater than 0.",
            "ValueError: (InvalidArgument) Zero-size tensor to reduction operation minimum which has no identity.",
            "ValueError: (InvalidArgument) argmin/argmax input numel must > 0, *",
            "ValueError: (InvalidArgument) x has only 0 element, can not find * top values."]
    versions: ">=2.6,<3.1"
    reason: Reductions refuse an empty input.
  - name: empty-input-refused
    op: [any, all, norm]
    where: {empty: true}
    check: forward
    kind: rejected
    error: ["ValueError: (InvalidArgument) Tensor need be reduced must not empty.",
            "ValueError: (InvalidArgument) The dims of Input(X) should be greater than 0."]
    versions: ">=2.6,<3"
    reason: Reductions refuse an empty input.
  - name: empty-input-refused
    op: norm
    where: {empty: true, axis_count: 2}
    check: forward
    kind: rejected
    error: "ValueError: (InvalidArgument) Tensor need be reduced must not empty."
    versions: ">=3.0,<3.1"
    reason: The norm of an empty matrix is refused.
  - name: empty-gradient
    op: sort
    where: {empty: true}
    check: gradient
    kind: rejected
    error: "SystemError: (Fatal) Unable to fill empty grad inputs due to empty GradSlotMeta *"
    versions: ">=2.6,<3"
    reason: The gradient of a sort refuses an empty input.
