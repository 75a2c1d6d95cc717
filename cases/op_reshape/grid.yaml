# The `shape` attribute against the Shape tensor, in place or not, for both operators: 840 cases.
cases:
  - name: grid
    X: [1, 2, 4, 6]
    matrix:
      op: [op_reshape, op_reshape2]
      shape: [[-1], [48], [-1, 48], [1, 48], [0, 48], [48, -1], [48, 1], [-1, 24], [2, 24], [24, 0],
              [-1, 0, 3, 2], [4, 2, 3, 2], [0, -1, 3, 2], [1, 8, 3, 2]]
      Shape: [null, [-1], [48], [-1, 48], [1, 48], [0, 48], [48, -1], [48, 1], [-1, 24], [2, 24],
              [24, 0], [-1, 0, 3, 2], [4, 2, 3, 2], [0, -1, 3, 2], [1, 8, 3, 2]]
      inplace: [false, true]
