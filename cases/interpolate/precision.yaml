# Each type must deliver its own accuracy, and sums must not be held in half precision.
op: interpolate
cases:
  - name: float64-accuracy
    x: [1, 1, 2, 4000]
    dtype: float64
    size: [2, 3001]
    tags: [smoke]
    matrix: {mode: [bilinear, bicubic]}
  - name: float64-accuracy-1d
    x: [1, 1, 4000]
    dtype: float64
    size: [3001]
    grad: true
    matrix: {mode: [linear, area]}
  - name: half-gradient-sum # 4096 ones make 4096; a float16 sum stops at 2048
    grad: true
    dout: {fill: ones}
    tags: [smoke]
    matrix: {dtype: [float16, bfloat16]}
    together:
      - {mode: linear, x: {values: [[[1]]]}, size: [4096]}
      - {mode: nearest, x: {values: [[[[1]]]]}, size: [64, 64]}
      - {mode: bilinear, x: {values: [[[[1]]]]}, size: [2, 2048]}
      - {mode: bicubic, x: {values: [[[[1]]]]}, size: [16, 16]}
  - name: half-gradient-at-the-border # past the last centre, both taps are the same input
    x: [1, 1, 1, 1, 1]
    mode: trilinear
    size: [27, 1, 2]
    align_mode: 1
    grad: true
    dout: {fill: arange}
    matrix: {dtype: [float16, bfloat16]}
  - name: half-gradient-antialias
    x: [1, 1, 9, 1]
    mode: bicubic
    antialias: true
    size: [3, 57]
    grad: true
    dout: {fill: positive}
    matrix: {dtype: [float16, bfloat16]}
  - name: half-window-sum
    x: {shape: [1, 2, 64, 64], fill: positive}
    matrix: {dtype: [float16, bfloat16], size: [[2, 2], [3, 5]]}
    together: [{mode: area}, {mode: bilinear, antialias: true}]
  - name: constant-stays-constant
    x: {shape: [1, 1, 2, 2], fill: 3}
    size: [5, 5]
    tags: [smoke]
    matrix: {mode: [nearest, bilinear, bicubic, area], dtype: [uint8, float32]}
    expect: {values: [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3]}
  - name: constant-bytes
    dtype: uint8
    matrix: {align_corners: [false, true]}
    together:
      - {mode: linear, x: {shape: [1, 1, 7], fill: 255}, size: [23]}
      - {mode: bilinear, x: {shape: [1, 1, 3, 7], fill: 255}, size: [11, 23]}
      - {mode: bilinear, x: {shape: [1, 1, 9, 17], fill: 201}, size: [4, 7], antialias: true}
      - {mode: trilinear, x: {shape: [1, 1, 2, 3, 3], fill: 7}, size: [5, 7, 11]}
  - name: overshoot-saturates
    x: {shape: [1, 1, 1, 6], values: [0, 0, 255, 255, 0, 255]}
    dtype: uint8
    mode: bicubic
    size: [1, 17]
    matrix: {antialias: [false, true]}
  - name: widest-integers-saturate # as a float, the largest integer rounds up and out of range
    x: {shape: [1, 2, 3, 8], fill: special}
    size: [3, 8]
    matrix: {dtype: [int32, int64], mode: [bilinear, bicubic]}
