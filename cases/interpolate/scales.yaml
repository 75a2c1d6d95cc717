# A scale gives the length floor(n * s), in float64, and the ratio 1/s.
op: interpolate
cases:
  - name: scale-1d
    mode: linear
    grad: true
    matrix:
      x: [[1, 2, 7], [1, 2, 10], [1, 2, 25]]
      scale_factor: [0.3, 0.3333333333333333, 0.5, 0.57, 0.7, 0.99, 1.01, 1.25, 1.5, 2.3, 3.7, 10.1]
    together: [{align_mode: 0}, {align_mode: 1}, {align_corners: true}]
  - name: scale-2d
    grad: true
    matrix:
      x: [[1, 2, 7, 10], [1, 7, 10, 9]]
      scale_factor: [0.3, 0.5, 0.75, 1.3, 1.5, 2.3, 3, [0.6, 1.7], [2.5, 0.45], [1, 1.9], [2.1, 2.05]]
    together: [{mode: nearest}, {mode: bilinear}, {mode: bilinear, align_mode: 1},
               {mode: bilinear, align_corners: true}, {mode: bicubic},
               {mode: bicubic, align_corners: true}, {mode: bilinear, antialias: true},
               {mode: bicubic, antialias: true}]
  - name: scale-channels-last
    x: [2, 7, 10, 3]
    data_format: NHWC
    grad: true
    matrix: {scale_factor: [0.5, 1.3, [0.6, 1.7], [2.5, 0.45]], mode: [nearest, bilinear, bicubic]}
  - name: scale-3d
    x: [1, 4, 5, 4, 7]
    grad: true
    matrix:
      scale_factor: [0.5, 1.3, 2, [0.6, 1.7, 1.2], [2.5, 1, 0.5]]
      data_format: [NCDHW, NDHWC]
    together: [{mode: nearest}, {mode: trilinear}, {mode: trilinear, align_mode: 1},
               {mode: trilinear, align_corners: true}]

  - name: length-at-the-edge # each product lies within a rounding of a whole number
    mode: linear
    tags: [smoke]
    together:
      - {x: [1, 1, 10], scale_factor: {tensor: 0.7}, expect: {shape: [1, 1, 6]}}
      - {x: [1, 1, 10], scale_factor: 0.7, expect: {shape: [1, 1, 7]}}
      - {x: [1, 1, 10], scale_factor: 0.7999999999999999, expect: {shape: [1, 1, 7]}}
      - {x: [1, 1, 100], scale_factor: 0.29, expect: {shape: [1, 1, 28]}}
      - {x: [1, 1, 100], scale_factor: 0.57, expect: {shape: [1, 1, 56]}}
      - {x: [1, 1, 50], scale_factor: 1.1, expect: {shape: [1, 1, 55]}}
      - {x: [1, 1, 49], scale_factor: 0.08163265306122448, expect: {shape: [1, 1, 3]}}
  - name: length-at-the-edge-2d
    x: [1, 1, 10, 100]
    matrix:
      scale_factor: [[0.7999999999999999, 0.29], {tensor: [0.7, 0.57]}, [2.3, 0.07], [0.9, 1.15]]
      mode: [nearest, bilinear, bicubic]
      recompute_scale_factor: [false, true]
