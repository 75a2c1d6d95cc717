# Each validity rule from both sides of its edge.
op: reshape
tags: [smoke]
anchors:
  - &refused {x: [2, 4, 6], expect: {error: true}}
cases:
  - {name: plain, x: [2, 4, 6], matrix: {shape: [[-1, 6], [0, 0, 0], [0, 0, 0, 1]]}}
  - {name: two-inferred, <<: *refused,
     matrix: {shape: [[-1, -1], [-1, 48, -1], {tensor: [-1, -1]}, [{tensor: -1}, -1]]}}
  - {name: negative-length, <<: *refused, matrix: {shape: [[-2, 24], [-2, -24], [-48], {tensor: [-2, 24]}]}}
  - {name: zero-past-rank, <<: *refused, matrix: {shape: [[0, 0, 0, 0], [2, 4, -1, 0], {tensor: [48, 1, 1, 0]}]}}
  - {name: count-does-not-fit, <<: *refused,
     matrix: {shape: [[47], [49], [], [2, 4], [96], [-1, 5], [-1, 96], [0, 0], {tensor: [7, 7]},
                      [65536, 65536, 48], [4294967344]]}}
  - {name: count-does-not-fit-empty, <<: *refused, x: [0, 3], matrix: {shape: [[3], [1], []]}}
  - {name: shape-not-a-list, x: [2, 4, 6], shape: 48} # left open: anything but a crash
