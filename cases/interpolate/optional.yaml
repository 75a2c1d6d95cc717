# Well defined, though Paddle's API refuses them today. A backend may refuse; an answer must be right.
op: interpolate
cases:
  - name: nearest-1d
    x: [2, 3, 7]
    grad: true
    matrix: {data_format: [NCW, NWC]}
    together: [{size: [4]}, {size: [16]}, {scale_factor: 2.3}, {scale_factor: 0.5}]
  - name: area-with-scale
    mode: area
    grad: true
    matrix: {x: [[1, 2, 9], [1, 2, 9, 6], [1, 2, 4, 5, 6]], scale_factor: [0.5, 0.7, 1.6]}
  - name: one-size-for-all-axes
    x: [1, 2, 5, 7]
    size: 4
    matrix: {mode: [nearest, bilinear, area]}
