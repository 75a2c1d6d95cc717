# Where ONNX Runtime's GridSample and Pad depart from the definition.
format: 1
latest: 1.32.0
known:
  - cause: far-point-weightless
    op: grid_sample
    where: {padding_mode: border}
    versions: &v 1.32.0
    reason: With border, a far point gives 0. The taps are clamped, and the coordinate is not.
  - cause: far-point-at-start
    op: grid_sample
    versions: *v
    reason: A coordinate that is too large for int64 reads the first pixel.
  - name: empty-wrap
    op: pad
    where: {mode: circular, empty: true}
    kind: rejected
    error: "Fail: * Unexpected mode of 3"
    versions: *v
    reason: Wrapping an empty batch is refused. The path for empty inputs does not know the mode.
