# The gradient is a copy too: it keeps NaN, infinity and subnormals.
op: reshape
cases:
  - name: upstream-values
    x: [3, 4, 10]
    shape: [5, -1]
    grad: only
    matrix: {dout: [{fill: special}, {fill: huge}, {fill: tiny}], dtype: [float16, bfloat16, float32, float64]}
