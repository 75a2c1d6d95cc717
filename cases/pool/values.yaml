# NaN, infinities, and very large and very small numbers.
anchors:
  - &nans {values: [[[.nan, 5, 1, 5, .nan, 1, 1, 5, .nan, 2, 3, 1]]]}
  - &lowest {values: [[[1, 2, -.inf, -.inf, -.inf, -7, .inf, -.inf]]]}
cases:
  - {name: nan-in-each-place, op: max_pool1d, x: *nans, kernel_size: 3, grad: true,
     matrix: {return_mask: [false, true]}}
  - {name: nan-in-each-place, op: avg_pool1d, x: *nans, kernel_size: 3, grad: true}
  - {name: nan-in-each-place, x: *nans, output_size: 4, grad: true,
     matrix: {op: [adaptive_max_pool1d, adaptive_avg_pool1d]}}
  - {name: nan-alone, op: max_pool1d, x: {values: [[[1, 2, .nan, .nan]]]}, kernel_size: 2,
     matrix: {return_mask: [false, true]}}
  - {name: infinities, op: max_pool1d, x: *lowest, kernel_size: 2, grad: true,
     matrix: {return_mask: [false, true], dtype: [float32, float64]}}
  - {name: masked-in-second-plane, op: max_pool1d, x: {values: [[[1, 2, 3, 0], [-.inf, -.inf, 5, 6]]]},
     kernel_size: 2, return_mask: true, grad: true}
  - {name: infinities, op: avg_pool1d, x: *lowest, kernel_size: 2}
  - {name: infinities, x: *lowest, output_size: 4, matrix: {op: [adaptive_max_pool1d, adaptive_avg_pool1d]}}
  - {name: masked-adaptive, op: adaptive_max_pool1d, x: {values: [[[-.inf, -.inf, 5, 6]]]}, output_size: 2, grad: true}
  - name: all-masked  # as attention masks leave a plane
    x: {shape: [1, 2, 3, 4], fill: -.inf}
    together:
      - {op: max_pool2d, kernel_size: 3, stride: 2, padding: 1}
      - {op: max_pool2d, kernel_size: 2, dtype: float16}
      - {op: adaptive_max_pool2d, output_size: 1}
  - {name: below-float32, op: max_pool1d, dtype: float64, x: {values: [[[-1.0e+300, -1.0e+200]]]},
     kernel_size: 2, matrix: {return_mask: [false, true]}}
  - name: fills
    grad: true
    matrix:
      x:
        - {shape: [1, 2, 6, 7], fill: special}
        - {shape: [1, 2, 6, 7], fill: wide}
        - {shape: [1, 2, 6, 7], fill: huge}
        - {shape: [1, 2, 6, 7], fill: tiny}
    together:
      - {op: max_pool2d, kernel_size: 3, stride: 2, padding: 1}
      - {op: max_pool2d, kernel_size: 3, stride: 2, padding: 1, return_mask: true}
      - {op: avg_pool2d, kernel_size: 3, stride: 2, padding: 1}
      - {op: adaptive_max_pool2d, output_size: [2, 3]}
      - {op: adaptive_avg_pool2d, output_size: [3, 1]}
  - name: fills
    x: {shape: [1, 2, 4, 4, 5], fill: special}
    grad: true
    together:
      - {op: max_pool3d, kernel_size: 2}
      - {op: avg_pool3d, kernel_size: 2}
      - {op: adaptive_max_pool3d, output_size: [2, 2, 3], return_mask: true}
      - {op: adaptive_avg_pool3d, output_size: [2, 2, 3]}
  - name: upstream
    x: [1, 2, 6, 7]
    grad: only
    matrix: {dout: [{fill: special}, {fill: wide}]}
    together:
      - {op: max_pool2d, kernel_size: 3, stride: 1}
      - {op: avg_pool2d, kernel_size: 2, stride: 1, padding: 1}
      - {op: adaptive_max_pool2d, output_size: 5}
      - {op: adaptive_avg_pool2d, output_size: 5}
