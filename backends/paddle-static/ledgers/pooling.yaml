# What a graph adds to the divergences of pooling in eager mode.
format: 1
latest: 3.3.1
device: cpu
known:
  - cause: float32-reciprocal
    op: [avg_pool2d, avg_pool3d]
    check: forward
    versions: &both ">=3.2"
    reason: float64 with divisor_override has float32's precision. A graph multiplies by a float32 reciprocal.
  - name: bfloat16-pooling
    op: [max_pool1d, max_pool2d, avg_pool2d, adaptive_avg_pool1d, adaptive_avg_pool2d]
    where: {dtype: bfloat16}
    kind: rejected
    error: "RuntimeError: std::exception"
    versions: *both
    reason: bfloat16 pooling goes to oneDNN, which throws on a CPU without AVX-512.
  - name: bfloat16-pooling
    op: avg_pool1d
    where: {dtype: bfloat16}
    kind: rejected
    error: "TypeError: The data type of 'x' in avg_pool1d must be *"
    versions: *both
    reason: In a graph, avg_pool1d refuses bfloat16, which avg_pool2d takes.
