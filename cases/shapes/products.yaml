# Each length of a product as 1, a tail, or past a block, with each operand transposed.
op: matmul
cases:
  - name: every-shape
    grad: true
    together:
      - {x: [1, 7], y: [7, 5]}
      - {x: [1, 7], y: [5, 7], transpose_y: true}
      - {x: [7, 1], y: [7, 5], transpose_x: true}
      - {x: [7, 1], y: [5, 7], transpose_x: true, transpose_y: true}
      - {x: [5, 7], y: [1, 7], transpose_y: true}
      - {x: [7, 5], y: [7, 1], transpose_x: true}
      - {x: [7, 5], y: [1, 7], transpose_x: true, transpose_y: true}
      - {x: [5, 1], y: [7, 1], transpose_y: true}
      - {x: [1, 5], y: [1, 7], transpose_x: true}
      - {x: [2, 1, 7], y: [5, 7], transpose_y: true}
      - {x: [1, 7], y: [2, 5, 7], transpose_y: true}
  - name: tails-of-every-block
    grad: true
    dout: {fill: integers}
    together:
      - {x: {shape: [19, 531], fill: integers}, y: {shape: [531, 37], fill: integers}}
      - {x: {shape: [531, 37], fill: integers}, y: {shape: [19, 531], fill: integers}, transpose_x: true, transpose_y: true}
      - {x: {shape: [67, 19], fill: integers}, y: {shape: [19, 261], fill: integers}}
  - {name: inner-batch-broadcast, x: [2, 3, 4, 5], y: [2, 1, 5, 2], grad: true}
