# What OpenVINO's reader of Paddle models adds to the divergences of pooling in a graph.
format: 1
latest: 3.3.1
known:
  # Wrong shapes and values
  - cause: adaptive-turns-global
    op: [adaptive_max_pool1d, adaptive_max_pool2d, adaptive_max_pool3d,
         adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d]
    versions: &v 3.3.1
    reason: >-
      An output_size with a 1 in it pools the whole plane. So does every 1-D adaptive pooling, which
      Paddle writes as a plane of height 1.
  - cause: layout-ignored
    op: [max_pool2d, avg_pool2d, adaptive_avg_pool2d]
    versions: *v
    reason: NHWC is pooled as NCHW.
  - cause: overhang-counted
    op: [avg_pool1d, avg_pool2d, avg_pool3d]
    where: {exclusive: false}
    versions: *v
    reason: With ceil_mode, padding and exclusive off, the last window is divided by the whole kernel.
  - cause: nan-restarts-maximum
    op: [adaptive_max_pool1d, adaptive_max_pool2d]
    versions: *v
    reason: In a global maximum too, a NaN erases the maximum before it.

  # Valid calls that are refused
  - name: mask-not-read
    op: [max_pool1d, max_pool2d, adaptive_max_pool1d, adaptive_max_pool2d]
    where: {return_mask: true}
    kind: rejected
    error: ["RuntimeError: Converting input model",
            "RuntimeError: Input max_pool2d_with_index_0.tmp_1 for node with type squeeze2 wasn't found. *"]
    versions: *v
    reason: A model that uses the indices of a 1-D or 2-D pooling is not read, unless that stays adaptive.
  - name: empty-batch
    op: [max_pool1d, max_pool2d, max_pool3d, avg_pool1d, avg_pool2d, avg_pool3d]
    where: {empty: true}
    kind: rejected
    error: "RuntimeError: Fail to convert * Check 'batch_size.is_dynamic() || batch_size.get_length() > 0' *"
    versions: *v
    reason: Pooling refuses an empty batch.
  - name: no-legacy-program
    op: [adaptive_max_pool1d, adaptive_avg_pool1d]
    where: {output_size_as: list}
    kind: rejected
    error: "TypeError: The type of 'pool_size' in adaptive_*pool1d must be *"
    versions: *v
    reason: Paddle cannot write a 1-D output_size that is a list as a legacy program.
