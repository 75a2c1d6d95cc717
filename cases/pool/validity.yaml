# Each validity rule from both sides of its edge, and the calls that are left open.
anchors:
  - &refused {expect: {error: true}}
  - &sliding1 {x: [1, 2, 4], kernel_size: 2}
  - &sliding2 {x: [1, 2, 4, 4], kernel_size: 2}
  - &sliding3 {x: [1, 2, 4, 4, 4], kernel_size: 2}
  - &adaptive1 {x: [1, 2, 4], output_size: 2}
  - &adaptive2 {x: [1, 2, 4, 4], output_size: 2}
  - &adaptive3 {x: [1, 2, 4, 4, 4], output_size: 2}
  - &ops1 [max_pool1d, avg_pool1d]
  - &adaptive-ops1 [adaptive_max_pool1d, adaptive_avg_pool1d]
  - &ops2 [max_pool2d, avg_pool2d]
  - &adaptive-ops2 [adaptive_max_pool2d, adaptive_avg_pool2d]
  - &ops3 [max_pool3d, avg_pool3d]
  - &adaptive-ops3 [adaptive_max_pool3d, adaptive_avg_pool3d]
cases:
  - {name: plain, <<: *sliding1, matrix: {op: *ops1}}
  - {name: plain-ceil, <<: *sliding1, ceil_mode: true, matrix: {op: *ops1}}
  - {name: valid-with-ceil, <<: [*sliding1, *refused], ceil_mode: true, padding: VALID, matrix: {op: *ops1}}
  - name: invalid
    <<: [*sliding1, *refused]
    matrix: {op: *ops1}
    together:
      - {x: [1, 2]}
      - {kernel_size: [2, 2]}
      - {kernel_size: 0}
      - {kernel_size: 0, stride: 1}
      - {stride: 0}
      - {padding: [0, 0, 0]}
      - {padding: [[0, 0], [1, 0], [0, 0]]}
      - {kernel_size: 5}
  - {name: plain, <<: *adaptive1, matrix: {op: *adaptive-ops1}}
  - {name: invalid, <<: [*adaptive1, *refused], matrix: {op: *adaptive-ops1},
     together: [{x: [1, 2]}, {output_size: [2, 2]}, {output_size: -1}]}

  - {name: plain, <<: *sliding2, matrix: {op: *ops2}}
  - {name: plain-ceil, <<: *sliding2, ceil_mode: true, matrix: {op: *ops2}}
  - {name: valid-with-ceil, <<: [*sliding2, *refused], ceil_mode: true, padding: VALID, matrix: {op: *ops2}}
  - name: invalid
    <<: [*sliding2, *refused]
    matrix: {op: *ops2}
    together:
      - {x: [1, 2, 4]}
      - {kernel_size: [2, 2, 2]}
      - {kernel_size: 0}
      - {kernel_size: 0, stride: 1}
      - {stride: 0}
      - {padding: [0, 0, 0, 0, 0]}
      - {padding: [[0, 0], [1, 0], [0, 0], [0, 0]]}
      - {kernel_size: 5}
      - {x: [1, 2, 4, 4, 4]}
      - {stride: [2]}
      - {stride: [1, -1]}
      - {stride: 0, padding: SAME}
      - {padding: FULL}
      - {padding: [[1, 1], [1, 1]]}
      - {kernel_size: [2, 9]}
      - {data_format: NCDHW}
  - {name: plain-mask, op: max_pool2d, <<: *sliding2, return_mask: true}
  - {name: mask-channels-last, op: max_pool2d, <<: [*sliding2, *refused], return_mask: true, data_format: NHWC}
  - {name: plain, <<: *adaptive2, matrix: {op: *adaptive-ops2}}
  - {name: invalid, <<: [*adaptive2, *refused], matrix: {op: *adaptive-ops2},
     together: [{x: [1, 2, 4]}, {output_size: [2, 2, 2]}, {output_size: -1}]}
  - {name: another-layout, op: adaptive_avg_pool2d, <<: [*adaptive2, *refused], data_format: NCL}

  - {name: plain, <<: *sliding3, matrix: {op: *ops3}}
  - {name: plain-ceil, <<: *sliding3, ceil_mode: true, matrix: {op: *ops3}}
  - {name: valid-with-ceil, <<: [*sliding3, *refused], ceil_mode: true, padding: VALID, matrix: {op: *ops3}}
  - name: invalid
    <<: [*sliding3, *refused]
    matrix: {op: *ops3}
    together:
      - {x: [1, 2, 4, 4]}
      - {kernel_size: [2, 2, 2, 2]}
      - {kernel_size: 0}
      - {kernel_size: 0, stride: 1}
      - {stride: 0}
      - {padding: [0, 0, 0, 0, 0, 0, 0]}
      - {padding: [[0, 0], [1, 0], [0, 0], [0, 0], [0, 0]]}
      - {kernel_size: 5}
      - {data_format: NCHW}
  - {name: plain-mask, op: max_pool3d, <<: *sliding3, return_mask: true}
  - {name: mask-channels-last, op: max_pool3d, <<: [*sliding3, *refused], return_mask: true, data_format: NDHWC}
  - {name: plain, <<: *adaptive3, matrix: {op: *adaptive-ops3}}
  - {name: invalid, <<: [*adaptive3, *refused], matrix: {op: *adaptive-ops3},
     together: [{x: [1, 2, 4, 4]}, {output_size: [2, 2, 2, 2]}, {output_size: -1}]}
  - {name: another-layout, op: adaptive_avg_pool3d, <<: [*adaptive3, *refused], data_format: NCL}

  - name: left-open
    <<: *sliding2
    matrix: {op: *ops2}
    together: [{padding: -1}, {x: [1, 0, 4, 4]}, {x: [1, 2, 0, 4]}]
  - name: left-open
    <<: *adaptive2
    matrix: {op: *adaptive-ops2}
    together: [{output_size: 0}, {x: [1, 0, 4, 4]}, {x: [1, 2, 0, 4]}]
  - {name: divisor-left-open, op: avg_pool2d, <<: *sliding2, matrix: {divisor_override: [0, -1]}}
