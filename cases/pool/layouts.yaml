# Channels last, strided inputs, empty batches, and the layers.
anchors:
  - &each
    - {op: max_pool1d, kernel_size: 3, stride: 2, padding: 1, ceil_mode: true, return_mask: true}
    - {op: avg_pool1d, kernel_size: 3, stride: 2, padding: 1, exclusive: false}
    - {op: adaptive_max_pool1d, output_size: 3, return_mask: true}
    - {op: adaptive_avg_pool1d, output_size: 3}
  - &each2
    - {op: max_pool2d, kernel_size: [3, 2], stride: 2, padding: [1, 0], ceil_mode: true, return_mask: true}
    - {op: max_pool2d, kernel_size: 2}
    - {op: avg_pool2d, kernel_size: [3, 2], stride: 2, padding: [1, 0], exclusive: false}
    - {op: adaptive_max_pool2d, output_size: [3, 2], return_mask: true}
    - {op: adaptive_avg_pool2d, output_size: [3, 2]}
  - &each3
    - {op: max_pool3d, kernel_size: 2, stride: [1, 2, 2], ceil_mode: true, return_mask: true}
    - {op: avg_pool3d, kernel_size: 2, stride: [1, 2, 2], ceil_mode: true}
    - {op: adaptive_max_pool3d, output_size: [2, 2, 3], return_mask: true}
    - {op: adaptive_avg_pool3d, output_size: [2, 2, 3]}
cases:
  - name: channels-last
    x: [2, 7, 6, 3]
    data_format: NHWC
    grad: true
    matrix: {op: [max_pool2d, avg_pool2d]}
    together:
      - {kernel_size: 2}
      - {kernel_size: [3, 2], stride: [2, 1], padding: [1, 0], via: layer}
      - {kernel_size: 3, stride: 2, padding: SAME}
      - {kernel_size: 3, stride: 2, ceil_mode: true}
      - {kernel_size: 3, padding: [[0, 0], [1, 1], [0, 0], [0, 0]]}
      - {kernel_size: 3, dtype: float64}
  - name: channels-last
    x: [2, 4, 5, 6, 3]
    data_format: NDHWC
    grad: true
    matrix: {op: [max_pool3d, avg_pool3d]}
    together: [{kernel_size: 2}, {kernel_size: [3, 2, 3], stride: 2, padding: [1, 0, 1], via: layer}]
  - {name: channels-last-counted, op: avg_pool2d, x: [1, 5, 6, 3], data_format: NHWC, kernel_size: 3,
     stride: 2, padding: 1, exclusive: false, grad: true}
  - {name: channels-last, op: adaptive_avg_pool2d, x: [2, 6, 8, 4], data_format: NHWC, grad: true,
     together: [{output_size: 1}, {output_size: 2}, {output_size: [4, 3], via: layer}, {output_size: [null, 2]}]}
  - {name: channels-last, op: adaptive_avg_pool3d, x: [2, 4, 5, 6, 3], data_format: NDHWC, grad: true,
     together: [{output_size: 1}, {output_size: [2, null, 4], via: layer}]}

  - {name: layer, x: [2, 2, 8], via: layer, grad: true, together: *each}
  - {name: layer, x: [2, 2, 6, 5], via: layer, grad: true, together: *each2}
  - {name: layer, x: [1, 2, 4, 5, 6], via: layer, grad: true, together: *each3}
  - {name: layer-divisor, op: avg_pool2d, x: [1, 2, 4, 6], via: layer, kernel_size: 2, divisor_override: 3}

  - {name: strided, x: {shape: [2, 2, 8], strides: sliced}, grad: true, together: *each}
  - {name: strided, x: {shape: [2, 2, 6, 5], strides: transposed}, grad: true, dout: {strides: sliced},
     together: *each2}
  - {name: strided, x: {shape: [1, 2, 4, 5, 6], strides: sliced}, grad: true, dout: {strides: transposed},
     together: *each3}

  - {name: empty-batch, x: [0, 2, 8], grad: true, together: *each}
  - {name: empty-batch, x: [0, 2, 6, 5], grad: true, together: *each2}
  - {name: empty-batch, x: [0, 2, 4, 5, 6], grad: true, together: *each3}
  - {name: empty-batch-plain, op: max_pool1d, x: [0, 2, 8], kernel_size: 2}
