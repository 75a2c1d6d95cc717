# Results that can be worked out on paper. They check the reference too.
anchors:
  - &five {x: {values: [[[1, 5, 2, 4, 3]]]}}
  - &square {x: {values: [[[[1, 2, 3], [4, 9, 6], [7, 8, 5]]]]}}
  - &cube {x: {shape: [1, 1, 2, 2, 3], fill: arange}}
cases:
  - {name: by-hand, op: max_pool1d, <<: *five, kernel_size: 2, expect: {values: [5, 4]}}
  - {name: by-hand-ceil, op: max_pool1d, <<: *five, kernel_size: 2, ceil_mode: true, return_mask: true,
     expect: {values: [5, 4, 3]}}
  - {name: by-hand-same, op: max_pool1d, <<: *five, kernel_size: 2, stride: 1, padding: SAME,
     expect: {values: [5, 5, 4, 4, 3]}}
  - {name: by-hand-negative, op: max_pool1d, x: {values: [[[-3, -1, -2]]]}, kernel_size: 2, padding: 1,
     expect: {values: [-3, -1]}}
  - {name: by-hand, op: max_pool2d, <<: *square, kernel_size: 2, padding: 1, return_mask: true,
     expect: {values: [1, 3, 7, 9]}}
  - {name: by-hand, op: max_pool3d, <<: *cube, kernel_size: 2, stride: 1, expect: {values: [10, 11]}}

  - {name: by-hand, op: avg_pool1d, <<: *five, kernel_size: 3, stride: 2, padding: 1,
     expect: {values: [3, 3.66667, 3.5]}}
  - {name: by-hand-inclusive, op: avg_pool1d, <<: *five, kernel_size: 3, stride: 2, padding: 1,
     exclusive: false, expect: {values: [2, 3.66667, 2.33333]}}
  # What ceil_mode's last window has past the padding is not padding, and never counts.
  - {name: by-hand-overhang, op: avg_pool1d, <<: *five, kernel_size: 4, stride: 4, padding: 1,
     ceil_mode: true, exclusive: false, expect: {values: [2, 2.33333]}}
  - {name: by-hand-end-padding, op: avg_pool1d, <<: *five, kernel_size: 2, padding: [0, 1],
     exclusive: false, expect: {values: [3, 3, 1.5]}}
  - {name: by-hand, op: avg_pool2d, <<: *square, kernel_size: 2, stride: 1, expect: {values: [4, 5, 7, 7]}}
  - {name: by-hand-divisor, op: avg_pool2d, <<: *square, kernel_size: 2, padding: 1, divisor_override: 2,
     expect: {values: [0.5, 2.5, 5.5, 14]}}
  - {name: by-hand, op: avg_pool3d, <<: *cube, kernel_size: 2, stride: 1, expect: {values: [5, 6]}}

  - {name: by-hand, op: adaptive_max_pool1d, <<: *five, output_size: 3, expect: {values: [5, 5, 4]}}
  - {name: by-hand, op: adaptive_max_pool2d, <<: *square, output_size: [null, 1], expect: {values: [3, 9, 8]}}
  - {name: by-hand, op: adaptive_max_pool3d, <<: *cube, output_size: [1, 1, 2], expect: {values: [10, 11]}}
  - {name: by-hand, op: adaptive_avg_pool1d, <<: *five, output_size: 3, expect: {values: [3, 3.66667, 3.5]}}
  - {name: by-hand-growing, op: adaptive_avg_pool1d, x: {values: [[[2, 4]]]}, output_size: 3,
     expect: {values: [2, 3, 4]}}
  - {name: by-hand, op: adaptive_avg_pool2d, <<: *square, output_size: 2, expect: {values: [4, 5, 7, 7]}}
  - {name: by-hand, op: adaptive_avg_pool3d, <<: *cube, output_size: 1, expect: {values: [5.5]}}
