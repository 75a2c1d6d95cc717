# How an image resized by OpenCV differs from one resized inside a model.
format: 1
latest: 5.1.0
known:
  - cause: size-rounds
    versions: 5.1.0
    reason: fx and fy give the nearest length, not the one below. 5 x 1.5 is 8.
  - cause: same-size-copy
    versions: 5.1.0
    reason: A scale that keeps the size is ignored. cv2.resize copies when no length changes.
  - cause: antialias-ignored
    versions: 5.1.0
    reason: INTER_LINEAR and INTER_CUBIC never antialias.
  - cause: area-fractional
    versions: 5.1.0
    reason: >-
      INTER_AREA weighs the pixels at a window's ends by their overlap. It drops an overlap below
      0.001.
  - cause: area-two-taps
    versions: 5.1.0
    reason: If either axis grows, INTER_AREA reads two pixels on each, even on one that shrinks.
  - cause: float32-weights
    versions: 5.1.0
    reason: float64 can have float32 accuracy. OpenCV's own tables of weights are float32.
  - cause: float32-reciprocal
    versions: 5.1.0
    reason: float64 area by a whole factor has float32 accuracy. 1/count is a C float.

  - rule: output-empty
    op: &resizes [interpolate, op_nearest_interp, op_linear_interp, op_bilinear_interp,
                  op_bicubic_interp, op_trilinear_interp]
    versions: 5.1.0
    reason: A scale that leaves no output is accepted when the length rounds up to 1.
  - rule: size-and-scale
    versions: 5.1.0
    reason: A size overrides fx and fy.
  - rule: antialias-mode
    versions: 5.1.0
    reason: cv2.resize has no antialias flag to object to.
