# Area: the mean of [floor(i*n/m), ceil((i+1)*n/m)), in either layout.
op: interpolate
cases:
  - name: area-channels-last
    x: [1, 4, 6, 3]
    mode: area
    data_format: NHWC
    size: [2, 3]
    tags: [smoke]
    expect: {shape: [1, 2, 3, 3]}
  - name: area
    mode: area
    grad: true
    matrix:
      x: [[2, 3, 6, 9], [1, 2, 10, 15], [1, 2, 49, 22], [1, 1, 64, 64]]
      size: [[1, 1], [1, 4], [3, 3], [4, 6], [7, 7], [13, 26], [55, 41]]
      dtype: [float32, float64]
  - name: area-smoke
    mode: area
    grad: true
    tags: [smoke]
    together: [{x: [1, 2, 7], size: [3]}, {x: [1, 2, 7, 4], size: [3, 6]},
               {x: [1, 2, 3, 7, 4], size: [2, 3, 6]}]
