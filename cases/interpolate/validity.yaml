# Each validity rule from both sides of its edge.
op: interpolate
tags: [smoke]
anchors:
  - &refused {expect: {error: true}}
  - &image {x: [1, 2, 4, 6], size: [3, 5]}
  - &scaled {x: [1, 2, 4, 6], scale_factor: 1.5}
  - &modes [nearest, bilinear, bicubic, area]
  - &sampling [nearest, bilinear, bicubic]
cases:
  - {name: plain-size, <<: *image, matrix: {mode: *modes, data_format: [null, NCHW, NHWC]}}
  - {name: plain-scale, <<: *scaled, matrix: {mode: *sampling, recompute_scale_factor: [null, true]}}

  - {name: unknown-mode, <<: [*image, *refused], matrix: {mode: [cubic, lanczos]}}
  - {name: mode-for-another-rank, <<: [*image, *refused], matrix: {mode: [linear, trilinear]}}
  - name: rank-for-another-mode
    <<: *refused
    matrix: {mode: [bilinear, bicubic]}
    together: [{x: [1, 2, 4], size: [3]}, {x: [1, 2, 4, 4, 4], size: [3, 3, 3]}]
  - name: rank-out-of-range
    <<: *refused
    matrix: {mode: [nearest, area]}
    together: [{x: [4, 6], size: [3]}, {x: [1, 1, 2, 2, 2, 2], size: [3, 3, 3, 3]}]
  - {name: format-for-another-rank, <<: [*image, *refused],
     matrix: {mode: *modes, data_format: [NCW, NDHWC, CHWN]}}

  - {name: neither-size-nor-scale, x: [1, 2, 4, 6], matrix: {mode: *modes}, expect: {error: ValueError}}
  - {name: size-and-scale, <<: *image, scale_factor: 2, matrix: {mode: *modes},
     expect: {error: ValueError}}
  - {name: size-with-recompute, <<: *image, recompute_scale_factor: true, matrix: {mode: *modes},
     expect: {error: ValueError}}
  - {name: size-without-recompute, <<: *image, recompute_scale_factor: false}

  - {name: size-of-wrong-length, <<: [*image, *refused],
     matrix: {size: [[], [3], [3, 5, 2], {tensor: [3]}, {tensor: [3, 5, 2]}], mode: *modes}}
  - {name: size-not-positive, <<: [*image, *refused],
     matrix: {size: [[0, 5], [3, 0], [-1, 5], {tensor: [3, 0]}, [{tensor: -3}, 5]], mode: *modes}}
  - {name: size-not-positive-1d-3d, <<: *refused,
     together: [{mode: linear, x: [1, 2, 4], size: [0]},
                {mode: trilinear, x: [1, 2, 2, 4, 6], size: [0, 3, 5]}]}
  - {name: size-of-one, <<: *image, size: [1, 5]}

  - {name: scale-of-wrong-length, <<: [*scaled, *refused],
     matrix: {scale_factor: [[], [2], [2, 2, 2], {tensor: [2, 2, 2]}], mode: *sampling}}
  - {name: scale-not-positive, <<: [*scaled, *refused],
     matrix: {scale_factor: [0, -1.5, [1.5, 0], [-2, 2], {tensor: -1.5}, .nan], mode: *sampling,
              recompute_scale_factor: [null, true]}}
  - {name: scale-leaves-nothing, <<: [*scaled, *refused],
     matrix: {scale_factor: [0.24, [1, 0.16]], mode: *sampling, recompute_scale_factor: [null, true]}}
  - {name: scale-leaves-one, <<: *scaled, matrix: {scale_factor: [0.25, [1, 0.17]]}}

  - {name: empty-spatial-axis, <<: [*image, *refused],
     matrix: {x: [[1, 2, 0, 6], [1, 2, 4, 0]], mode: *modes}}
  - {name: empty-spatial-axis-1d-3d, <<: *refused,
     together: [{mode: linear, x: [1, 2, 0], size: [3]},
                {mode: trilinear, x: [1, 2, 0, 4, 6], size: [2, 3, 5]}]}

  - {name: align-mode-out-of-range, <<: [*image, *refused], matrix: {align_mode: [-1, 2], mode: *modes}}
  - {name: corners-with-nearest, <<: [*image, *refused], align_corners: true}
  - {name: antialias-with-other-modes, <<: [*image, *refused], antialias: true,
     matrix: {mode: [nearest, area]}}
  - {name: antialias-with-other-ranks, <<: *refused, antialias: true,
     together: [{mode: linear, x: [1, 2, 4], size: [3]},
                {mode: trilinear, x: [1, 2, 2, 4, 6], size: [2, 3, 5]}]}
