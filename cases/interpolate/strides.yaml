# Inputs and upstream gradients that are not contiguous in memory.
op: interpolate
cases:
  - name: strided
    grad: true
    matrix:
      x: [[2, 3, 4, 5], {shape: [2, 3, 4, 5], strides: transposed},
          {shape: [2, 3, 4, 5], strides: sliced}]
      dout: [{}, {strides: transposed}, {strides: sliced}]
      size: [[4, 5], [7, 3]]
    together: [{mode: nearest}, {mode: bilinear}, {mode: bicubic}, {mode: area},
               {mode: bilinear, antialias: true}, {mode: nearest, data_format: NHWC},
               {mode: bilinear, data_format: NHWC}]
  - name: strided-1d-3d
    grad: true
    matrix: {dout: [{strides: transposed}, {strides: sliced}]}
    together:
      - {mode: linear, x: {shape: [2, 3, 5], strides: transposed}, size: [8]}
      - {mode: linear, x: {shape: [2, 3, 5], strides: sliced}, size: [8]}
      - {mode: trilinear, x: {shape: [1, 2, 3, 4, 5], strides: transposed}, size: [4, 3, 6]}
      - {mode: nearest, x: {shape: [1, 2, 3, 4, 5], strides: sliced}, size: [4, 3, 6]}
