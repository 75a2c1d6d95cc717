# Every way in which an operand of four axes or fewer can broadcast. Kernels have a path for many of them,
# and choose it by lengths that may be equal by chance.
cases:
  - name: every-pattern
    x: [2, 3, 4, 5]
    grad: true
    matrix:
      op: [add, multiply, divide]
      y: &patterns
        [[2, 1, 1, 1], [1, 3, 1, 1], [1, 1, 4, 1], [1, 1, 1, 5], [2, 3, 1, 1], [2, 1, 4, 1], [2, 1, 1, 5], [1, 3, 4, 1],
         [1, 3, 1, 5], [1, 1, 4, 5], [2, 3, 4, 1], [2, 3, 1, 5], [2, 1, 4, 5], [1, 3, 4, 5], [3, 1, 1], [4, 1]]
  - {name: every-pattern-first, op: subtract, y: [2, 3, 4, 5], grad: true, matrix: {x: *patterns}}
  - {name: every-mask, op: masked_fill, x: [2, 3, 4, 5], value: 7, matrix: {mask: *patterns}}
  - name: equal-lengths
    matrix: {op: [add, subtract, multiply, divide, maximum, minimum, less_than]}
    together:
      - {x: [3, 3, 3, 3], y: [3]}
      - {x: [3, 3, 3], y: [3, 3]}
      - {x: [3, 1], y: [1, 3]}
      - {x: [2, 3, 1], y: [1, 3, 2]}
  - {name: equal-lengths, op: where, x: [4, 4, 4], y: [4, 4, 4], grad: true, matrix: {condition: [[4], [4, 4], [4, 1, 1], [4, 1, 4]]}}
  - {name: equal-lengths-of-a-matrix, op: where, x: [4, 4], y: [4, 4], condition: {values: [true, false, false, true], dtype: bool}}
  - {name: one-whole-divisor, op: divide, x: {values: [41, 82, 16777217, -2147483647]}, y: {values: [41]}, dtype: int32, rounding_mode: floor}
  - {name: one-factor, op: multiply, x: {shape: [19], fill: rare}, matrix: {y: [{values: [0]}, {values: [1]}, {values: [-1]}]}}
  - name: low-words
    x: {values: [1, 2147483648, 4294967295, -2147483649, 4294967296, 6442450944]}
    y: {values: [2147483648, 1, 2147483647, -1, 0, 4294967297]}
    dtype: int64
    matrix: {op: [less_than, less_equal, greater_than, greater_equal, equal, not_equal, maximum, minimum]}
