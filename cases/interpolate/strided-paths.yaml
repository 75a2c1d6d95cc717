# Views on the paths that convert or copy first: other types, channels-last, doubling and the layer.
op: interpolate
anchors:
  - &images [{shape: [2, 3, 4, 5], strides: transposed}, {shape: [2, 3, 4, 5], strides: sliced}]
cases:
  - name: strided-types
    size: [5, 7]
    grad: true
    dout: {strides: sliced}
    matrix: {x: *images, dtype: [float16, bfloat16, float64, uint8], mode: [nearest, bilinear, bicubic]}
  - name: strided-channels-last
    grad: true
    matrix: {dout: [{strides: transposed}, {strides: sliced}]}
    together:
      - {mode: linear, data_format: NWC, x: {shape: [2, 5, 3], strides: transposed}, size: [8]}
      - {mode: linear, data_format: NWC, x: {shape: [2, 5, 3], strides: sliced}, size: [8]}
      - {mode: bicubic, data_format: NHWC, x: {shape: [2, 4, 5, 3], strides: transposed}, size: [6, 3]}
      - {mode: bicubic, data_format: NHWC, x: {shape: [2, 4, 5, 3], strides: sliced}, size: [6, 3]}
      - {mode: trilinear, data_format: NDHWC, x: {shape: [2, 2, 3, 4, 3], strides: transposed}, size: [3, 2, 5]}
      - {mode: trilinear, data_format: NDHWC, x: {shape: [2, 2, 3, 4, 3], strides: sliced}, size: [3, 2, 5]}
      - {mode: nearest, data_format: NDHWC, x: {shape: [2, 2, 3, 4, 3], strides: transposed}, size: [3, 2, 5]}
      - {mode: nearest, data_format: NDHWC, x: {shape: [2, 2, 3, 4, 3], strides: sliced}, size: [3, 2, 5]}
  - name: strided-whole-factors
    grad: true
    dout: {strides: transposed}
    matrix: {x: *images, scale_factor: [0.5, 1, 2], mode: [nearest, bilinear], via: [function, layer]}
