# What to_static adds to the divergences of pooling in a static graph.
format: 1
latest: 3.3.1
device: cpu
known:
  - name: bfloat16-pooling
    op: [max_pool1d, max_pool2d, avg_pool2d, adaptive_avg_pool1d, adaptive_avg_pool2d]
    where: {dtype: bfloat16}
    kind: crash
    error: killed by SIGABRT
    versions: 3.3.1
    reason: bfloat16 pooling goes to oneDNN, which throws on a CPU without AVX-512. Nothing catches it.
