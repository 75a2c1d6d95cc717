# Each of the three arrays as a view, in the 1-D and 3-D kernels and for 8-byte elements.
anchors:
  - &usual
    name: strided-arrays
    kernel_size: 2
    grad: true
    matrix:
      indices: [{}, {strides: transposed}, {strides: sliced}, {strides: sliced, dtype: int64}]
      dout: [{}, {strides: sliced}]
cases:
  - {<<: *usual, op: max_unpool1d,
     together: [{x: [2, 3, 5]}, {x: {shape: [2, 3, 5], strides: transposed}, dtype: float64}]}
  - {<<: *usual, op: max_unpool3d,
     together: [{x: [2, 2, 2, 3, 2]}, {x: {shape: [2, 2, 2, 3, 2], strides: sliced}, dtype: float64}]}
