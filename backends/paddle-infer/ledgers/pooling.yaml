# What the predictor adds to the divergences of pooling in a static graph.
format: 1
latest: 3.3.1
device: cpu
known:
  - cause: subnormals-flushed
    op: [max_pool1d, max_pool2d, max_pool3d, avg_pool1d, avg_pool2d, avg_pool3d,
         adaptive_max_pool1d, adaptive_max_pool2d, adaptive_max_pool3d,
         adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d]
    versions: ">=3.2"
    reason: Subnormal numbers count as zero. The predictor sets the CPU's flags to flush them.
