# What oneDNN adds to the predictor's divergences in pooling. Measured on 3.2.2 and 3.3.1, with AVX2.
format: 1
latest: 3.3.1
known:
  # Wrong shapes and values
  - cause: overhang-counted
    op: [avg_pool1d, avg_pool2d]
    where: {exclusive: false}
    versions: &both ">=3.2"
    reason: With ceil_mode and exclusive off, the last window is divided by the whole kernel.
  - cause: subnormals-compare-equal
    op: [max_pool1d, max_pool2d]
    versions: *both
    reason: Among subnormal numbers the first wins, not the largest. They are compared as zeros.
  - name: adaptive-channels-last
    op: adaptive_avg_pool2d
    outputs:
      "adaptive_avg_pool2d/channels-last[output_size=[4,3],via=layer]": sha:506f15cc26b953a5
      "adaptive_avg_pool2d/channels-last[output_size=[null,2]]": sha:3881baa8632f81c7
    versions: *both
    reason: >-
      Adaptive NHWC can pool the wrong axes. (2, 6, 8, 4) to (4, 3) gives (2, 6, 4, 3), and not by the
      windows that channels-first data would have.

  # Valid calls that are refused, and crashes
  - &throws
    name: pooling-throws
    op: [avg_pool1d, avg_pool2d]
    where: {exclusive: true, empty_window: true}
    kind: rejected
    error: "RuntimeError: std::exception"
    versions: *both
    reason: >-
      oneDNN throws on poolings that Paddle's own kernels take. Those are empty batches, some uneven
      padding with ceil_mode, and an exclusive mean with ceil_mode and SAME or a window without input.
  - {<<: *throws, where: {exclusive: true, padding: SAME, ceil_mode: true}}
  - {<<: *throws, op: [max_pool2d, avg_pool2d], where: {overhang: true, padding_uneven: true}}
  - {<<: *throws, op: [max_pool1d, adaptive_max_pool1d, adaptive_avg_pool1d], where: {empty: true}}
  - name: empty-pooling
    op: [max_pool1d, max_pool2d, avg_pool1d, avg_pool2d, adaptive_avg_pool2d]
    where: {empty: true}
    kind: crash
    error: killed by SIGABRT
    versions: *both
    reason: Pooling an empty input kills the process.
  - name: output-size-zero
    op: adaptive_avg_pool2d
    where: {output_size: 0}
    kind: crash
    error: killed by SIGFPE
    versions: *both
    reason: An output_size of 0 is divided by.
