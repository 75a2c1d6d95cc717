# output_size, spatial or whole, on both sides of the default and up to a stride away.
anchors:
  - &usual {kernel_size: 3, grad: true}
cases:
  - <<: *usual
    name: output-size
    op: max_unpool1d
    x: [2, 3, 4]
    matrix: {output_size: [[10], [12], [14], [2, 3, 10], [2, 3, 11], [2, 3, 12], [2, 3, 14]],
             via: [function, layer]}
  - <<: *usual
    name: output-size
    op: max_unpool2d
    x: [2, 3, 4, 2]
    matrix:
      output_size: [[12, 6], [10, 4], [14, 8], [13, 5], [11, 7], [2, 3, 12, 6], [2, 3, 14, 4],
                    [{tensor: 13}, 7], [{tensor: [11]}, {tensor: [8]}]]
      via: [function, layer]
  - <<: *usual
    name: output-size
    op: max_unpool3d
    x: [1, 2, 2, 3, 1]
    matrix: {output_size: [[6, 9, 3], [4, 7, 1], [8, 11, 5], [7, 8, 4], [1, 2, 5, 10, 2]],
             via: [function, layer]}
  - <<: *usual
    name: output-size-with-padding
    op: max_unpool2d
    x: [1, 2, 4, 5]
    stride: 2
    padding: 1
    tags: [smoke]
    matrix: {output_size: [[7, 9], [8, 10], [6, 8], [8, 9]]}
