# Vector tails in the 1-D and 3-D kernels, with windows that touch, overlap and leave gaps.
anchors:
  - &windows [{kernel_size: 2}, {kernel_size: 3, stride: 2, padding: 1}, {kernel_size: 2, stride: 3}]
cases:
  - name: tails
    op: max_unpool1d
    grad: true
    matrix:
      x: [[2, 2, 4], [2, 2, 7], [2, 2, 9], [2, 2, 16], [2, 2, 31], [2, 2, 65], [2, 2, 129], [2, 4, 3],
          [2, 33, 3], [17, 1, 3]]
    together: *windows
  - name: tails
    op: max_unpool3d
    grad: true
    matrix:
      x: [[2, 2, 1, 2, 7], [2, 2, 2, 1, 8], [2, 2, 1, 2, 9], [2, 2, 2, 1, 33], [2, 2, 1, 17, 2],
          [2, 2, 17, 2, 1], [2, 17, 2, 1, 2], [9, 1, 1, 2, 2]]
    together: *windows
