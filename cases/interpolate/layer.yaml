# The Upsample layer passes on every argument at every rank, and refuses what the function refuses.
op: interpolate
anchors:
  - &layer {via: layer, grad: true}
  - &linear [{align_mode: 0}, {align_mode: 1}, {align_corners: true}]
cases:
  - {<<: *layer, name: layer-1d, x: [2, 5, 3], mode: linear, size: [7],
     matrix: {data_format: [NCW, NWC]}, together: *linear}
  - {<<: *layer, name: layer-3d, x: [1, 3, 4, 5, 2], mode: trilinear, size: [5, 3, 7],
     matrix: {data_format: [NCDHW, NDHWC]}, together: *linear}
  - {<<: *layer, name: layer-nearest-3d, x: [1, 3, 4, 5, 2], scale_factor: 1.5,
     matrix: {data_format: [NCDHW, NDHWC]}}
  - name: layer-refuses
    via: layer
    x: [1, 2, 4, 6]
    mode: bilinear
    expect: {error: true}
    together:
      - {size: [3, 5], recompute_scale_factor: true}
      - {size: [3, 5], scale_factor: 2}
      - {size: [3, 5], data_format: NCW}
      - {size: [3, 5], align_mode: 2}
      - {size: [3, 5], mode: nearest, align_corners: true}
      - {size: [3, 0]}
      - {scale_factor: -1}
