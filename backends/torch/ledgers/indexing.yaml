# Where PyTorch's CPU indexing departs from the definition.
format: 1
latest: 2.13.0
known:
  - cause: padding-row-read
    op: embedding
    versions: &v 2.13.0
    reason: The padding id gives the weight's own row, not zeros. PyTorch only keeps that row from training.
  - cause: losers-get-gradient
    op: [scatter, put_along_axis]
    versions: *v
    reason: A value that another one overwrites still gets the gradient of their place. PyTorch warns of it.
  - cause: excluded-self-ties
    op: put_along_axis
    where: {reduce: [amin, amax], include_self: false}
    versions: *v
    reason: Without include_self, an extreme that equals the element it replaces gets half of its gradient.
  - cause: half-accumulation
    op: embedding
    where: {dtype: [float16, bfloat16]}
    check: gradient
    versions: *v
    reason: The gradient of a repeated id is summed in half precision. In float16, 3,000 ones give 2,048.
  - name: index-taken-modulo
    rule: index
    op: take_along_axis
    where: {broadcast: true}
    versions: *v
    reason: take_along_dim accepts an index out of range.
  - name: complex-embedding-gradient
    op: embedding
    where: {dtype: [complex64, complex128]}
    check: gradient
    kind: rejected
    error: "RuntimeError: embedding does not support automatic differentiation for outputs with complex dtype."
    versions: *v
    reason: A complex embedding has no gradient.
