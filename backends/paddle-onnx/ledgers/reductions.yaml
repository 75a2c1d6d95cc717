# What the export adds to the divergences of reductions, running sums and sorts.
# Measured with Paddle 3.2.2 and 3.3.1.
format: 1
latest: 3.3.1
known:
  # Wrong types, shapes and values
  - name: test-keeps-the-type
    op: [all, any]
    kind: dtype
    error: got *, should be bool
    versions: &both ">=3.2"
    reason: all and any of numbers give the input's type, not bool.
  - cause: scalar-as-vector
    op: [all, any, logsumexp, max, min, norm, prod]
    versions: *both
    reason: A reduction of all the elements has the shape [1], where Paddle's has none.
  - name: scalar-as-vector
    cases: ["any/empty[axis=null]"]
    kind: shape
    error: got [1], should be []
    versions: *both
    reason: any of no elements has the shape [1] too, and is true.
  - name: axis-tensor-ignored
    cases: [max/axis-as-tensor, min/axis-as-tensor, prod/axis-as-tensor, "argmax/axes[axis={tensor:1}]",
            "argmin/axes[axis={tensor:1}]"]
    kind: shape
    error: ["got [1], should be [3]", "got [], should be [3]", "got [3, 4, 5], should be [2, 4, 5]"]
    versions: *both
    reason: An axis that is a tensor is ignored. A reduction takes all the axes, and argmax and argmin axis 0.
  - name: norm-of-the-last-axis
    cases: [norm/flattened]
    kind: shape
    error: got [2, 3, 4*], should be [*]
    versions: *both
    reason: A norm of all the elements is taken along the last axis alone.
  - name: norm-by-powers
    outputs:
      "norm/orders[p=inf]": sha:3d67d0c73da11daf
      "norm/orders[p=-inf]": sha:3d67d0c73da11daf
      norm/count: sha:61bb8569fd84fac5
      norm/nan-after-the-extreme: sha:a42f776c65fd6dba
      "norm/order-not-in-float32[p=2.1]": sha:0fcaf79fac3f1376
    versions: *both
    reason: >-
      Every norm of a vector becomes sum(|x|^p)^(1/p), with p in float32. For an infinite p it is 1, and
      for p = 0 it is infinite.
  - cause: narrowed-to-32-bits
    op: [argmax, argmin, mean, prod]
    versions: *both
    reason: float64 and int64 are computed in 32 bits. The exporter casts around the operator.
  - name: narrowed-to-32-bits
    outputs:
      mean/widened: sha:badaf31e3ff44ad3
      prod/widened: sha:11b716ac25085d30
      "var/types[dtype=float64]": sha:7989bbc2561817b2
    versions: *both
    reason: A mean or a product that is widened to float64 is taken in float32. So is the mean inside a variance.
  - cause: product-through-float
    op: prod
    where: {dtype: [int32, int64]}
    versions: *both
    reason: A product of integers is wrong past 2^53, and saturates. ONNX Runtime takes it in float64.
  - name: mean-of-nothing
    outputs:
      mean/no-terms: sha:24e76ceeb26216c9
    versions: *both
    reason: A mean of no elements is 0, not NaN. ONNX leaves it undefined.

  # Valid calls that are refused
  - name: mean-of-all-axes
    op: [mean, var]
    kind: rejected
    error: "[ERROR][Paddle2ONNX] Can not get input 'axis(dim)' value."
    versions: *both
    reason: The exporter aborts on a mean or a variance of all the elements, and on axes that are a tensor.
  - name: scalar-refused
    op: [all, any, argmax, argmin, argsort, logsumexp, max, mean, min, prod, sort]
    where: {rank: 0}
    kind: rejected
    error: ["[ERROR][Paddle2ONNX] In arrange(), end must be greater than start.", "Fail: * [ShapeInferenceError] *axis*"]
    versions: *both
    reason: An input of rank 0 aborts the exporter, or gives a model that does not load. In ONNX it has no axis.
  - name: axis-tensor-unread
    cases: ["cumsum/axes[axis={tensor:1}]"]
    kind: rejected
    error: "Fail: * while running CumSum node. * is not in valid range *"
    versions: *both
    reason: If the axis of cumsum is a tensor, the model gets stray memory as its axis.
  - name: nan-value-unreadable
    op: var
    where: {empty: true}
    kind: rejected
    error: "[ERROR] Failed to convert PaddlePaddle model: [json.exception.out_of_range.403] key 'D' not found*"
    versions: *both
    reason: A model with a constant that is NaN can be saved as JSON, but not loaded. A variance of no elements has one.
