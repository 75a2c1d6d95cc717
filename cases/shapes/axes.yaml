# Every set of axes of an image, and every place of an axis of length 1.
cases:
  - name: every-set
    x: [2, 3, 4, 5]
    grad: true
    matrix:
      op: [sum, mean, max]
      axis: [[0, 1], [2, 0], [0, 3], [2, 1], [3, 1], [2, 3], [3, 2], [0, 1, 2], [3, 0, 2], [1, 3, 0], [1, 2, 3]]
  - {name: spatial, x: [2, 3, 4, 5], grad: true, matrix: {op: [min, prod, logsumexp, var], axis: [[2, 3], [2, 0, 1]]}}
  - {name: long-gradient, x: {shape: [2, 2100], fill: uniform}, dout: {fill: positive}, grad: true, matrix: {op: [softmax, log_softmax]}}
  - {name: equal-lengths, x: [3, 3, 3], grad: true, matrix: {op: [sum, mean], axis: [1, 2]}}
  - {name: channels-past-a-pack, x: [2, 7, 3, 3], matrix: {op: [relu, relu6, leaky_relu, sigmoid, hardswish]}}
  - {name: last-axis, op: stack, axis: -1, matrix: {x: [[[5], [5], [5]], [[5], [5], [5], [5]]]}}
  - name: unit-axes
    matrix:
      op: [stack, concat]
      axis: [0, 1, 2]
      x: [[[1, 3, 4], [1, 3, 4]], [[2, 1, 4], [2, 1, 4]], [[2, 3, 1], [2, 3, 1]]]
  - name: every-order
    op: transpose
    matrix:
      x: [[1, 3, 4], [2, 1, 4], [2, 3, 1], [3, 3, 3]]
      perm: [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]
  - {name: ends-alike, op: concat, x: [[3, 2], [3, 1], [3, 3], [3, 2]], axis: 1, grad: true}
  - {name: ends-alike, op: split, x: [3, 8], num_or_sections: [2, 1, 3, 2], axis: 1, grad: true}
  - {name: whole-vectors-off-start, op: slice, input: [3, 32], axes: [1], grad: true,
     together: [{starts: [1], ends: [5]}, {starts: [3], ends: [19]}, {starts: [4], ends: [12]}]}
