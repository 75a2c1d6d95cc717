# Values and shapes worked out on paper.
op: pad
anchors:
  - &row {x: {values: [[[1, 2, 3]]]}, pad: [2, 1], grad: true}
cases:
  - {name: constant, <<: *row, value: 9, expect: {values: [9, 9, 1, 2, 3, 9]}, tags: [smoke]}
  - {name: reflect, <<: *row, mode: reflect, expect: {values: [3, 2, 1, 2, 3, 2]}, tags: [smoke]}
  - {name: replicate, <<: *row, mode: replicate, expect: {values: [1, 1, 1, 2, 3, 3]}}
  - {name: circular, <<: *row, mode: circular, expect: {values: [2, 3, 1, 2, 3, 1]}}
  - {name: crop, <<: *row, pad: [-1, 1], expect: {values: [2, 3, 0]}}
  - {name: width-comes-first, x: [1, 1, 1, 1], pad: [1, 2, 3, 4], expect: {shape: [1, 1, 8, 4]}}
  - {name: channels-last, x: [1, 1, 1, 1], pad: [1, 2, 3, 4], data_format: NHWC,
     expect: {shape: [1, 8, 4, 1]}}
  - {name: from-the-first-axis, x: [1, 1], pad: [1, 2, 3, 4], expect: {shape: [4, 8]}}
  - {name: from-the-last-axis, x: [1, 1], pad: [1, 2, 3, 4], pad_from_left_axis: false,
     expect: {shape: [8, 4]}}
  - {name: short-list, x: [1, 1, 1], pad: [1, 2, 3, 4], expect: {shape: [1, 8, 4]}}
