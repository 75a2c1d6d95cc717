# Equal maxima. Any may give the index, and they may share the gradient, but it is given once.
anchors:
  - &after-relu {shape: [1, 2, 4, 4], values: [0, 0, 1, 0, 0, 0, 0, 1, 2, 2, 0, 0, 0, 2, 0, 0,
                                               3, 0, 0, 3, 0, 3, 3, 0, 0, 0, 0, 0, 1, 0, 0, 0]}
cases:
  - name: ties
    grad: true
    matrix: {return_mask: [false, true]}
    together:
      - {op: max_pool1d, x: {shape: [1, 2, 7], fill: ones}, kernel_size: 3, stride: 2, padding: 1}
      - {op: max_pool2d, x: {shape: [2, 2, 4, 6], fill: zeros}, kernel_size: 2}
      - {op: max_pool3d, x: {shape: [1, 2, 3, 4, 4], fill: ones}, kernel_size: 2, stride: 1}
      - {op: adaptive_max_pool1d, x: {shape: [1, 2, 7], fill: zeros}, output_size: 3}
      - {op: adaptive_max_pool2d, x: {shape: [1, 2, 5, 4], fill: ones}, output_size: 1}
      - {op: adaptive_max_pool3d, x: {shape: [1, 2, 3, 4, 4], fill: ones}, output_size: 2}
  - name: ties-after-relu
    op: max_pool2d
    x: *after-relu
    grad: true
    matrix: {return_mask: [false, true]}
    together: [{kernel_size: 2}, {kernel_size: 3, stride: 1, padding: 1}]
  - {name: ties-channels-last, op: max_pool2d, x: {shape: [1, 4, 4, 3], fill: ones}, kernel_size: 2,
     data_format: NHWC, grad: true}
  - {name: zeros-of-both-signs, op: max_pool1d, x: {values: [[[-0.0, 0.0, 0.0, -0.0, -0.0, -0.0, -1, -0.0]]]},
     kernel_size: 2, grad: true, matrix: {return_mask: [false, true]}}
  # Not ties: they differ in the last bit.
  - name: near-ties
    op: max_pool1d
    x: {values: [[[1, 1.0000001192092896, 1.0000001192092896, 1]]]}
    kernel_size: 2
    grad: true
    matrix: {return_mask: [false, true]}
  - name: near-ties-in-float64
    op: max_pool1d
    dtype: float64
    x: {values: [[[1, 1.0000000000000002, 1.0000000000000002, 1]]]}
    kernel_size: 2
    grad: true
    matrix: {return_mask: [false, true]}
