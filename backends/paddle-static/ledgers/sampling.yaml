# What a static graph adds to the divergences of grid_sample, pad and pixel shuffling.
format: 1
latest: 3.3.1
device: cpu
known:
  - cause: value-in-float32
    op: pad
    where: {pad_axes: any}
    versions: ">=3.2"
    reason: In a graph, the value of a list for any axis is a float32 constant.
  - name: int64-pad-tensor
    op: pad
    where: {pad_as: tensor, rank: [3, 4]}
    kind: rejected
    error: "TypeError: All the Tensors in the input must have the same data type."
    versions: ">=3.2"
    reason: An int64 tensor of widths is refused. The front end joins it to int32 zeros.
