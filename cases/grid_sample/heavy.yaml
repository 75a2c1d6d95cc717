# Shapes of real models.
op: grid_sample
tags: [heavy]
cases:
  - {name: deformable-attention, x: [8, 32, 80, 80], grid: [8, 300, 4, 2], align_corners: false,
     grad: true}
  - {name: flow-warp, x: [1, 3, 256, 448], grid: [1, 256, 448, 2], padding_mode: border}
  - {name: correlation-lookup, x: [713, 1, 23, 31], grid: [713, 9, 9, 2]}
  - {name: text-rectification, x: [8, 3, 32, 100], grid: [8, 32, 100, 2], grad: true}
  - {name: volume-registration, x: [1, 1, 40, 48, 56], grid: [1, 40, 48, 56, 3],
     matrix: {mode: [bilinear, nearest]}}
