# Small calls whose results were worked out from the definition. They check the reference too.
tags: [smoke]
cases:
  - name: by-hand
    op: max_unpool1d
    x: {shape: [1, 1, 2], values: [5, 7]}
    indices: {values: [1, 2]}
    kernel_size: 2
    grad: true
    expect: {values: [0, 5, 7, 0]}
  - name: by-hand-output-size
    op: max_unpool1d
    x: {shape: [1, 1, 2], values: [5, 7]}
    indices: {values: [1, 2]}
    kernel_size: 2
    matrix: {output_size: [[1, 1, 5], [5]]}
    expect: {shape: [1, 1, 5], values: [0, 5, 7, 0, 0]}
  - name: by-hand # an index counts within its own channel
    op: max_unpool2d
    x: {shape: [1, 2, 1, 2], values: [1, 2, 3, 4]}
    indices: {values: [5, 2, 0, 7]}
    kernel_size: 2
    grad: true
    expect: {shape: [1, 2, 2, 4], values: [0, 0, 2, 0, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 0, 4]}
  - name: by-hand-padding
    op: max_unpool2d
    x: {shape: [1, 1, 2, 2], values: [1, 2, 3, 4]}
    indices: {values: [0, 1, 6, 8]}
    kernel_size: 3
    stride: 2
    padding: 1
    expect: {shape: [1, 1, 3, 3], values: [1, 2, 0, 0, 0, 0, 3, 0, 4]}
  - name: by-hand
    op: max_unpool3d
    x: {shape: [1, 1, 1, 1, 1], values: [9]}
    indices: {values: [6]}
    kernel_size: 2
    grad: true
    expect: {shape: [1, 1, 2, 2, 2], values: [0, 0, 0, 0, 0, 0, 9, 0]}
