# Counts around vector widths, long axes, empty arrays, and the gradient of only one input.
op: grid_sample
anchors:
  - &all {mode: [bilinear, nearest], padding_mode: [zeros, border, reflection],
          align_corners: [true, false]}
cases:
  - name: counts
    grad: true
    cover: pairs
    matrix: *all
    together:
      - {x: [1, 1, 6, 9], grid: [1, 1, 1, 2]}
      - {x: [3, 3, 4, 5], grid: [3, 1, 7, 2]}
      - {x: [1, 8, 7, 4], grid: [1, 4, 4, 2]}
      - {x: [2, 17, 3, 3], grid: [2, 11, 3, 2]}
      - {x: [1, 2, 8, 8], grid: [1, 8, 8, 2]}
      - {x: [3, 1, 2, 3, 4], grid: [3, 3, 2, 1, 3]}
      - {x: [1, 9, 4, 3, 2], grid: [1, 2, 3, 3, 3]}
  - name: long-axis
    grad: true
    cover: pairs
    matrix: {<<: *all, x: [[1, 1, 2, 3001], [1, 1, 2501, 2]], dtype: [float32, float64]}
    grid: [1, 5, 5, 2]
  - {name: past-65536-pixels, x: [1, 1, 259, 257], grid: [1, 16, 16, 2],
     matrix: {mode: [bilinear, nearest]}}
  - name: many-points-on-a-pixel
    x: [1, 1, 2, 2]
    grid: [1, 32, 32, 2]
    grad: true
    dout: {fill: positive}
    matrix: {mode: [bilinear, nearest]}
  - name: empty
    grad: true
    together:
      - {x: [0, 2, 3, 4], grid: [0, 2, 2, 2]}
      - {x: [1, 0, 3, 4], grid: [1, 2, 2, 2]}
      - {x: [1, 2, 3, 4], grid: [1, 0, 2, 2]}
      - {x: [0, 2, 3, 4, 2], grid: [0, 2, 2, 1, 3]}
  # A spatial transformer learns the grid of an image that has no gradient.
  - name: gradient-of-the-grid-alone
    grad: [grid]
    matrix: {mode: [bilinear, nearest]}
    together: &ranks [{x: [1, 2, 3, 4], grid: [1, 2, 3, 2]}, {x: [1, 2, 3, 4, 2], grid: [1, 2, 1, 2, 3]}]
  - {name: gradient-of-x-alone, grad: [x], matrix: {mode: [bilinear, nearest]}, together: *ranks}
