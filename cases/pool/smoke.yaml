# One call of each operator, and of each convention on which runtimes disagree.
tags: [smoke]
cases:
  - {name: nan-in-the-middle, op: max_pool1d, x: {values: [[[5, .nan, 1]]]}, kernel_size: 3}
  - {name: minus-infinity, op: max_pool1d, x: {values: [[[-.inf, -.inf]]]}, kernel_size: 2}
  - {name: stem, op: max_pool2d, x: [1, 3, 8, 9], kernel_size: 3, stride: 2, padding: 1, grad: true}
  - {name: encoder, op: max_pool2d, x: [2, 3, 6, 8], kernel_size: 2, return_mask: true, grad: true}
  - {name: last-window-in-padding, op: max_pool2d, x: [1, 1, 5, 5], kernel_size: 2, padding: 1, ceil_mode: true}
  - {name: no-window-fits, op: max_pool2d, x: [1, 1, 2, 2], kernel_size: 3, expect: {error: true}}
  - {name: clip, op: max_pool3d, x: [1, 2, 4, 5, 6], kernel_size: [1, 2, 2], grad: true}
  - {name: padded-at-the-end, op: avg_pool1d, x: [1, 2, 7], kernel_size: 2, padding: [0, 1], exclusive: false}
  - {name: shortcut, op: avg_pool2d, x: [1, 3, 7, 7], kernel_size: 2, ceil_mode: true, grad: true}
  - {name: overhang, op: avg_pool2d, x: [1, 2, 6, 6], kernel_size: 3, stride: 2, padding: 1, ceil_mode: true,
     exclusive: false}
  - {name: sum, op: avg_pool2d, x: [1, 2, 4, 4], kernel_size: 3, stride: 1, padding: 1, divisor_override: 1}
  - {name: last, op: avg_pool2d, x: [1, 4, 6, 2], kernel_size: 2, data_format: NHWC}
  - {name: clip, op: avg_pool3d, x: [1, 2, 4, 5, 6], kernel_size: 2, grad: true}
  - {name: thirds, op: adaptive_max_pool1d, x: [1, 2, 8], output_size: 3, return_mask: true}
  - {name: region, op: adaptive_max_pool2d, x: [1, 2, 7, 9], output_size: [3, 4], grad: true}
  - {name: halves, op: adaptive_max_pool3d, x: [1, 2, 4, 4, 6], output_size: 2}
  - {name: thirds, op: adaptive_avg_pool1d, x: [1, 2, 8], output_size: 3, dtype: float64, grad: true}
  - {name: head, op: adaptive_avg_pool2d, x: [2, 8, 7, 7], output_size: 1, grad: true}
  - {name: bins, op: adaptive_avg_pool2d, x: [1, 2, 8, 8], output_size: 3}
  - {name: head, op: adaptive_avg_pool3d, x: [1, 4, 2, 3, 3], output_size: 1}
