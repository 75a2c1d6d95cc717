# Vector tails and row caches in the 1-D and 3-D kernels, which share no loop with the 2-D ones.
op: interpolate
cases:
  - name: line-widths
    grad: true
    matrix:
      x: [[3, 9, 9], [2, 35, 35]]
      size: [[8], [15], [17], [32], [33], [65], [130]]
      data_format: [NCW, NWC]
    together: [{mode: linear}, {mode: linear, align_mode: 1}, {mode: linear, align_corners: true}]
  - name: volume-widths
    grad: true
    matrix:
      x: [[2, 2, 2, 3, 7], [1, 3, 3, 2, 35]]
      size: [[3, 2, 8], [2, 3, 9], [3, 2, 16], [2, 3, 17], [3, 2, 33], [2, 3, 65], [3, 17, 2],
             [2, 33, 3], [33, 2, 3]]
    together: [{mode: nearest}, {mode: area}, {mode: trilinear}, {mode: trilinear, align_corners: true}]
  - name: volume-batches
    size: [3, 2, 4]
    grad: true
    matrix:
      x: [[3, 2, 2, 3, 2], [5, 3, 2, 3, 1], [17, 1, 2, 3, 3]]
      data_format: [NCDHW, NDHWC]
      mode: [nearest, trilinear]
