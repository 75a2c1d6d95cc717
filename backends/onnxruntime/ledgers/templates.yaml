# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
format: 1
latest: 1.32.0
known:
  - cause: absent-bound-is-finite
    op: clip
    where: {dtype: [float64]}
    check: forward
    versions: 1.32.0
    reason: In float64 too, an absent bound is the largest finite number, so an infinity is clipped.
  - name: integer-sum-in-float64
    outputs:
      sum/mix-0c55cb: sha:c194c4b97275f9b4
      sum/mix-6723f2: sha:0d885a27184e6476
    check: forward
    versions: 1.32.0
    reason: A sum of int64 loses its low bits, and saturates where it should wrap.
  - name: nan-row-as-numbers
    outputs:
      log_softmax/mix-306fd8: sha:5c78d0844d3975cf
    check: forward
    versions: 1.32.0
    reason: A float64 log_softmax gives numbers for a row that holds NaN.
  - name: sine-loses-digits
    outputs:
      cos/mix-61e993: sha:34cf36c5ed189ad1
      sin/mix-ff9f48: sha:86987f3dea160ae9
    check: forward
    versions: 1.32.0
    reason: A float64 sine or cosine is off by about ten units in the last place.
  - name: small-variance-lost
    outputs:
      var/mix-25f37f: sha:9ca26392de814618
    check: forward
    versions: 1.32.0
    reason: A float16 variance of 4.65e-6 is 0.
  - name: variance-below-zero
    outputs:
      group_norm/mixed-with-tiny-epsilon: sha:5dc460ff964a6986
      group_norm/negative-with-tiny-epsilon: sha:84d77703d7b43a5c
      group_norm/offset-in-small-groups: sha:f2ecab1b6d551a4c
    check: forward
    versions: 1.32.0
    reason: >-
      A group norm is NaN where the data lie far from 0. Its variance is E[x²] - E[x]², which falls below 0 or
      overflows.
  - name: no-bfloat16-sum
    cases: [scatter/mix-b7fec8, scatter/mix-c2b8f5, scatter/mix-f6069a]
    check: forward
    kind: rejected
    error: "RuntimeException: [ONNXRuntimeError] : * : RUNTIME_EXCEPTION : Non-zero status code returned while running ScatterND node. Name:'' Status Message:*"
    versions: 1.32.0
    reason: ScatterND adds no bfloat16, and says so only when it runs.
  - name: no-transposed-bytes
    cases: matmul/mix-bcb441
    check: forward
    kind: rejected
    error: "InvalidGraph: [ONNXRuntimeError] : * : INVALID_GRAPH : This is an invalid model. Type Error: Type 'tensor(uint8)' of input parameter (y0) of operator*"
    versions: 1.32.0
    reason: A transposed product of uint8 is refused when the graph is checked.
