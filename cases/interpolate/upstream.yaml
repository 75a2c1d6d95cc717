# Gradients keep NaN, infinity and tiny values in 16 bits, as loss scaling needs, and at every rank.
op: interpolate
cases:
  - name: upstream-half
    x: [1, 2, 5, 6]
    grad: only
    matrix:
      dout: [{fill: special}, {fill: tiny}]
      size: [[4, 5], [7, 11]]
      dtype: [float16, bfloat16]
      mode: [nearest, bilinear, bicubic]
  - name: upstream-1d-3d
    grad: only
    matrix: {dout: [{fill: special}, {fill: wide}, {fill: tiny}]}
    together:
      - {mode: linear, x: [2, 3, 20], size: [33]}
      - {mode: area, x: [2, 3, 33], size: [20]}
      - {mode: nearest, x: [1, 2, 4, 4, 5], size: [5, 3, 7]}
      - {mode: trilinear, x: [1, 2, 4, 4, 5], size: [5, 3, 7]}
