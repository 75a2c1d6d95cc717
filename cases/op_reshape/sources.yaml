# ShapeTensor counts before Shape, and Shape before the attribute; and the rules hold here too.
tags: [smoke]
anchors:
  - &both [op_reshape, op_reshape2]
  - &refused {X: [2, 4, 6], expect: {error: true}}
cases:
  - name: sources
    X: [2, 4, 6]
    shape: [8, 6]
    grad: true
    matrix: {op: *both, ShapeTensor: [null, [3, 16], [0, -1, 2]], Shape: [null, [4, 12]],
             inplace: [false, true]}
  - name: types
    X: {shape: [2, 4, 6], fill: special}
    shape: [0, -1]
    matrix: {op: *both, dtype: [float64, int32, int64]}
  - name: invalid-attribute
    <<: *refused
    matrix: {op: *both, shape: [[-1, -1], [-2, 24], [48, 1, 1, 0], [47]]}
  - name: invalid-tensor
    <<: *refused
    shape: [8, 6]
    matrix: {op: *both, Shape: [[-1, -1], [-2, 24], [48, 1, 1, 0], [47]]}
  - {name: plain, X: [2, 4, 6], shape: [8, 6], matrix: {op: *both}}
  - name: left-open # any answer or refusal will do, but not a crash
    together:
      - {op: op_reshape, X: [], ShapeTensor: [-1], shape: [0]}
      - {op: op_reshape2, X: [1, 1, 1, 1, 1, 1, 1, 1, 1], shape: [1]}
  - name: in-place-on-strided # optional
    X: {shape: [2, 2], strides: transposed}
    Shape: [-1]
    inplace: true
    matrix: {op: *both}
  - name: strided
    X: {shape: [2, 3], strides: sliced}
    shape: [3, 2]
    matrix: {op: *both}
  - name: empty-with-overridden-zero
    X: [0]
    ShapeTensor: [-1]
    shape: [1, 0]
    matrix: {op: *both}
  - {name: shape-not-a-list, X: [2, 4, 6], shape: 48, matrix: {op: *both}} # left open too
