# Each validity rule from both sides of its edge.
tags: [smoke]
anchors:
  - &refused {expect: {error: true}}
  - &one1d {op: max_unpool1d, x: [1, 2, 1], kernel_size: 2}
  - &one2d {op: max_unpool2d, x: [1, 2, 1, 1], kernel_size: 2}
  - &one3d {op: max_unpool3d, x: [1, 2, 1, 1, 1], kernel_size: 2}
cases:
  - {name: plain, <<: *one1d}
  - {name: first-and-last-index, <<: *one1d, indices: {values: [0, 1]}, grad: true}
  - {name: negative-index, <<: [*one1d, *refused], indices: {values: [0, -1]}}
  - {name: negative-index-first-channel, <<: [*one1d, *refused],
     matrix: {indices: [{values: [-1, 0]}, {values: [-1073741824, 0]}]}}
  - {name: negative-index-backward, <<: [*one1d, *refused], indices: {values: [0, -1]}, grad: only}
  - {name: index-past-end, <<: [*one1d, *refused], grad: true,
     matrix: {indices: [{values: [2, 0]}, {values: [0, 2]}, {values: [0, 4294967296], dtype: int64}]}}
  - {name: indices-of-another-shape, <<: [*one1d, *refused],
     matrix: {indices: [{shape: [1, 1, 1], fill: zeros}, {shape: [1, 2, 2], fill: zeros}]}}
  - {name: indices-not-integers, <<: [*one1d, *refused], indices: {dtype: float32}}
  - {name: another-rank, <<: [*one1d, *refused], matrix: {x: [[1, 2], [1, 2, 1, 1]]}}
  - {name: channels-last, <<: [*one1d, *refused], data_format: NLC}
  - {name: window-of-wrong-length, <<: [*one1d, *refused],
     together: [{kernel_size: [2, 2]}, {stride: [2, 2]}, {padding: [0, 0, 0]}]}
  - {name: window-left-open, <<: *one1d, together: [{kernel_size: 0}, {stride: 0}, {stride: -1}]}
  - {name: padding-leaves-nothing, <<: [*one1d, *refused], matrix: {padding: [1, 2]}}
  - {name: output-size-in-range, <<: *one1d, matrix: {output_size: [[1, 2, 1], [1, 2, 3]]}}
  - {name: output-size-a-stride-away, <<: [*one1d, *refused], matrix: {output_size: [[1, 2, 0], [1, 2, 4]]}}
  - {name: output-size-of-wrong-length, <<: [*one1d, *refused], output_size: [2, 2]}

  - {name: plain, <<: *one2d}
  - {name: first-and-last-index, <<: *one2d, indices: {values: [0, 3]}, grad: true}
  - {name: negative-index, <<: [*one2d, *refused], indices: {values: [0, -1]}}
  - {name: negative-index-first-channel, <<: [*one2d, *refused],
     matrix: {indices: [{values: [-1, 0]}, {values: [-1073741824, 0]}]}}
  - {name: negative-index-backward, <<: [*one2d, *refused], indices: {values: [0, -1]}, grad: only}
  - {name: index-past-end, <<: [*one2d, *refused], grad: true,
     matrix: {indices: [{values: [4, 0]}, {values: [0, 4]}, {values: [0, 4294967296], dtype: int64}]}}
  - {name: indices-of-another-shape, <<: [*one2d, *refused],
     matrix: {indices: [{shape: [1, 1, 1, 1], fill: zeros}, {shape: [1, 2, 1, 2], fill: zeros}]}}
  - {name: indices-not-integers, <<: [*one2d, *refused], indices: {dtype: float32}}
  - {name: another-rank, <<: [*one2d, *refused], matrix: {x: [[1, 2, 1], [1, 2, 1, 1, 1]]}}
  - {name: channels-last, <<: [*one2d, *refused], data_format: NHWC}
  - {name: window-of-wrong-length, <<: [*one2d, *refused],
     together: [{kernel_size: [2, 2, 2]}, {stride: [2, 2, 2]}, {padding: [0, 0, 0, 0, 0]}]}
  - {name: window-left-open, <<: *one2d, together: [{kernel_size: 0}, {stride: 0}, {stride: -1}]}
  - {name: padding-leaves-nothing, <<: [*one2d, *refused], matrix: {padding: [1, 2]}}
  - {name: output-size-in-range, <<: *one2d, matrix: {output_size: [[1, 2, 2, 1], [1, 2, 2, 3]]}}
  - {name: output-size-a-stride-away, <<: [*one2d, *refused], matrix: {output_size: [[1, 2, 2, 0], [1, 2, 2, 4]]}}
  - {name: output-size-of-wrong-length, <<: [*one2d, *refused], output_size: [2, 2, 2]}

  - {name: plain, <<: *one3d}
  - {name: first-and-last-index, <<: *one3d, indices: {values: [0, 7]}, grad: true}
  - {name: negative-index, <<: [*one3d, *refused], indices: {values: [0, -1]}}
  - {name: negative-index-first-channel, <<: [*one3d, *refused],
     matrix: {indices: [{values: [-1, 0]}, {values: [-1073741824, 0]}]}}
  - {name: negative-index-backward, <<: [*one3d, *refused], indices: {values: [0, -1]}, grad: only}
  - {name: index-past-end, <<: [*one3d, *refused], grad: true,
     matrix: {indices: [{values: [8, 0]}, {values: [0, 8]}, {values: [0, 4294967296], dtype: int64}]}}
  - {name: indices-of-another-shape, <<: [*one3d, *refused],
     matrix: {indices: [{shape: [1, 1, 1, 1, 1], fill: zeros}, {shape: [1, 2, 1, 1, 2], fill: zeros}]}}
  - {name: indices-not-integers, <<: [*one3d, *refused], indices: {dtype: float32}}
  - {name: another-rank, <<: [*one3d, *refused], matrix: {x: [[1, 2, 1, 1], [1, 2, 1, 1, 1, 1]]}}
  - {name: channels-last, <<: [*one3d, *refused], data_format: NDHWC}
  - {name: window-of-wrong-length, <<: [*one3d, *refused],
     together: [{kernel_size: [2, 2, 2, 2]}, {stride: [2, 2, 2, 2]}, {padding: [0, 0, 0, 0, 0, 0, 0]}]}
  - {name: window-left-open, <<: *one3d, together: [{kernel_size: 0}, {stride: 0}, {stride: -1}]}
  - {name: padding-leaves-nothing, <<: [*one3d, *refused], matrix: {padding: [1, 2]}}
  - {name: output-size-in-range, <<: *one3d, matrix: {output_size: [[1, 2, 2, 2, 1], [1, 2, 2, 2, 3]]}}
  - {name: output-size-a-stride-away, <<: [*one3d, *refused], matrix: {output_size: [[1, 2, 2, 2, 0], [1, 2, 2, 2, 4]]}}
  - {name: output-size-of-wrong-length, <<: [*one3d, *refused], output_size: [2, 2, 2, 2]}
