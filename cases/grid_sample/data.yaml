# Types, extreme values and strides, in the input, the grid and the upstream gradient.
op: grid_sample
anchors:
  - &plane {x: [2, 3, 5, 6], grid: [2, 4, 3, 2]}
  - &modes [bilinear, nearest]
cases:
  - name: types
    grad: true
    matrix: {mode: *modes, dtype: [float16, bfloat16, float64]}
    together: [*plane, {x: [1, 2, 3, 4, 5], grid: [1, 2, 3, 2, 3]}]
  - name: values
    grid: [1, 5, 5, 2]
    grad: true
    matrix:
      mode: *modes
      x: [{shape: [1, 2, 6, 7], fill: wide}, {shape: [1, 2, 6, 7], fill: huge},
          {shape: [1, 2, 6, 7], fill: tiny}, {shape: [1, 2, 6, 7], fill: special}]
  - {name: negative-zero, x: {shape: [1, 1, 2, 2], fill: -0.0}, grid: [1, 2, 2, 2], mode: nearest}
  - {name: upstream, <<: *plane, grad: true,
     matrix: {mode: *modes, dout: [{fill: wide}, {fill: special}, {strides: transposed}]}}
  - name: strides
    <<: *plane
    grad: true
    matrix: {mode: *modes}
    together:
      - {x: {shape: [2, 3, 5, 6], strides: transposed}}
      - {x: {shape: [2, 3, 5, 6], strides: sliced}}
      - {grid: {shape: [2, 4, 3, 2], strides: transposed}}
      - {grid: {shape: [2, 4, 3, 2], strides: sliced}}
