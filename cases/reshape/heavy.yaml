# Sizes that real models use, and more than 2^31 elements. They run only with `--tag heavy`.
op: reshape
tags: [heavy]
cases:
  - name: real-sizes
    grad: true
    together:
      - {x: [8, 197, 768], shape: [0, 0, 12, 64]} # attention heads
      - {x: [4, 256, 56, 56], shape: [0, 2, -1, 56, 56]} # a channel shuffle
      - {x: [64, 512, 7, 7], shape: [0, -1]}
  - name: past-int32 # about 16 GiB
    x: {shape: [2, 32769, 32768], fill: cycle}
    dtype: uint8
    matrix: {shape: [[-1], [32769, -1]]}
