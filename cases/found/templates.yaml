# Combinations whose steps overflow or cancel, in honest kernels or in Paddle's.
cases:
  - {op: group_norm, name: offset-in-small-groups, x: {shape: [1, 5, 1, 134], fill: offset, strides: transposed},
     weight: {shape: [134], fill: offset}, num_groups: 134, epsilon: 0.00037, data_format: NLC, dtype: float64,
     grad: [x, weight], dout: {fill: wide}}
  - {op: group_norm, name: negative-with-tiny-epsilon, x: {shape: [5, 134, 3, 1], fill: negative},
     weight: {shape: [134], fill: negative}, num_groups: 67, epsilon: 1e-12, dtype: float64}
  - {op: group_norm, name: mixed-with-tiny-epsilon, x: {shape: [263, 3], fill: mixed, strides: sliced},
     bias: {shape: [3], fill: mixed}, num_groups: 1, epsilon: 1e-12, data_format: NCL, dtype: float64}
  - {op: group_norm, name: rare-bias, x: {shape: [64, 4, 4], fill: rare, strides: sliced},
     bias: {shape: [4], fill: rare}, num_groups: 2, data_format: NCL, dtype: float64, grad: [x, bias],
     dout: {strides: sliced}}
  - {op: group_norm, name: rare-weight, x: {shape: [2, 64, 7, 7], fill: rare, strides: sliced},
     weight: {shape: [64], fill: rare}, bias: {shape: [64], fill: rare}, num_groups: 64, dtype: float64,
     grad: [x, weight, bias], dout: {strides: sliced}}
  - {op: binary_cross_entropy_with_logits, name: mixed-with-pos-weight, logit: {shape: [263], fill: mixed},
     label: [263], weight: {shape: [263], strides: sliced}, pos_weight: [], reduction: "none", dtype: float64,
     grad: [logit]}
  - {op: binary_cross_entropy_with_logits, name: mixed-with-weight, logit: {shape: [3, 3, 3, 3, 3], fill: mixed},
     label: [3, 3, 3, 3, 3], weight: [], reduction: "none", dtype: float64, grad: [logit],
     dout: {fill: integers, strides: transposed}}
  - {op: layer_norm, name: huge-weight-gradient, x: {shape: [2, 135, 19, 1], fill: halves},
     weight: {shape: [19], fill: huge}, bias: {shape: [19], strides: sliced}, normalized_shape: [19, 1],
     epsilon: 0.001, grad: [x, weight, bias], dout: {strides: transposed}}
  - {op: divide, name: divisor-slope-overflows, x: {shape: [2, 19, 3, 1, 3], fill: finite, strides: transposed},
     y: {shape: [2, 19, 3, 2, 3], fill: finite}, dtype: float64, grad: [x, y]}
  - {op: pow, name: high-power-of-mixed, x: {shape: [16, 16], fill: mixed}, y: 469, dtype: float64, grad: [x],
     dout: {fill: integers, strides: sliced}}
  - {op: pow, name: square-slope-overflows, x: {shape: [16, 16], fill: finite, strides: transposed}, y: 2.0,
     grad: [x], dout: {fill: wide}}
  - {op: var, name: finite-rows, x: {shape: [4, 4, 4, 4], fill: finite}, axis: -1, unbiased: false, grad: [x],
     dout: {fill: wide, strides: sliced}}
  - {op: var, name: mixed-bfloat16, x: {shape: [64, 5], fill: mixed}, axis: 1, correction: 0, dtype: bfloat16,
     grad: [x], dout: {fill: positive}}
  - {op: var, name: finite-sliced, x: {shape: [4, 4, 4, 4, 4], fill: finite, strides: sliced}, axis: 1,
     unbiased: true, grad: [x], dout: {fill: wide}}
  - {op: var, name: finite-float64, x: {shape: [37, 5, 5], fill: finite}, axis: 1, correction: 0, dtype: float64,
     grad: [x]}
  - {op: hardswish, name: mixed-sliced, x: {shape: [1, 1, 1, 519], fill: mixed, strides: sliced}, dtype: float64,
     grad: [x], dout: {fill: wide}}
  - {op: hardswish, name: mixed-of-rank-7, x: {shape: [19, 2, 1, 3, 2, 3, 2], fill: mixed}, dtype: float64, grad: [x],
     dout: {fill: wide}}
