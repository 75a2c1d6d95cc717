# Where each element goes: on paper, and for each factor, layout and count of channels.
anchors:
  - &up {op: pixel_shuffle, upscale_factor: 2}
  - &down {op: pixel_unshuffle, downscale_factor: 2}
cases:
  - {name: by-hand, <<: *up, x: {shape: [1, 8, 1, 2], fill: arange}, grad: true, tags: [smoke],
     expect: {shape: [1, 2, 2, 4], values: [0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15]}}
  - {name: by-hand-channels-last, <<: *up, x: {shape: [1, 1, 1, 8], fill: arange}, data_format: NHWC,
     expect: {shape: [1, 2, 2, 2], values: [0, 4, 1, 5, 2, 6, 3, 7]}}
  - {name: by-hand, <<: *down, x: {shape: [1, 2, 2, 4], fill: arange}, grad: true, tags: [smoke],
     expect: {shape: [1, 8, 1, 2], values: [0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15]}}
  - {name: by-hand-channels-last, <<: *down, x: {shape: [1, 2, 2, 2], fill: arange},
     data_format: NHWC, expect: {shape: [1, 1, 1, 8], values: [0, 2, 4, 6, 1, 3, 5, 7]}}

  - name: factors
    op: pixel_shuffle
    grad: true
    together:
      - {upscale_factor: 1, x: [2, 3, 4, 5]}
      - {upscale_factor: 2, x: [2, 12, 3, 5]}
      - {upscale_factor: 2, x: [1, 4, 2, 19]}
      - {upscale_factor: 2, x: [1, 68, 2, 3]}
      - {upscale_factor: 3, x: [2, 18, 2, 3]}
      - {upscale_factor: 4, x: [1, 48, 3, 2]}
      - {upscale_factor: 5, x: [1, 25, 1, 1]}
      - {upscale_factor: 1, x: [2, 4, 5, 3], data_format: NHWC}
      - {upscale_factor: 2, x: [2, 3, 5, 12], data_format: NHWC}
      - {upscale_factor: 2, x: [1, 4, 4, 4], data_format: NHWC}
      - {upscale_factor: 2, x: [1, 2, 3, 68], data_format: NHWC}
      - {upscale_factor: 3, x: [2, 2, 3, 18], data_format: NHWC}
  - name: factors
    op: pixel_unshuffle
    grad: true
    together:
      - {downscale_factor: 1, x: [2, 3, 4, 5]}
      - {downscale_factor: 2, x: [2, 3, 6, 10]}
      - {downscale_factor: 2, x: [1, 1, 4, 38]}
      - {downscale_factor: 2, x: [1, 17, 4, 6]}
      - {downscale_factor: 3, x: [2, 2, 6, 9]}
      - {downscale_factor: 4, x: [1, 3, 12, 8]}
      - {downscale_factor: 5, x: [1, 1, 5, 5]}
      - {downscale_factor: 1, x: [2, 4, 5, 3], data_format: NHWC}
      - {downscale_factor: 2, x: [2, 6, 10, 3], data_format: NHWC}
      - {downscale_factor: 2, x: [1, 4, 4, 4], data_format: NHWC}
      - {downscale_factor: 2, x: [1, 4, 6, 17], data_format: NHWC}
      - {downscale_factor: 3, x: [2, 6, 9, 2], data_format: NHWC}
  - {name: layer, x: [2, 8, 6, 12], via: layer, grad: true, together: [*up, *down],
     matrix: {data_format: [NCHW, NHWC]}}
  - {name: empty, grad: true, together: [*up, *down], matrix: {x: [[0, 4, 2, 2], [1, 4, 0, 2]]}}
