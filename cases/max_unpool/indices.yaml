# Indices that no pooling would give: anywhere in the channel, repeated, and past 16 bits.
cases:
  - name: duplicates # any one of the values may win, but each gets the gradient
    grad: true
    kernel_size: 2
    matrix: {indices: [{fill: zeros}, {fill: 3}, {fill: tiny}], dtype: [float32, float64, int64]}
    together: [{op: max_unpool1d, x: [2, 2, 5]}, {op: max_unpool2d, x: [2, 2, 3, 4]},
               {op: max_unpool3d, x: [1, 2, 2, 2, 3]}]
  - name: outside-their-windows
    op: max_unpool2d
    x: [1, 2, 2, 2]
    indices: {values: [15, 0, 7, 8, 3, 12, 15, 1]}
    kernel_size: 2
    grad: true
    tags: [smoke]
  - name: large-indices
    kernel_size: 2
    grad: true
    matrix: {indices: [{dtype: int32}, {dtype: int64}]}
    together: [{op: max_unpool1d, x: [1, 2, 33001]}, {op: max_unpool2d, x: [1, 2, 131, 127]},
               {op: max_unpool3d, x: [1, 1, 21, 20, 21]}]
