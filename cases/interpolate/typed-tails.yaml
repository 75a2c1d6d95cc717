# Vector tails for each element size: a vector holds another number of each, and each has its own loop.
op: interpolate
cases:
  - name: typed-channel-tails
    data_format: NHWC
    size: [4, 3]
    grad: true
    matrix:
      x: [[2, 3, 2, 2], [2, 3, 2, 4], [2, 3, 2, 7], [2, 3, 2, 11], [2, 3, 2, 16], [2, 3, 2, 35]]
      dtype: [float16, bfloat16, float64, uint8]
      mode: [nearest, bilinear]
  - name: typed-width-tails
    grad: true
    matrix:
      x: [[1, 2, 2, 7], [1, 2, 2, 18], [1, 2, 2, 35], [1, 2, 2, 70]]
      scale_factor: [2, 0.5]
      dtype: [float16, float64, uint8]
      mode: [nearest, bilinear]
  - name: pixels # grey, RGB and RGBA bytes go to image routines
    dtype: uint8
    data_format: NHWC
    matrix: {x: [[2, 6, 18, 1], [2, 6, 18, 3], [2, 6, 18, 4]], size: [[3, 9], [12, 36], [5, 23]]}
    together: [{mode: nearest}, {mode: bilinear}, {mode: bicubic}]
