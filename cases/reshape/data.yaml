# Bits are preserved for every type, however the input lies in memory and the shape is passed.
op: reshape
anchors:
  - &types [bool, uint8, int8, int16, int32, int64, float16, bfloat16, float32, float64, complex64,
            complex128]
cases:
  - name: types
    grad: true
    matrix:
      dtype: *types
      x: [[3, 4, 10], {shape: [3, 4, 10], fill: special}, {shape: [3, 4, 10], fill: huge},
          {shape: [3, 4, 10], fill: tiny}]
      shape: [[-1], [5, 0, 6]]
  - name: strided
    grad: true
    matrix:
      x: [[2, 4, 6], {shape: [2, 4, 6], strides: transposed}, {shape: [2, 4, 6], strides: sliced}]
      dout: [{}, {strides: transposed}, {strides: sliced}]
      shape: [[-1], [2, 4, 6], [8, 6], [2, 24], [2, 2, 2, 6], [2, 4, 2, 3], [6, 4, 2], [2, 1, 4, 6, 1]]
      dtype: [float32, float64]
  - name: shape-forms
    x: [2, 4, 6]
    grad: true
    matrix:
      shape: [{tensor: [8, 6]}, {tensor: [8, 6], dtype: int64}, {tensor: [8, 6], const: true},
              {tensor: [0, -1]}, {tensor: [48]}, {tensor: [2, 4, 6]}, [{tensor: 8}, {tensor: 6}],
              [{tensor: [8]}, {tensor: [6]}], [{tensor: 8}, -1], [0, {tensor: -1}], [{tensor: 0}, 24],
              [3, {tensor: 2, dtype: int64}, {tensor: 8}]]
      dtype: [float32, int64]
