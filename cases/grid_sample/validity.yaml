# Each validity rule from both sides of its edge, and calls that need only not crash.
op: grid_sample
anchors:
  - &plain {x: [2, 2, 3, 4], grid: [2, 2, 3, 2]}
  - &refused {<<: *plain, expect: {error: true}}
cases:
  - {name: plain, <<: *plain}
  - {name: unknown-mode, <<: *refused, matrix: {mode: [bicubic, area]}}
  - {name: unknown-padding-mode, <<: *refused, padding_mode: reflect}
  - {name: another-rank, <<: *refused, matrix: {x: [[2, 2, 3], [2, 2, 3, 4, 1, 1]]}}
  - {name: grid-of-another-rank, <<: *refused, matrix: {grid: [[2, 3, 2], [2, 2, 3, 1, 2]]}}
  - {name: volume-with-a-flat-grid, <<: *refused, x: [2, 2, 3, 4, 2]}
  - {name: grid-of-another-width, <<: *refused, matrix: {grid: [[2, 2, 3, 1], [2, 2, 3, 3]]}}
  - {name: grid-of-another-batch, <<: *refused, matrix: {grid: [[1, 2, 3, 2], [3, 2, 3, 2]]}}
  - name: grid-not-finite
    x: [1, 2, 3, 4]
    grid: {values: [[[[.nan, 0.3], [0.3, .inf], [-.inf, .nan]]]]}
    matrix: {mode: [bilinear, nearest], padding_mode: [zeros, border, reflection]}
  - {name: no-pixels, <<: *plain, x: [2, 2, 0, 4]}
