# What only the cases of `shipped:templates` show.
format: 1
latest: 3.3.1
known:
  - name: bfloat16-throws
    cases: [elu/mix-b85330, relu/mix-ab16e5]
    check: forward
    kind: rejected
    error: "RuntimeError: std::exception"
    versions: ">=3.3"
    reason: bfloat16 goes to oneDNN, which throws on a CPU without AVX-512.
