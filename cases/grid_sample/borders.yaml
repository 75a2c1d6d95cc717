# Points on and past the borders, on pixel centres and on the lines between pixels.
op: grid_sample
anchors:
  - &all {mode: [bilinear, nearest], padding_mode: [zeros, border, reflection],
          align_corners: [true, false]}
  # Just inside, just outside, and several reflections away, on each side of each axis.
  - &around [-0.97, 0.31, 0.98, -0.42, 0.13, -0.96, -0.57, 0.99, -1.04, 0.27, 1.03, -0.66,
             0.47, -1.06, -0.23, 1.07, -1.19, 1.21, 1.17, -1.23, -1.38, -1.41, 1.43, 1.37,
             -1.83, 0.61, 2.29, -0.14, 0.71, -2.63, -0.37, 2.87, -3.31, 3.43, 3.59, -3.77,
             -5.21, 0.09, 6.47, -7.13, 0.83, 9.61, -11.29, -0.79, 1.09, 0.93, -0.91, -1.11,
             0.21, 0.53, -0.69, -0.17, 0.39, -0.77, 0.87, 0.67, -0.49, 0.07, 1.53, -0.33]
  - &ends [-1, -1, 1, -1, -1, 1, 1, 1, 1, 0.3, 0.3, 1, -1, -0.3, -0.3, -1, 0, 0,
           3, 0.3, 0.3, -3, 5, -5]
  - &eighths [-1.25, 0.25, -1, 0.5, -0.75, -0.5, -0.5, 0.75, -0.25, -1, 0, -0.25, 0.25, 0,
              0.5, -0.75, 0.75, 1.25, 1.25, -1.25, 1.5, 0.125, -0.375, 1.5]
cases:
  - {name: around, x: [2, 2, 5, 7], grid: {shape: [2, 3, 5, 2], values: *around}, grad: true,
     matrix: {<<: *all, dtype: [float32, float64]}}
  - {name: around-volume, x: [2, 2, 3, 5, 4], grid: {shape: [2, 2, 1, 5, 3], values: *around},
     grad: true, matrix: {<<: *all, dtype: [float32, float64]}}
  - {name: ends, x: [1, 2, 4, 6], grid: {shape: [1, 3, 4, 2], values: *ends}, grad: true,
     matrix: *all}
  - {name: ends-volume, x: [1, 2, 3, 4, 6], grid: {shape: [1, 2, 2, 2, 3], values: *ends},
     grad: true, matrix: *all}
  - {name: ties, grid: {shape: [1, 3, 4, 2], values: *eighths}, grad: true,
     matrix: {mode: [bilinear, nearest], padding_mode: [zeros, border, reflection]},
     together: [{x: [1, 2, 5, 5]}, {x: [1, 2, 4, 8], align_corners: false}]}
  - {name: unit-lengths, grid: {shape: [1, 5, 6, 2], values: *around}, grad: true, cover: pairs,
     matrix: {<<: *all, x: [[1, 2, 1, 1], [1, 1, 1, 4], [1, 1, 3, 1], [1, 1, 2, 2]]}}
  - {name: unit-depth, x: [1, 2, 1, 3, 2], grid: {shape: [1, 2, 2, 5, 3], values: *around},
     grad: true, cover: pairs, matrix: *all}
  - {name: far, x: [1, 2, 5, 6], grid: {shape: [1, 6, 7, 2], fill: wide}, grad: true, matrix: *all,
     cover: pairs}
  - name: past-int32
    x: [1, 2, 3, 4]
    grid: {values: [[[[3.0e+9, 0.3], [-3.0e+9, 0.3], [0.3, 1.0e+20], [2863311616, -1.0e+20],
                     [1.5, 0.3]]]]}
    grad: true
    matrix: {mode: [bilinear, nearest], padding_mode: [zeros, border]}
  - name: half-around
    x: [2, 2, 5, 7]
    grid: {shape: [2, 3, 5, 2], values: *around}
    cover: pairs
    matrix: {<<: *all, dtype: [float16, bfloat16]}
  - name: nan-at-the-border  # a kernel that clamps the index and then weighs by 0 spreads it
    x: {values: [[[[.nan, 1, .inf], [2, 3, 4], [-.inf, 5, .nan]]]]}
    grid: {shape: [1, 5, 6, 2], values: *around}
    matrix: {mode: [bilinear, nearest], padding_mode: [zeros, border]}

  - name: nearest-within-half-a-pixel
    tags: [smoke]
    x: [1, 1, 2, 2, 3]
    grid: {shape: [1, 1, 1, 2, 3], values: [1.2, 0.6, 0.6, 0.1, -1.4, 0.6]}
    mode: nearest
  - name: slope-on-the-last-pixel
    tags: [smoke]
    x: {values: [[[[1, 2, 3], [4, 5, 6]]]]}
    grid: {values: [[[[1, 0.5]]]]}
    padding_mode: border
    grad: true
    dout: {fill: ones}
