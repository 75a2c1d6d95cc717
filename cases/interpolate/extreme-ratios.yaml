# Growing and shrinking by a hundred and more: long windows, long gradient sums, narrow accumulators.
op: interpolate
cases:
  - name: large-scale
    x: [1, 2, 2, 3]
    grad: true
    matrix: {scale_factor: [[1, 100], [129.5, 1], [1.5, 300]], mode: [nearest, bilinear, bicubic]}
  - name: small-scale
    x: [1, 1, 3, 700]
    grad: true
    matrix: {scale_factor: [[1, 0.01], [0.7, 0.003]]}
    together: [{mode: nearest}, {mode: bilinear}, {mode: bicubic}, {mode: bilinear, antialias: true},
               {mode: bicubic, antialias: true}]
  - name: long-window
    grad: true
    matrix: {x: [[1, 2, 600, 3], [1, 2, 3, 600]], size: [[2, 2], [3, 3]]}
    together: [{mode: area}, {mode: bilinear, antialias: true}, {mode: bicubic, antialias: true}]
  - name: half-global-mean # the sum of a plane stalls in its own type
    mode: area
    matrix: {dtype: [float16, bfloat16]}
    together:
      - {x: {shape: [1, 2, 4096], fill: positive}, size: [1]}
      - {x: {shape: [1, 2, 64, 64], fill: positive}, size: [1, 1]}
      - {x: {shape: [1, 2, 16, 16, 16], fill: positive}, size: [1, 1, 1]}
  - name: byte-window-sum # the sum of a window passes 16 bits
    dtype: uint8
    matrix: {x: [[1, 2, 48, 48], {shape: [1, 1, 48, 48], fill: 255}], size: [[1, 1], [2, 2]]}
    together: [{mode: area}, {mode: bilinear, antialias: true}]
