# -1 is inferred, 0 copies the input's length at its position, and ranks run from 0 to 9.
op: reshape
cases:
  - name: by-hand
    x: {shape: [2, 3], fill: arange}
    shape: [3, 2]
    grad: true
    tags: [smoke]
    expect: {shape: [3, 2], values: [[0, 1], [2, 3], [4, 5]]}
  - name: inferred-and-copied
    x: [2, 4, 6]
    grad: true
    tags: [smoke]
    together:
      - {shape: [2, 3, -1, 2], expect: {shape: [2, 3, 4, 2]}}
      - {shape: [-1, 0, 3, 2], expect: {shape: [2, 4, 3, 2]}}
      - {shape: [0, -1], expect: {shape: [2, 24]}}
      - {shape: [8, 1, 0], expect: {shape: [8, 1, 6]}}
  - name: targets
    grad: true
    matrix:
      x: [[2, 4, 6], [2, 4, 6, 1], [2, 4, 3, 2], [2, 4, 1, 1, 6], [2, 4, 1, 2, 1, 3, 1, 1, 1]]
      shape: [[48], [-1], [1, 48], [48, 1], [-1, 1], [1, -1], [6, 8], [-1, 8], [3, -1], [0, 24], [0, -1],
              [12, 0], [0, 0, 6], [0, 0, -1], [-1, 0, 2], [2, 4, 6], [6, 4, 2], [4, 2, 3, 2], [0, 2, -1, 3],
              [1, 2, 1, 4, 1, 6], [2, 2, 2, 2, 3, 1, 1], [1, 1, 2, 1, 2, 2, 3, 2],
              [2, 1, 2, 1, 2, 1, 2, 1, -1], [0, 0, -1, 1, 1, 1, 1, 1, 1]]
  - name: one-element
    grad: true
    matrix: {x: [[], [1], [1, 1, 1]], shape: [[], [1], [-1], [1, 1], [1, -1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1]]}
  - name: counts
    grad: true
    matrix:
      x: [[7], [15], [17], [3, 11], [63], [5, 13], [257], [3, 343], [70001]]
      shape: [[-1, 1], [1, -1]]
      dtype: [float32, float16, uint8]
  - name: empty # 0 is taken literally here
    grad: true
    tags: [smoke]
    together:
      - {x: [0, 3], shape: [3, 0], expect: {shape: [3, 0]}}
      - {x: [0, 3], shape: [0], expect: {shape: [0]}}
      - {x: [0, 3], shape: [-1], expect: {shape: [0]}}
      - {x: [0, 3], shape: [-1, 3], expect: {shape: [0, 3]}}
      - {x: [2, 0], shape: [0, 5], expect: {shape: [0, 5]}}
      - {x: [2, 0, 4], shape: [8, -1], expect: {shape: [8, 0]}}
      - {x: [0], shape: [2, 3, 0], expect: {shape: [2, 3, 0]}}
  - name: empty-and-ambiguous # any answer or refusal will do, but not a crash
    matrix: {x: [[0, 3], [2, 0]], shape: [[0, -1], [-1, 0], [0, -1, 0]]}
