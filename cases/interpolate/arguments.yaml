# Every way to pass a size or a scale, to the function and to the Upsample layer.
op: interpolate
anchors:
  - &via [function, layer]
cases:
  - name: size-forms
    x: [2, 3, 5, 6]
    grad: true
    matrix:
      size: [[7, 4], {tensor: [7, 4]}, {tensor: [7, 4], dtype: int64}, {tensor: [7, 4], const: true},
             [{tensor: 7}, {tensor: 4}], [{tensor: [7]}, {tensor: [4]}], [7, {tensor: 4}],
             [{tensor: 7, dtype: int64}, 4]]
      mode: [nearest, bilinear, bicubic, area]
      via: *via
    expect: {shape: [2, 3, 7, 4]}
  - name: size-forms-channels-last
    x: [2, 5, 6, 3]
    data_format: NHWC
    matrix: {size: [{tensor: [7, 4]}, [7, {tensor: 4}]], mode: [nearest, bilinear, bicubic], via: *via}
    expect: {shape: [2, 7, 4, 3]}
  - name: size-forms-1d
    x: [2, 3, 5]
    grad: true
    matrix: {size: [[8], {tensor: [8]}, [{tensor: 8}], [{tensor: [8]}]], mode: [linear, area], via: *via}
  - name: size-forms-3d
    x: [1, 2, 3, 4, 5]
    grad: true
    matrix:
      size: [[5, 3, 7], {tensor: [5, 3, 7]}, [{tensor: 5}, 3, {tensor: [7]}]]
      mode: [nearest, trilinear, area]
      via: *via
  - name: scale-forms
    x: [2, 3, 5, 6]
    grad: true
    matrix:
      scale_factor: [2, 1.5, [2, 3], [1.5, 0.75], [2, 0.75], {tensor: 1.5}, {tensor: 2},
                     {tensor: [1.5, 0.75]}, {tensor: [1.3, 0.7], dtype: float64}, {tensor: [2, 3]},
                     {tensor: [1.5, 0.75], const: true}, [{tensor: 1.5}, 0.75],
                     [{tensor: [1.5]}, {tensor: [0.75]}]]
      mode: [nearest, bilinear, bicubic]
      recompute_scale_factor: [false, true]
      via: *via
  - name: scale-forms-1d
    x: [2, 3, 5]
    mode: linear
    grad: true
    matrix: {scale_factor: [1.5, [1.5], {tensor: 1.5}, {tensor: [1.5]}, [{tensor: 1.5}]], via: *via}
  - name: scale-forms-3d
    x: [1, 2, 3, 4, 5]
    grad: true
    matrix:
      scale_factor: [1.5, [2, 0.75, 1.5], {tensor: 1.5}, {tensor: [2, 0.75, 1.5]}]
      mode: [nearest, trilinear]
      via: *via
  - name: layer-flags
    x: [1, 4, 5, 6]
    via: layer
    size: [7, 3]
    grad: true
    matrix: {mode: [bilinear, bicubic], align_corners: [false, true], align_mode: [0, 1],
             data_format: [NCHW, NHWC]}
