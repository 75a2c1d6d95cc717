# Each validity rule from both sides of its edge.
tags: [smoke]
anchors:
  - &refused {expect: {error: true}}
  - &of1d {X: [1, 2, 4], matrix: {op: [op_linear_interp]}}
  - &of2d {X: [1, 2, 4, 4], matrix: {op: [op_nearest_interp, op_bilinear_interp, op_bicubic_interp]}}
  - &of3d {X: [1, 2, 4, 4, 4], matrix: {op: [op_trilinear_interp]}}
cases:
  - {name: plain, <<: *of1d, together: [{OutSize: [3]}, {scale: [0.25]}]}
  - {name: another-rank, <<: [*of1d, *refused], X: [2, 4], OutSize: [3]}
  - {name: empty-spatial-axis, <<: [*of1d, *refused], X: [1, 2, 0], OutSize: [3]}
  - {name: no-size, <<: [*of1d, *refused]}
  - {name: size-of-wrong-length, <<: [*of1d, *refused],
     together: [{OutSize: [3, 3, 3]}, {SizeTensor: [3, 3, 3]}]}
  - {name: size-not-positive, <<: [*of1d, *refused],
     together: [{OutSize: [0]}, {SizeTensor: [-1]}]}
  - {name: scale-of-wrong-length, <<: [*of1d, *refused], scale: [2, 2, 2]}
  - {name: scale-not-positive, <<: [*of1d, *refused], together: [{scale: [-2]}, {Scale: [0]}]}
  - {name: scale-leaves-nothing, <<: [*of1d, *refused], scale: [0.24]}

  - {name: plain, <<: *of2d, together: [{OutSize: [3, 3]}, {scale: [0.25, 0.25]}]}
  - {name: another-rank, <<: [*of2d, *refused], X: [2, 4], OutSize: [3, 3]}
  - {name: empty-spatial-axis, <<: [*of2d, *refused], X: [1, 2, 4, 0], OutSize: [3, 3]}
  - {name: no-size, <<: [*of2d, *refused]}
  - {name: size-of-wrong-length, <<: [*of2d, *refused],
     together: [{OutSize: [3, 3, 3, 3]}, {SizeTensor: [3, 3, 3, 3]}]}
  - {name: size-not-positive, <<: [*of2d, *refused],
     together: [{OutSize: [3, 0]}, {SizeTensor: [3, -1]}]}
  - {name: scale-of-wrong-length, <<: [*of2d, *refused], scale: [2, 2, 2, 2]}
  - {name: scale-not-positive, <<: [*of2d, *refused], together: [{scale: [2, -2]}, {Scale: [2, 0]}]}
  - {name: scale-leaves-nothing, <<: [*of2d, *refused], scale: [0.25, 0.24]}

  - {name: plain, <<: *of3d, together: [{OutSize: [3, 3, 3]}, {scale: [0.25, 0.25, 0.25]}]}
  - {name: another-rank, <<: [*of3d, *refused], X: [2, 4], OutSize: [3, 3, 3]}
  - {name: empty-spatial-axis, <<: [*of3d, *refused], X: [1, 2, 4, 4, 0], OutSize: [3, 3, 3]}
  - {name: no-size, <<: [*of3d, *refused]}
  - {name: size-of-wrong-length, <<: [*of3d, *refused],
     together: [{OutSize: [3, 3, 3, 3, 3]}, {SizeTensor: [3, 3, 3, 3, 3]}]}
  - {name: size-not-positive, <<: [*of3d, *refused],
     together: [{OutSize: [3, 3, 0]}, {SizeTensor: [3, 3, -1]}]}
  - {name: scale-of-wrong-length, <<: [*of3d, *refused], scale: [2, 2, 2, 2, 2]}
  - {name: scale-not-positive, <<: [*of3d, *refused], together: [{scale: [2, 2, -2]}, {Scale: [2, 2, 0]}]}
  - {name: scale-leaves-nothing, <<: [*of3d, *refused], scale: [0.25, 0.25, 0.24]}
