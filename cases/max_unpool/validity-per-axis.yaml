# Checks reach every index and every axis, not only the first or the last.
anchors:
  - &refused {kernel_size: 2, expect: {error: true}}
  - &uneven {op: max_unpool2d, x: [1, 2, 3, 3], kernel_size: 4, indices: {fill: tiny}}
cases:
  - name: bad-index-among-good # 32 is past the end at each rank
    <<: *refused
    matrix:
      indices: [{values: [0, 32, 1, 2, 3, 4, 5, 6]}, {values: [0, 1, 2, 32, 3, 4, 5, 6]},
                {values: [0, 1, 2, 3, 4, 5, 32, 6]}, {values: [0, 1, 2, 3, 4, 5, 6, 32]}]
    together: [{op: max_unpool1d, x: [2, 1, 4]}, {op: max_unpool2d, x: [2, 1, 2, 2]},
               {op: max_unpool3d, x: [2, 1, 1, 2, 2]}]
  - name: output-size-off-on-one-axis
    <<: *refused
    indices: {fill: zeros}
    together:
      - {op: max_unpool2d, x: [1, 2, 3, 4], output_size: [8, 8]}
      - {op: max_unpool2d, x: [1, 2, 3, 4], output_size: [4, 8]}
      - {op: max_unpool3d, x: [1, 2, 2, 3, 4], output_size: [6, 6, 8]}
      - {op: max_unpool3d, x: [1, 2, 2, 3, 4], output_size: [2, 6, 8]}
      - {op: max_unpool3d, x: [1, 2, 2, 3, 4], output_size: [4, 8, 8]}
      - {op: max_unpool3d, x: [1, 2, 2, 3, 4], output_size: [4, 4, 8]}
  - name: output-size-within-own-stride
    <<: *uneven
    grad: true
    together: [{stride: [2, 4], output_size: [9, 15]}, {stride: [2, 4], output_size: [7, 9]},
               {stride: [4, 2], output_size: [15, 9]}, {stride: [4, 2], output_size: [9, 7]}]
  - name: output-size-past-own-stride
    <<: *uneven
    expect: {error: true}
    together: [{stride: [2, 4], output_size: [10, 12]}, {stride: [4, 2], output_size: [12, 10]}]
