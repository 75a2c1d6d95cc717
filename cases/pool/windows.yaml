# Kernels, strides and even padding: overlapping, touching, with gaps, and different on each axis.
anchors:
  - &lines
    - {kernel_size: 1, stride: 2}
    - {kernel_size: 2}
    - {kernel_size: [3], stride: [2], padding: [1]}
    - {kernel_size: 2, stride: 3}
    - {kernel_size: 5, stride: 1, padding: 2}
  - &planes
    - {kernel_size: 1}
    - {kernel_size: 2}
    - {kernel_size: 3, stride: 2, padding: 1}
    - {kernel_size: 3, stride: 1, padding: 1}
    - {kernel_size: [2, 3], stride: [3, 1]}
    - {kernel_size: [5, 2], stride: [1, 2], padding: [2, 0]}
  - &volumes
    - {kernel_size: 2}
    - {kernel_size: 3, stride: 2, padding: 1}
    - {kernel_size: [1, 2, 3], stride: [2, 3, 1], padding: [0, 0, 1]}
    - {kernel_size: [3, 2, 1], stride: [1, 1, 2], padding: [1, 0, 0]}
  - &both {grad: true, cover: pairs}
cases:
  - {name: windows, op: max_pool1d, <<: *both, together: *lines,
     matrix: {x: [[2, 3, 11], [1, 2, 16]], return_mask: [false, true]}}
  - {name: windows, op: avg_pool1d, <<: *both, together: *lines,
     matrix: {x: [[2, 3, 11], [1, 2, 16]], exclusive: [false, true]}}
  - {name: windows, op: max_pool2d, <<: *both, together: *planes,
     matrix: {x: [[2, 3, 7, 10], [1, 2, 8, 5]], return_mask: [false, true]}}
  - {name: windows, op: avg_pool2d, <<: *both, together: *planes,
     matrix: {x: [[2, 3, 7, 10], [1, 2, 8, 5]], exclusive: [false, true]}}
  - {name: windows, op: max_pool3d, <<: *both, together: *volumes,
     matrix: {x: [[2, 2, 4, 5, 7], [1, 3, 5, 6, 4]], return_mask: [false, true]}}
  - {name: windows, op: avg_pool3d, <<: *both, together: *volumes,
     matrix: {x: [[2, 2, 4, 5, 7], [1, 3, 5, 6, 4]], exclusive: [false, true]}}

  # Runtimes turn a window that covers the plane into a global pooling.
  - name: whole-plane
    x: [2, 3, 4, 6]
    kernel_size: [4, 6]
    grad: true
    matrix: {op: [max_pool2d, avg_pool2d]}
    together: [{stride: 1}, {stride: 1, padding: 1}, {padding: 1}]
  - name: kernel-past-the-input
    x: [1, 2, 2, 3]
    kernel_size: [3, 5]
    grad: true
    matrix: {op: [max_pool2d, avg_pool2d]}
    together: [{stride: 1, padding: [1, 2]}, {stride: [2, 3], ceil_mode: true}]
  - {name: kernel-past-the-input, x: [1, 2, 2, 1, 4], kernel_size: [1, 3, 2], padding: [0, 1, 0], grad: true,
     matrix: {op: [max_pool3d, avg_pool3d]}}
  - {name: one-element, x: [1, 2, 1, 1], kernel_size: 3, padding: 1, grad: true,
     matrix: {op: [max_pool2d, avg_pool2d]}}
