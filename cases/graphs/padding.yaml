# A pad that is folded into the window after it. The data is negative, so that a zero shows in a maximum.
op: graph
anchors:
  - &image {image: {values: [[[[-1, -2, -3, -4], [-5, -6, -7, -8], [-9, -8, -7, -6], [-5, -4, -3, -2]]]]}}
  - &pad {name: padded, op: pad, x: image, pad: [1, 1, 1, 1]}
cases:
  - name: pad-max-pool
    saved_as: {opset: 19}
    inputs: {image: {values: [[[[-1, -2, -3]]]]}}
    nodes:
      - {name: padded, op: pad, x: image, pad: [1, 0, 0, 0]}
      - {name: pooled, op: max_pool2d, x: padded, kernel_size: [1, 2]}

  - name: pad-pool
    saved_as: {opset: 19}
    inputs: *image
    nodes: [*pad, {name: pooled, op: avg_pool2d, x: padded, kernel_size: 3, stride: 1}]
    together:
      - {pooled.exclusive: true}
      - {pooled.exclusive: false, pooled.padding: 1}
      - {pooled.exclusive: true, pooled.padding: 1}
      - {pooled.ceil_mode: true, pooled.stride: 2}
      - {pooled.kernel_size: 1}
      - {padded.value: 1}
      - {padded.mode: reflect}
      - {pooled.op: max_pool2d}
      - {pooled.op: max_pool2d, padded.value: -4.5}
      - {pooled.op: max_pool2d, padded.mode: replicate}

  - name: pad-conv
    saved_as: {opset: 19}
    inputs: *image
    nodes: [*pad, {name: conv, op: conv2d, x: padded, weight: [2, 1, 3, 3]}]
    together:
      - {padded.pad: [2, 0, 1, 3], conv.padding: [1, 0], conv.stride: 2}
      - {conv.padding: SAME, conv.stride: 2}
      - {padded.value: 1}
      - {padded.mode: reflect}
      - {padded.pad: [0, 0, 1, 1, 1, 1, 1, 1], conv.weight: [2, 3, 3, 3]}
      - {conv.op: conv2d_transpose, conv.weight: [1, 2, 3, 3], conv.padding: 1}

  - name: pad-conv1d
    inputs: {row: [1, 2, 5]}
    nodes:
      - {name: padded, op: pad, x: row, pad: [2, 0], data_format: NCL}
      - {name: conv, op: conv1d, x: padded, weight: [2, 2, 3]}
    matrix: {padded.mode: [constant, replicate]}
