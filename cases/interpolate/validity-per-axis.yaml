# A check that holds for one axis must hold for each: the fault goes on every axis of a volume in turn.
op: interpolate
anchors:
  - &volume {x: [1, 2, 3, 4, 5], expect: {error: true}}
  - &modes [nearest, trilinear]
cases:
  - {name: volume-size-not-positive, <<: *volume,
     matrix: {size: [[2, 0, 4], [2, 3, 0], [-2, 3, 4], [2, -3, 4], [2, 3, -4], [2, -3, -4],
                     {tensor: [2, 3, 0]}], mode: *modes}}
  - {name: volume-scale-not-positive, <<: *volume,
     matrix: {scale_factor: [[0, 2, 2], [2, -1, 2], [2, 2, 0], [2, 2, -1]], mode: *modes}}
  - {name: volume-scale-leaves-nothing, <<: *volume,
     matrix: {scale_factor: [[0.3, 1, 1], [1, 0.2, 1], [1, 1, 0.19]], mode: *modes}}
  - {name: volume-empty-axis, <<: *volume, size: [2, 3, 4],
     matrix: {x: [[1, 2, 3, 0, 5], [1, 2, 3, 4, 0]], mode: *modes}}
  - {name: volume-size-of-wrong-length, <<: *volume, matrix: {size: [[2, 3], [2, 3, 4, 5]], mode: *modes}}
