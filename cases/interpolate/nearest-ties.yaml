# Nearest where the coordinate falls on a boundary. Either neighbour will do, but for powers of two.
op: interpolate
cases:
  - name: tie # 26 * 11 / 22 is 13 exactly, and just under it in float32
    x: {shape: [1, 1, 1, 26], fill: arange}
    size: [1, 22]
    grad: true
    tags: [smoke]
  - name: ties
    grad: true
    matrix:
      x: [[1, 1, 14, 26], [1, 1, 6, 44], [1, 1, 46, 30], [1, 1, 82, 10]]
      size: [[2, 22], [46, 14], [74, 6], [21, 55]]
      dtype: [float32, float64, uint8]
  - name: no-tie-at-powers-of-two
    x: [1, 2, 8, 16]
    grad: true
    matrix: {scale_factor: [0.125, 0.25, 0.5, 2, 4, [4, 0.5]]}
  - name: ties-from-scale
    x: [1, 1, 30, 40]
    grad: true
    matrix: {scale_factor: [0.1, 0.2, 0.6, 1.2, 1.4, 3, {tensor: 0.7}, {tensor: 1.2}]}
