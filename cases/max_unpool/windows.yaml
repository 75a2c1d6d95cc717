# Kernels, strides and padding, equal and unequal, with the indices of a real max pooling.
cases:
  - name: windows
    op: max_unpool1d
    grad: true
    matrix: {x: [[1, 1, 3], [2, 3, 8], [1, 2, 17]], kernel_size: [2, 3, [4], 5],
             stride: [null, 1, 2, [3]], padding: [0, 1]}
  - name: windows
    op: max_unpool2d
    grad: true
    matrix:
      x: [[1, 1, 3, 3], [2, 3, 4, 7], [1, 2, 9, 3]]
      kernel_size: [2, 3, [2, 3], [4, 2]]
      stride: [null, 1, 2, [1, 2], [3, 2]]
      padding: [0, 1, [0, 1], [1, 0]]
  - name: windows
    op: max_unpool3d
    grad: true
    matrix:
      x: [[1, 1, 2, 3, 3], [2, 2, 3, 4, 5]]
      kernel_size: [2, 3, [2, 3, 2], [3, 2, 4]]
      stride: [null, 2, [1, 2, 3], [2, 1, 1]]
      padding: [0, [0, 1, 0], [1, 0, 1]]
  - name: unit-lengths
    grad: true
    matrix: {kernel_size: [1, 2, 3]}
    together: [{op: max_unpool1d, x: [1, 1, 1]}, {op: max_unpool2d, x: [1, 1, 1, 1]},
               {op: max_unpool2d, x: [2, 2, 1, 5]}, {op: max_unpool2d, x: [2, 2, 5, 1]},
               {op: max_unpool3d, x: [1, 2, 1, 1, 1]}]
  - name: layer
    via: layer
    grad: true
    tags: [smoke]
    matrix: {kernel_size: [2, 3], stride: [null, 2], padding: [0, 1]}
    together: [{op: max_unpool1d, x: [2, 3, 5]}, {op: max_unpool2d, x: [2, 3, 4, 5]},
               {op: max_unpool3d, x: [1, 2, 3, 4, 3]}]
