# An empty input is still checked, though any shape with a 0 has the right count.
op: reshape
cases:
  - name: negative-length-empty
    expect: {error: true}
    matrix: {x: [[0, 3], [2, 0]], shape: [[0, -2], [-3, 0]]}
  - name: two-inferred-empty
    expect: {error: true}
    matrix: {x: [[0, 3], [2, 0]], shape: [[-1, -1], [-1, 3, -1]]}
