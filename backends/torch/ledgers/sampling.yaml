# Where PyTorch's grid_sample, pad and pixel shuffling depart from the definition, on the CPU.
format: 1
latest: 2.13.0
known:
  # Wrong shapes and values
  - cause: grid-in-half
    op: grid_sample
    versions: &v 2.13.0
    reason: Half-precision coordinates are computed in half precision, and can miss by a pixel.
  - cause: half-accumulation
    op: pad
    versions: *v
    reason: The gradient of replicate is summed in half precision. 2501 float16 ones come to 2048.
  - cause: empty-input-returned
    op: pixel_unshuffle
    versions: *v
    reason: An empty input keeps its shape. (0, 4, 2, 2) should become (0, 16, 1, 1).

  # Valid calls that are refused
  - name: empty-input-returned
    op: pixel_shuffle
    where: {empty: true}
    check: gradient
    kind: rejected
    error: "RuntimeError: Function PixelShuffleBackward0 returned an invalid gradient *"
    versions: *v
    reason: An empty input keeps its shape. The gradient of pixel_shuffle then has the wrong one.
  - name: wraps-only-once
    op: pad
    where: {mode: circular, past_length: true}
    kind: rejected
    error: "RuntimeError: Padding value causes wrapping around more than once."
    versions: *v
    reason: A circular width above the axis's length is refused.

  # Calls that Paddle's API does not have
  - name: bicubic-sampling
    op: grid_sample
    rule: mode
    where: {mode: bicubic}
    versions: *v
    reason: PyTorch has a bicubic mode, which Paddle lacks.
  - name: shuffle-of-any-rank
    op: [pixel_shuffle, pixel_unshuffle]
    rule: rank
    versions: *v
    reason: PyTorch shuffles the last three axes of any rank from 3.
