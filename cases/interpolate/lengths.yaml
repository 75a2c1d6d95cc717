# Pairs of short and prime lengths on each axis in turn, with the other axes unequal.
op: interpolate
anchors:
  - &planar [{mode: nearest}, {mode: area}, {mode: bilinear}, {mode: bilinear, align_mode: 1},
             {mode: bilinear, align_corners: true}, {mode: bicubic},
             {mode: bicubic, align_corners: true}]
  - &solid [{mode: nearest}, {mode: area}, {mode: trilinear}, {mode: trilinear, align_mode: 1},
            {mode: trilinear, align_corners: true}]
cases:
  - name: lengths-1d
    grad: true
    matrix:
      x: [[1, 2, 1], [1, 2, 2], [1, 2, 3], [1, 2, 4], [1, 2, 5], [1, 2, 7], [1, 2, 8], [1, 2, 13],
          [1, 2, 31], [1, 2, 97]]
      size: [[2], [3], [4], [5], [6], [7], [9], [11], [16], [29], [101]]
    together: [{mode: area}, {mode: linear}, {mode: linear, align_mode: 1},
               {mode: linear, align_corners: true}]
  - name: widths
    grad: true
    matrix:
      x: [[1, 1, 3, 1], [1, 1, 3, 2], [1, 1, 3, 3], [1, 1, 3, 4], [1, 1, 3, 5], [1, 1, 3, 7],
          [1, 1, 3, 12], [1, 1, 3, 23], [1, 1, 3, 61]]
      size: [[2, 2], [2, 3], [2, 4], [2, 5], [2, 7], [2, 10], [2, 19], [2, 67]]
    together: *planar
  - name: heights
    grad: true
    matrix:
      x: [[1, 1, 1, 2], [1, 1, 2, 2], [1, 1, 3, 2], [1, 1, 4, 2], [1, 1, 6, 2], [1, 1, 11, 2],
          [1, 1, 37, 2]]
      size: [[2, 3], [3, 3], [4, 3], [5, 3], [8, 3], [13, 3], [41, 3]]
    together: *planar
  - name: volumes
    grad: true
    matrix:
      x: [[1, 2, 1, 3, 2], [1, 2, 2, 1, 5], [1, 2, 3, 5, 1], [1, 2, 5, 2, 3], [1, 2, 7, 4, 6],
          [1, 1, 13, 3, 2]]
      size: [[2, 3, 4], [3, 7, 2], [4, 2, 11], [7, 5, 3], [17, 2, 2], [5, 5, 5]]
    together: *solid
