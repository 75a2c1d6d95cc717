# Adaptive windows: equal, unequal and overlapping, global, kept, and more outputs than inputs.
anchors:
  - &lines [1, 4, 5, 7, 12, [17], 24]
  - &planes [1, [2, 3], [3, 4], [1, 4], [5, 1], [null, 2], [4, null], [null, null], 7, [12, 18]]
  - &volumes [1, 2, [3, 2, 4], [1, 5, 1], [null, 3, null], [5, 7, 2]]
cases:
  - {name: sizes, op: adaptive_avg_pool1d, x: [2, 3, 12], grad: true, matrix: {output_size: *lines}}
  - {name: sizes, op: adaptive_avg_pool2d, x: [2, 3, 6, 9], grad: true, matrix: {output_size: *planes}}
  - {name: sizes, op: adaptive_avg_pool3d, x: [2, 2, 4, 6, 6], grad: true, matrix: {output_size: *volumes}}
  - {name: sizes, op: adaptive_max_pool1d, x: [2, 3, 12], grad: true,
     matrix: {output_size: *lines, return_mask: [false, true]}}
  - {name: sizes, op: adaptive_max_pool2d, x: [2, 3, 6, 9], grad: true,
     matrix: {output_size: *planes, return_mask: [false, true]}}
  - {name: sizes, op: adaptive_max_pool3d, x: [2, 2, 4, 6, 6], grad: true,
     matrix: {output_size: *volumes, return_mask: [false, true]}}

  # The bins of a pyramid pooling module.
  - {name: pyramid, op: adaptive_avg_pool2d, x: [1, 2, 16, 17], matrix: {output_size: [2, 3, 6]}}
  - {name: from-one, x: [1, 2, 1, 1], output_size: [2, 3], grad: true,
     matrix: {op: [adaptive_avg_pool2d, adaptive_max_pool2d]}}
  # i * (n / m) misses a whole number in float32 or float64 for these, and i * n passes 2^24 for the last.
  - name: window-ends
    matrix: {op: [adaptive_avg_pool1d, adaptive_max_pool1d]}
    together:
      - {x: [1, 1, 26], output_size: 22}
      - {x: [1, 1, 58], output_size: 14}
      - {x: [1, 1, 6001], output_size: 6000}
  - {name: length-left-out, x: [1, 2, 5], output_size: [null],
     matrix: {op: [adaptive_avg_pool1d, adaptive_max_pool1d]}}
  - name: size-as-tensor
    x: [1, 2, 6, 9]
    matrix:
      op: [adaptive_avg_pool2d, adaptive_max_pool2d]
      output_size: [{tensor: [2, 3]}, [{tensor: 3}, 4]]
