# Axes past 8-bit and 16-bit indices, and long enough for coordinate rounding to show.
op: interpolate
cases:
  - name: long-1d
    grad: true
    matrix: {x: [[1, 1, 300], [1, 1, 2049], [1, 1, 70001]], size: [[259], [3001], [66000]]}
    together: [{mode: linear}, {mode: linear, align_mode: 1}, {mode: linear, align_corners: true},
               {mode: area}]
  - name: long-2d
    grad: true
    matrix: {mode: [nearest, bilinear, bicubic, area]}
    together:
      - {x: [1, 1, 1, 600], size: [2, 1111]}
      - {x: [1, 1, 1000, 2], size: [333, 2]}
      - {x: [1, 1, 1, 33000], size: [1, 40001]}
      - {x: [1, 1, 1, 70001], size: [2, 301]}
      - {x: [1, 1, 70001, 1], size: [301, 2]}
      - {x: [1, 1, 1, 301], size: [1, 70001]}
      - {x: [1, 1, 301, 1], size: [70001, 1]}
      - {x: [1, 1, 270, 260], size: [20, 30]} # a plane of more than 65,536 elements
      - {x: [1, 1, 20, 30], size: [270, 260]}
  - name: long-depth
    x: [1, 1, 70001, 1, 1]
    size: [301, 1, 2]
    matrix: {mode: [nearest, trilinear]}
  - name: long-antialias
    x: [1, 1, 2, 3000]
    antialias: true
    grad: true
    matrix: {size: [[2, 97], [3, 4001]], mode: [bilinear, bicubic]}
  - name: long-narrow-types # coordinates stay float32, though float16 cannot count past 2048
    matrix: {dtype: [float16, bfloat16, uint8], mode: [nearest, bilinear, bicubic]}
    together: [{x: [1, 1, 1, 3000], size: [2, 2501]}, {x: [1, 1, 500, 1], size: [777, 2]}]
  - name: many-planes
    x: [2, 33000, 1, 2]
    size: [2, 3]
    matrix: {mode: [nearest, bilinear]}
