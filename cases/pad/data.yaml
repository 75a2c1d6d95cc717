# Types, the value's precision, extreme values and strides.
op: pad
anchors:
  - &plane {x: [1, 2, 3, 4], pad: [1, 2, 2, 1]}
  - &whole {x: [3, 4], pad: [1, 2, 2, 1]}
cases:
  - name: types
    grad: true
    value: 1
    matrix: {dtype: [float16, bfloat16, uint8, int8, int32, int64, bool, complex64]}
    together: [*whole, *plane, {<<: *plane, mode: reflect}]
  - {name: wide-integers, x: {shape: [1, 2, 3, 4], fill: huge}, pad: [1, 2, 2, 1],
     matrix: {dtype: [int32, int64], mode: [constant, replicate]}}
  - {name: value, together: [*whole, *plane], matrix: {value: [0.1, -.inf, .nan, 3.0e+38]}}
  - {name: value-of-float64, dtype: float64, together: [*whole, *plane],
     matrix: {value: [0.1, 1.0e+300]}}
  - {name: value-of-an-integer, value: 16777217, together: [*whole, *plane],
     matrix: {dtype: [int32, int64]}}
  - {name: value-in-half, <<: *plane, value: 0.3, matrix: {dtype: [float16, bfloat16]}}
  - name: values
    pad: [1, 2, 2, 1]
    matrix:
      mode: [constant, reflect]
      x: [{shape: [1, 2, 6, 7], fill: special}, {shape: [1, 2, 3, 4], fill: tiny},
          {shape: [1, 1, 3, 3], fill: -0.0}]
  - {name: nan-bits, x: {file: ../nan-bits.npy}, pad: [1, 1]}
  - {name: upstream, <<: *plane, grad: true,
     matrix: {mode: [constant, replicate],
              dout: [{fill: wide}, {fill: huge}, {fill: special}, {strides: transposed}]}}
  - {name: long-sum, x: [1, 1, 1], pad: [0, 2500], mode: replicate, grad: true, dout: {fill: ones},
     matrix: {dtype: [float16, bfloat16, float32]}}
  - name: strides
    grad: true
    matrix: {x: [{shape: [2, 2, 3, 4], strides: transposed}, {shape: [2, 2, 3, 4], strides: sliced}]}
    together: [{pad: [1, 2]}, {pad: [1, 2, 2, 1]}, {pad: [1, 2, 2, 1], mode: circular}]
