# Bugs that random calls found, and that need a NaN, an infinity or a tie in one place.
cases:
  - {op: norm, name: nan-after-the-extreme, x: {values: [[5, .nan, 1], [1, .nan, 5]]}, axis: 1, p: .inf}
  - {op: binary_cross_entropy_with_logits, name: weighted-minus-infinity, logit: {values: [-.inf, 1]},
     label: {values: [0.5, 0.5]}, pos_weight: {values: [2, 2]}, reduction: none, grad: true}
  - {op: put_along_axis, name: tie-with-the-excluded, arr: {values: [3, 1]}, indices: {values: [0, 1]}, values: {values: [3, 2]},
     axis: 0, reduce: amax, include_self: false, grad: true}
