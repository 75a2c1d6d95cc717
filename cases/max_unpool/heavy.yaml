# Sizes that real models use, and more than 2^31 elements. They run only with `--tag heavy`.
tags: [heavy]
cases:
  - name: real-sizes
    kernel_size: 2
    grad: true
    together:
      - {op: max_unpool2d, x: [1, 64, 180, 240]} # a segmentation decoder's last stage
      - {op: max_unpool2d, x: [4, 512, 22, 30]}
      - {op: max_unpool3d, x: [1, 32, 16, 32, 32]}
  - name: past-int32 # about 9 GiB as uint8, and 33 GiB as float32
    op: max_unpool2d
    x: {shape: [1, 33, 1, 2], fill: positive}
    indices: {shape: [1, 33, 1, 2], fill: arange}
    kernel_size: [8192, 4096]
    matrix: {dtype: [uint8, float32]}
