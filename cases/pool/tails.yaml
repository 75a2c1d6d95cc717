# Widths and channel counts around a vector's length, with the windows that have kernels of their own.
cases:
  - name: width-tails
    matrix:
      op: [max_pool2d, avg_pool2d]
      x: [[1, 1, 5, 8], [1, 2, 4, 15], [1, 1, 3, 17], [1, 1, 4, 34], [1, 1, 3, 67]]
    together:
      - {kernel_size: 2}
      - {kernel_size: 3, stride: 2}
      - {kernel_size: 3, stride: 2, padding: 1}
      - {kernel_size: 3, stride: 1, padding: 1}
    grad: true
    cover: pairs
  - name: channel-tails
    matrix: {x: [[2, 8, 4, 4], [1, 17, 4, 5], [3, 35, 3, 4]]}
    together:
      - {op: max_pool2d, kernel_size: 3, stride: 2, padding: 1}
      - {op: max_pool2d, kernel_size: 2, return_mask: true}
      - {op: avg_pool2d, kernel_size: 3, stride: 2, padding: 1}
      - {op: adaptive_max_pool2d, output_size: 1}
      - {op: adaptive_avg_pool2d, output_size: 1}
    grad: true
  - name: channel-tails-last
    data_format: NHWC
    matrix: {x: [[2, 4, 4, 8], [1, 4, 5, 19]]}
    together:
      - {op: max_pool2d, kernel_size: 2}
      - {op: avg_pool2d, kernel_size: 3, stride: 2, padding: 1}
      - {op: adaptive_avg_pool2d, output_size: 1}
    grad: true
  - {name: plane-tails, output_size: 1, grad: true,
     matrix: {op: [adaptive_max_pool2d, adaptive_avg_pool2d], x: [[1, 2, 7, 7], [1, 2, 8, 8], [1, 3, 13, 11]]}}
  # A window's own offset no longer fits a byte.
  - {name: long-windows, x: {shape: [1, 2, 18, 19], fill: arange}, kernel_size: 17, stride: 1, grad: true,
     together: [{op: max_pool2d}, {op: max_pool2d, return_mask: true}, {op: avg_pool2d}]}
