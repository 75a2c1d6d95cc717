# Shuffling keeps the bits of every type, whatever the strides are.
anchors:
  - &both [{op: pixel_shuffle, upscale_factor: 2}, {op: pixel_unshuffle, downscale_factor: 2}]
cases:
  - {name: types, x: {shape: [1, 8, 2, 4], fill: wide}, grad: true, together: *both,
     matrix: {dtype: [float16, bfloat16, float64, uint8, int32, int64]}}
  - {name: values, together: *both,
     matrix: {x: [{shape: [1, 8, 4, 4], fill: special}, {shape: [1, 4, 2, 2], fill: tiny}]}}
  - {name: strides, grad: true, dout: {strides: transposed}, together: *both,
     matrix: {x: [{shape: [2, 8, 2, 4], strides: transposed}, {shape: [2, 8, 2, 4], strides: sliced}]}}
