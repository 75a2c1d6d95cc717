# Parameters in a vector's tail and in the gradient, wide rows, and long sums for a weight.
cases:
  - {name: alpha-in-tail, op: elu, x: {shape: [19], fill: -0.75}, alpha: 0.5, grad: true}
  - {name: offset-moves-kinks, op: hardsigmoid, x: {values: [-4, -1, 0, 2, 2.75, 4]}, slope: 0.2, offset: 0.3, grad: true}
  - {name: many-images, op: prelu, x: [35, 3, 2], weight: [3], grad: true}
  - {name: many-halves, op: prelu, x: {shape: [2, 1, 1500], fill: -1}, weight: [1], dout: {fill: ones}, dtype: float16,
     grad: true}
  - {name: wide-rows, op: swiglu, x: [2, 2062], grad: true}
  # Near 2^-80, a conversion to float16 shifts by more than 64 bits.
  - {name: far-below-float16, x: {values: [-54, -56, -60, -70, -1]}, dtype: float16, matrix: {op: [exp, sigmoid]}}
