# More than 2^31 elements, where a 32-bit index overflows. As uint8, each needs 9 to 17 GiB.
# Most ratios are powers of two, so that nothing but an index can go wrong.
op: interpolate
tags: [heavy]
cases:
  - name: past-int32-output
    dtype: uint8
    matrix: {mode: [nearest, bilinear]}
    together:
      - {x: [1, 33, 128, 128], size: [8192, 8192]} # the planes pass it
      - {x: [1, 1, 725, 725], size: [46400, 46400]} # one plane does
      - {x: [1, 128, 128, 33], size: [8192, 8192], data_format: NHWC}
  # Paddle 3.3.1 truncates bilinear: 457,848 elements are too low, and `integer-truncation`
  # reproduces the whole output. The verdict takes about 7 minutes of CPU time.
  - name: past-int32-uneven
    x: [1, 1, 300, 200]
    dtype: uint8
    size: [46400, 46400]
    matrix: {mode: [nearest, bilinear]}
  - name: past-int32-input
    dtype: uint8
    size: [64, 64]
    matrix:
      mode: [nearest, bilinear]
      x: [{shape: [1, 33, 8192, 8192], fill: cycle}, {shape: [1, 1, 65536, 65536], fill: cycle}]
  - name: past-int32-float # about 33 GiB
    x: [1, 33, 128, 128]
    size: [8192, 8192]
    matrix: {mode: [nearest, bilinear, bicubic]}
