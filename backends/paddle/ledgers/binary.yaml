# Where Paddle's CPU arithmetic of two inputs, comparisons and masks depart from the definition.
format: 1
latest: 3.3.1
device: cpu
known:
  # Wrong values
  - cause: equal-within-tolerance
    op: [equal, not_equal]
    where: {dtype: [bfloat16, float32, float64, complex64, complex128]}
    versions: &all ">=2.6"
    reason: Different numbers are equal, such as 1e-20 and 0. The kernel allows a difference below 1e-15.
  - cause: base-sign-lost
    op: pow
    where: {has_y: false}
    versions: *all
    reason: >-
      The cube of -inf is +inf, and so is -0.0 to the -1. Only whole vectors lose the sign, so the
      result depends on an element's place.
  - cause: power-in-float64
    op: pow
    where: {has_y: true}
    versions: *all
    reason: >-
      A power of integers is wrong past 2^53, if the exponent is a tensor. It is taken in float64, and
      one that overflows gives the least integer.
  - cause: float32-constants
    op: pow
    where: {dtype: float64, has_y: false}
    versions: *all
    reason: A float64 power has about eight right digits. An exponent that is a number is held in float32.
  - cause: float32-constants
    op: where
    where: {dtype: [float64, complex128]}
    versions: ">=3.2"
    reason: A number beside float64 data is rounded to float32, so 0.1 becomes 0.10000000149.
  - name: number-has-its-own-type
    op: where
    where: {dtype: [float16, bfloat16]}
    kind: dtype
    error: got float32, should be *
    versions: ">=3.2"
    reason: A number beside half-precision data makes the result float32. It is turned into a tensor first.

  # Wrong gradients
  - cause: value-gradient-lost
    op: masked_fill
    where: {has_value: true}
    versions: ">=3.1"
    reason: A value that is a tensor gets the gradient 0, if x gets a gradient too.

  # Crashes and hangs
  - name: least-integer-over-minus-one
    cases: [floor_divide/least-over-minus-one, remainder/least-over-minus-one]
    kind: crash
    error: killed by SIGFPE
    versions: *all
    reason: The least integer over -1 kills the process. So does its remainder, which is 0.
  - name: swapped-divisor-unchecked
    op: remainder
    where: {dtype: [int32, int64], broadcast: true}
    kind: crash
    error: killed by SIGFPE
    versions: *all
    reason: A remainder by 0 kills the process if y has the higher rank. Otherwise it is refused.
  - name: negative-power-never-returns
    cases: [pow/negative-power-of-an-integer]
    kind: timeout
    error: no answer within *
    versions: *all
    reason: An integer tensor to the number -1 never returns.

  # Invalid calls that are not refused
  - name: scalar-term-unchecked
    rule: shapes
    cases: ["add_n/shapes-differ[inputs=[[2,3],[]]]"]
    versions: *all
    reason: An input of rank 0 is accepted beside any shape. It is not broadcast, so [1, 2] and 1 give [2, 2].
  - name: empty-terms-unchecked
    rule: shapes
    op: add_n
    where: {empty: true}
    versions: *all
    reason: Empty inputs of different shapes are accepted.

  # Valid calls that are refused
  - name: number-has-its-own-type
    op: where
    kind: rejected
    error: "TypeError: (InvalidType) Type promotion only support calculations between floating-point numbers *"
    versions: ">=3.0"
    reason: A number such as 0 is refused beside any data but int64. It is turned into an int64 tensor first.

  # Mended since
  - cause: nan-loses
    op: [maximum, minimum]
    versions: ">=2.6,<3.1"
    reason: maximum and minimum can give the other operand for a NaN.
  - cause: gradient-times-mask
    op: [where, masked_fill]
    versions: ">=2.6,<3.1"
    reason: >-
      A NaN or an infinity in dout reaches the branch that was not chosen. The kernel multiplies by the
      mask.
  - cause: zero-base-unguarded
    op: pow
    versions: ">=2.6,<3.1"
    reason: At a base of 0, the gradients of a power are NaN or infinite where they should be 0.
  - cause: negative-zero-lost
    op: [where, masked_fill]
    versions: ">=2.6,<3"
    reason: A -0.0 comes back as 0.0. The front end broadcasts by adding zeros.
  - name: negative-zero-lost
    cause: true-branch-zero-lost
    op: masked_fill
    versions: ">=2.6,<3"
    reason: A value of -0.0 is filled in as 0.0. The front end broadcasts by adding zeros.
  - cause: value-in-float64
    op: [where, masked_fill]
    where: {dtype: int64}
    versions: ">=2.6,<3"
    reason: A number past 2^53 loses its low bits beside int64 data. It passes through float64.
  - name: number-has-its-own-type
    op: where
    kind: dtype
    error: "got float64, should be *"
    versions: ">=2.6,<3.2"
    reason: A floating-point number as a branch makes the result float64. It is turned into a tensor first.
  - name: number-has-its-own-type
    op: where
    kind: rejected
    error: "ValueError: (InvalidArgument) The type of data we are trying to retrieve (*) does not match the type of data*"
    versions: ">=2.6,<3"
    reason: >-
      A number such as 0 is refused beside any data but int64. It is turned into an int64 tensor first.
  - cause: integers-through-float
    op: divide
    where: {rounding_mode: trunc}
    versions: ">=3.2,<3.3"
    reason: A truncated quotient of integers is wrong past 2^53. It is taken in floating point.
  - name: divisor-squared
    outputs: {divide/complex-square-leaves-range: "sha:3c51ffb0b8bc811f"}
    versions: ">=2.6,<3.1"
    reason: A complex quotient by 1e25 is 0, and one by 2e-25 is NaN. The square of the divisor leaves float32's range.
  - name: divide-keeps-integers
    op: divide
    kind: dtype
    error: "got *int*, should be float32"
    versions: ">=2.6,<3"
    reason: A quotient of integers is an integer. Later releases give float32.
  - name: empty-terms-dropped
    op: add_n
    where: {empty: true}
    kind: shape
    error: "got [], should be *"
    versions: ">=2.6,<3"
    reason: The sum of empty inputs has rank 0.
  - name: remainder-without-gradient
    op: remainder
    check: gradient
    kind: rejected
    error: "SystemError: (Fatal) Null autograd_meta gotten from unsafe_autograd_meta() *"
    versions: ">=2.6,<3"
    reason: A remainder has no gradient.
  - name: empty-input-refused
    op: [subtract, multiply, divide, where, masked_fill, remainder, maximum, minimum,
         floor_divide, pow, equal, not_equal, less_than, less_equal, greater_than, greater_equal,
         logical_and, logical_or, bitwise_and, bitwise_or]
    where: {empty: true}
    check: forward
    kind: rejected
    error: "RuntimeError: (PreconditionNotMet) The meta data must be valid when call the mutable data function."
    versions: ">=2.6,<3"
    reason: An empty input is refused where it is broadcast.
  - name: empty-input-refused
    op: [remainder, maximum, minimum, floor_divide, pow, equal, not_equal, less_than, less_equal,
         greater_than, greater_equal, logical_and, logical_or, bitwise_and, bitwise_or]
    where: {empty: true}
    check: forward
    kind: rejected
    error: "ValueError: (InvalidArgument) The input Y should not be empty."
    versions: ">=3.0,<3.1"
    reason: An empty y is refused.
