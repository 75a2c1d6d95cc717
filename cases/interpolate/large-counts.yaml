# Counts past a block of 1,024 threads, a grid of 65,535 blocks, and 16-bit offsets in either layout.
op: interpolate
cases:
  - name: many-planes-gradient
    x: [2, 33000, 1, 1]
    size: [1, 2]
    grad: only
    matrix: {mode: [nearest, bilinear]}
  - name: many-channels
    grad: true
    size: [3, 2]
    matrix: {mode: [nearest, bilinear, bicubic, area]}
    together: [{x: [1, 2, 2, 129], data_format: NHWC}, {x: [1, 2, 2, 257], data_format: NHWC},
               {x: [1, 2, 2, 1025], data_format: NHWC}, {x: [1, 1025, 2, 2]}]
  - name: long-interleaved # only the offset within a sample is long
    x: [1, 50, 45, 31]
    data_format: NHWC
    size: [7, 6]
    grad: true
    matrix: {mode: [nearest, bilinear, bicubic]}
  - name: long-volume
    x: [1, 1, 43, 41, 40]
    size: [7, 6, 5]
    grad: true
    matrix: {mode: [nearest, trilinear]}
  - name: long-antialias-start
    x: [1, 1, 1, 66000]
    size: [2, 6001]
    mode: bilinear
    antialias: true
