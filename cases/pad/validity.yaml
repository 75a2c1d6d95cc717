# Each validity rule from both sides of its edge, and calls that need only not crash.
op: pad
anchors:
  - &mirror {x: [1, 2, 3, 4], pad: [3, 3, 2, 2], mode: reflect}
  - &edge {x: [1, 2, 3, 4], pad: [1, 1, 1, 1], mode: replicate}
  - &refused {expect: {error: true}}
cases:
  - {name: widest-reflection, <<: *mirror, grad: true}
  - {name: reflection-too-wide, <<: [*refused, *mirror],
     matrix: {pad: [[4, 3, 2, 2], [3, 4, 2, 2], [3, 3, 3, 2], [3, 3, 2, 3], {tensor: [3, 9, 2, 2]}]}}
  - {name: reflection-too-deep, <<: *refused, x: [1, 1, 2, 4, 4], pad: [0, 0, 0, 0, 0, 2], mode: reflect}
  - {name: plain, <<: *edge}
  - {name: unknown-mode, <<: [*refused, *edge], mode: symmetric}
  - {name: another-rank, <<: [*refused, *edge], matrix: {x: [[3, 4], [1, 1, 1, 2, 3, 4]]}}
  - {name: layout-of-another-rank, <<: [*refused, *edge], matrix: {data_format: [NCL, NDHWC, HWCN]}}
  - {name: spatial-list-of-wrong-length, <<: [*refused, *edge],
     matrix: {pad: [[1, 1], [1, 1, 1], [1, 1, 1, 1, 1, 1], [0, 0, 0, 0, 1, 1, 1, 1]]}}
  - {name: list-of-wrong-length, <<: *refused, x: [3, 4], matrix: {pad: [[1, 2, 3], [1, 1, 1, 1, 1, 1]]}}
  - {name: nothing-to-copy, <<: [*refused, *edge], x: [1, 2, 0, 4],
     matrix: {mode: [reflect, replicate, circular]}}
  - {name: crop-to-one, <<: *edge, pad: [-2, -1, 0, 0]}
  - {name: crop-to-nothing, x: [1, 2, 3, 4], pad: [-2, -2, 0, 0]}
  - {name: crop-past-nothing, <<: [*refused, *edge], pad: [-2, -3, 0, 0],
     matrix: {mode: [constant, replicate]}}
  - {name: crop-meets-padding, x: [1, 2, 4],
     together: [{pad: [-5, 3]}, {pad: [-3, 3], mode: reflect}, {pad: [-1, 2], mode: circular}]}
