# A view must be copied, and the copy has a loop for each element size and a limit on the rank.
op: reshape
cases:
  - name: strided-types
    grad: true
    dout: {strides: transposed}
    matrix:
      x: [{shape: [3, 5, 7], strides: transposed}, {shape: [3, 5, 7], strides: sliced}]
      dtype: [bool, uint8, int8, int16, int32, int64, float16, bfloat16, complex64, complex128]
      shape: [[-1], [7, 15]]
  - name: strided-ranks
    grad: true
    dout: {strides: sliced}
    matrix:
      x: [{shape: [48], strides: sliced}, {shape: [6, 8], strides: transposed},
          {shape: [48, 1], strides: sliced}, {shape: [1, 6, 1, 8], strides: transposed},
          {shape: [2, 2, 3, 2, 2], strides: transposed}, {shape: [2, 1, 2, 3, 2, 2], strides: sliced},
          {shape: [2, 1, 2, 1, 3, 1, 2, 1, 2], strides: transposed},
          {shape: [2, 1, 2, 1, 3, 1, 2, 1, 2], strides: sliced}]
      shape: [[-1], [8, 6], [2, 3, 1, 8]]
  - name: strided-tiles # transposing copies work in tiles of 8, 16 or 32
    shape: [-1]
    matrix:
      x: [{shape: [8, 8], strides: transposed}, {shape: [9, 17], strides: transposed},
          {shape: [32, 32], strides: transposed}, {shape: [33, 65], strides: transposed},
          {shape: [35, 2, 33], strides: transposed}]
      dtype: [float32, uint8]
