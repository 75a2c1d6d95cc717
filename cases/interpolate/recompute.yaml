# recompute_scale_factor: the size comes from the scale, and then the ratio from the sizes.
op: interpolate
anchors:
  - &both {recompute_scale_factor: true, grad: true, tags: [smoke], matrix: {via: [function, layer]}}
cases:
  - {<<: *both, name: recomputed-scale, x: [2, 3, 7, 8], mode: bilinear, scale_factor: 1.6,
     expect: {shape: [2, 3, 11, 12]}}
  - {<<: *both, name: recomputed-list, x: [2, 3, 9, 6], mode: bilinear, scale_factor: [2.3, 0.7],
     align_corners: true, expect: {shape: [2, 3, 20, 4]}}
  - {<<: *both, name: recomputed-tensor, x: [2, 3, 9, 6], mode: bilinear,
     scale_factor: {tensor: [2.3, 0.7]}, align_corners: true, expect: {shape: [2, 3, 20, 4]}}
  - {<<: *both, name: recomputed-0d-tensor, x: [2, 3, 7, 8], mode: bilinear,
     scale_factor: {tensor: 1.6}, expect: {shape: [2, 3, 11, 12]}}
  - {<<: *both, name: recomputed-nearest-3d, x: [2, 3, 4, 7, 8], scale_factor: 1.6,
     expect: {shape: [2, 3, 6, 11, 12]}}
  - {<<: *both, name: recomputed-linear, x: [2, 3, 8], mode: linear, scale_factor: 1.6,
     expect: {shape: [2, 3, 12]}}
  - {<<: *both, name: recomputed-with-size-and-scale, x: [2, 3, 7, 8], mode: bilinear,
     size: [11, 12], scale_factor: 1.6, expect: {error: ValueError}}
  - {<<: *both, name: recomputed-three-scales, x: [2, 3, 7, 8], mode: bilinear,
     scale_factor: [1.6, 1.6, 1.6], expect: {error: ValueError}}
  - {<<: *both, name: recomputed-two-scales, x: [2, 3, 4, 7, 8], scale_factor: [1.6, 1.6],
     expect: {error: ValueError}}

  - name: recomputed-channels-last
    x: [1, 4, 6, 3]
    data_format: NHWC
    scale_factor: 2
    recompute_scale_factor: true
    tags: [smoke]
    matrix: {mode: [nearest, bilinear, bicubic], via: [function, layer]}
    expect: {shape: [1, 8, 12, 3]}

  - name: recompute
    grad: true
    matrix:
      scale_factor: [0.6, 1.1, 1.6, 2, 2.75]
      recompute_scale_factor: [true, false]
    together:
      - {mode: linear, x: [2, 2, 9]}
      - {mode: linear, x: [2, 9, 4], data_format: NWC}
      - {mode: nearest, x: [1, 2, 7, 9]}
      - {mode: nearest, x: [1, 7, 9, 4], data_format: NHWC}
      - {mode: nearest, x: [1, 5, 4, 7, 4], data_format: NDHWC}
      - {mode: bilinear, x: [1, 2, 7, 9]}
      - {mode: bilinear, x: [1, 2, 7, 9], align_mode: 1}
      - {mode: bilinear, x: [1, 2, 7, 9], antialias: true}
      - {mode: bilinear, x: [1, 7, 9, 4], data_format: NHWC}
      - {mode: bicubic, x: [1, 2, 7, 9]}
      - {mode: bicubic, x: [1, 2, 7, 9], align_corners: true}
      - {mode: trilinear, x: [1, 2, 4, 5, 7]}
      - {mode: trilinear, x: [1, 4, 5, 7, 4], data_format: NDHWC}

  - name: recomputed-one-channel-last # misread as channels-first, this leaves no output
    x: [1, 8, 6, 1]
    data_format: NHWC
    scale_factor: 0.5
    recompute_scale_factor: true
    expect: {shape: [1, 4, 3, 1]}

  - name: recomputed-leaves-nothing-last # misread as channels-first, this has an output
    x: [1, 1, 4, 4]
    data_format: NHWC
    scale_factor: 0.3
    recompute_scale_factor: true
    expect: {error: true}
