# Types, special values, counts around vector widths, strides and empty batches.
anchors:
  - &usual {kernel_size: 2, grad: true}
  - &ranks [{op: max_unpool1d, x: [2, 3, 5]}, {op: max_unpool2d, x: [2, 3, 4, 5]},
            {op: max_unpool3d, x: [2, 2, 2, 3, 2]}]
cases:
  - <<: *usual
    name: types
    matrix: {dtype: [float16, bfloat16, float32, float64, int64],
             indices: [{dtype: int32}, {dtype: int64}]}
    together: *ranks
  - <<: *usual
    name: values
    op: max_unpool2d
    matrix:
      x: [{shape: [2, 3, 5, 6], fill: special}, {shape: [1, 2, 3, 4], fill: huge},
          {shape: [1, 2, 3, 4], fill: tiny}]
      dtype: [float16, float32, float64, int64]
      dout: [{}, {fill: special}]
  - <<: *usual
    name: values
    matrix: {dtype: [float32, float64, int64]}
    together: [{op: max_unpool1d, x: {shape: [2, 3, 30], fill: special}},
               {op: max_unpool1d, x: {shape: [2, 3, 4], fill: huge}},
               {op: max_unpool3d, x: {shape: [2, 3, 3, 3, 4], fill: special}},
               {op: max_unpool3d, x: {shape: [1, 2, 2, 2, 2], fill: huge}}]
  - <<: *usual
    name: counts
    op: max_unpool2d
    matrix:
      x: [[1, 4, 2, 3], [1, 5, 2, 3], [1, 8, 2, 3], [1, 9, 2, 3], [1, 17, 2, 3], [1, 33, 2, 3],
          [3, 1, 2, 3], [5, 2, 2, 3], [9, 3, 2, 3], [257, 1, 1, 2], [1, 2, 2, 7], [1, 2, 2, 8],
          [1, 2, 2, 9], [1, 2, 2, 17], [1, 2, 2, 33], [1, 2, 2, 65], [1, 2, 17, 2], [1, 2, 33, 1]]
      kernel_size: [2, 3]
  - <<: *usual
    name: counts
    together: [{op: max_unpool1d, x: [3, 9, 17]}, {op: max_unpool1d, x: [5, 17, 33]},
               {op: max_unpool3d, x: [3, 9, 2, 1, 3]}, {op: max_unpool3d, x: [1, 2, 5, 3, 17]}]
  - <<: *usual
    name: strided
    op: max_unpool2d
    matrix:
      x: [[2, 3, 4, 5], {shape: [2, 3, 4, 5], strides: transposed},
          {shape: [2, 3, 4, 5], strides: sliced}]
      indices: [{}, {strides: transposed}, {strides: sliced}]
      dout: [{}, {strides: transposed}, {strides: sliced}]
  - <<: *usual
    name: strided
    dout: {strides: transposed}
    together: [{op: max_unpool1d, x: {shape: [2, 3, 5], strides: sliced}},
               {op: max_unpool3d, x: {shape: [2, 2, 2, 3, 2], strides: transposed}}]
  - <<: *usual
    name: empty-batch
    together: [{op: max_unpool1d, x: [0, 3, 5]}, {op: max_unpool2d, x: [0, 3, 4, 5]},
               {op: max_unpool3d, x: [0, 2, 2, 3, 2]}]
