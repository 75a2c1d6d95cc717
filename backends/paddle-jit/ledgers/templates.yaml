# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
format: 1
latest: 3.3.1
device: cpu
known:
  - name: bfloat16-throws
    cases: scale/mix-e1d71b
    check: forward
    kind: crash
    error: "killed by SIGABRT"
    versions: ">=3.3"
    reason: >-
      In a graph, a bfloat16 scale with an activation, and the gradient of a concat of rank 7, throw a bare
      exception or kill the process.
  - name: bfloat16-throws
    cases: concat/mix-1e9f00
    check: gradient
    kind: crash
    error: "killed by SIGABRT"
    versions: ">=3.3"
    reason: >-
      In a graph, a bfloat16 scale with an activation, and the gradient of a concat of rank 7, throw a bare
      exception or kill the process.
