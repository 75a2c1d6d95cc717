about: Paddle-Lite's x86 and host kernels, on programs that Paddle writes.
description: >-
  It has no gradients. It always runs in an environment of its own with NumPy 1, since with NumPy 2
  Lite returns garbage. The ledger was measured on 2.13rc0. With the option `interp=v1`,
  operator-level cases use the first version of the resize operators.

  Paddle 3.3 cannot write a legacy program of many functions, such as `matmul` and `sum`, so the
  adapter appends their operators as earlier releases did. A call is unsupported if the runtime says
  that it lacks the operator or the type, or if Paddle writes no legacy program in that type. Any
  other refusal of a valid call, by either, is a failure.

  In Python, a bool result repeats its first element, so only that element of a comparison is
  judged. A predictor that is fed another `Shape` of the same length keeps its first output shape.
  The adapter makes a new predictor then, so single cases do not show this.

  It reads whole `.pdmodel` models with a `CxxConfig` for x86 and host, and can name the passes that
  Lite logs. PP-OCR's direction model corrupts the heap when a run at [2, 3, 48, 48] follows one at
  [1, 3, 48, 192].
adapter: paddle_lite_adapter.py
proof: {op: interpolate, x: [1, 1, 2, 2], size: [4, 4]}
install: It needs Linux on x86-64, and a Python 3.10 that uv can find or download.
environment:
  default: "2.13rc0"
  python: ==3.10.*
  # With NumPy 2, Paddle-Lite returns garbage and says nothing.
  packages: ["paddlelite=={version}", paddlepaddle==3.3.1, numpy<2, setuptools, ml_dtypes!=0.7.0]
options:
  fork: true
  refusal_log: '\[F [^\]]*\] (.*)'  # the fatal log line, which a failed check writes
  unsupported_log: |-  # the fatal lines which say that it lacks an operator, or a type of one
    (?x) \[F\ [^\]]*\] .*?
    ( (?:no\ Op|No\ kernels)\ found\ for\ \w+
    | Can't\ find\ a\ 'calib'\ kernel
    | has\ not\ been\ implemented\ transform
    | (?:not\ supported\ dtype|Unknown\ var\ type|does\ not\ implement\ for\ the\ input\ type).*
    | unsupport(?:\ data|ed\ input\(x\))\ type.* )
limits:
  - op: [max_unpool1d, max_unpool2d, max_unpool3d]
    reason: Lite has no unpool operator
  - op: [op_linear_interp, op_bicubic_interp, op_trilinear_interp]
    reason: &modes its x86 kernels have no linear, bicubic or trilinear resize
  - {op: interpolate, where: {mode: [linear, bicubic, trilinear]}, reason: *modes}
  - op: [max_pool3d, avg_pool3d, adaptive_max_pool3d, adaptive_avg_pool3d]
    reason: &volumes its x86 kernels pool in two dimensions at most
  - {op: interpolate, where: {mode: area, rank: 5}, reason: *volumes}
  - where: {dtype: [float16, bfloat16, complex64, complex128]}
    reason: it takes no half-precision or complex input
  - op: [interpolate, op_nearest_interp, op_bilinear_interp]
    where: {dtype: [uint8, int8, int16]}
    reason: &narrow its kernel takes float32, and it finds no conversion from this type
  - {op: pad, where: {dtype: [bool, int8], pad_axes: spatial}, reason: *narrow}
  - op: pixel_unshuffle
    reason: Lite has no pixel_unshuffle operator
  - {op: grid_sample, where: {rank: 5}, reason: its grid_sampler takes 4-D inputs only}
  - op: [swiglu, rms_norm, scaled_dot_product_attention]
    reason: Paddle writes no legacy program of this operator
