# Small calls whose results were worked out from the formulas. They check the reference too.
op: interpolate
tags: [smoke]
cases:
  - name: by-hand-linear
    x: {shape: [1, 1, 2], values: [0, 4]}
    mode: linear
    size: [4]
    grad: true
    expect: {shape: [1, 1, 4], values: [0, 1, 3, 4]}
  - name: by-hand-linear-asymmetric
    x: {shape: [1, 1, 2], values: [0, 4]}
    mode: linear
    size: [4]
    align_mode: 1
    expect: {values: [0, 2, 4, 4]}
  - name: by-hand-linear-corners
    x: {shape: [1, 1, 2], values: [0, 6]}
    mode: linear
    size: [4]
    align_corners: true
    expect: {values: [0, 2, 4, 6]}
  - name: by-hand-bilinear
    x: {shape: [1, 1, 2, 2], values: [[0, 4], [8, 12]]}
    mode: bilinear
    size: [3, 4]
    expect: {values: [[0, 1, 3, 4], [4, 5, 7, 8], [8, 9, 11, 12]]}
  - name: by-hand-trilinear
    x: {shape: [1, 1, 2, 2, 2], fill: arange}
    mode: trilinear
    size: [3, 2, 3]
    align_corners: true
    expect: {values: [0, 0.5, 1, 2, 2.5, 3, 2, 2.5, 3, 4, 4.5, 5, 4, 4.5, 5, 6, 6.5, 7]}
  - name: by-hand-bicubic # halfway, the weights are -3/32, 19/32, 19/32, -3/32
    x: {shape: [1, 1, 1, 4], values: [0, 32, 0, 0]}
    mode: bicubic
    size: [1, 7]
    align_corners: true
    expect: {values: [0, 19, 32, 19, 0, -3, 0]}
  - name: by-hand-nearest
    x: {shape: [1, 1, 1, 3], values: [1, 2, 3]}
    size: [1, 2]
    expect: {values: [1, 2]}
  - name: by-hand-nearest-scale # the ratio is 1/2.3, not 2/4
    x: {shape: [1, 1, 1, 2], values: [1, 2]}
    scale_factor: [1, 2.3]
    expect: {values: [1, 1, 1, 2]}
  - name: by-hand-area # windows [0, 2), [1, 4), [3, 5)
    x: {shape: [1, 1, 5], values: [0, 2, 4, 9, 1]}
    mode: area
    size: [3]
    expect: {values: [1, 5, 5]}
  - name: by-hand-antialias # weights 3/7, 3/7, 1/7 once the tap outside is dropped
    x: {shape: [1, 1, 1, 4], values: [0, 7, 14, 28]}
    mode: bilinear
    size: [1, 2]
    antialias: true
    expect: {values: [5, 19]}
  - name: by-hand-channels-last
    x: {shape: [1, 2, 2], values: [[0, 40], [4, 0]]}
    mode: linear
    data_format: NWC
    size: [4]
    expect: {shape: [1, 4, 2], values: [[0, 40], [1, 30], [3, 10], [4, 0]]}
