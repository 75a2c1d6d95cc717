# What oneDNN adds to the divergences of the predictor. Measured on 3.2.2 and 3.3.1, with AVX2.
format: 1
latest: 3.3.1
known:
  - name: resize-does-not-run
    op: [interpolate, op_nearest_interp, op_bilinear_interp]
    kind: rejected
    error: "RuntimeError: NotImplementedError: (Unimplemented) ConvertPirAttribute2RuntimeAttribute not support *"
    versions: ">=3.3"
    reason: >-
      The default predictor cannot run a nearest or bilinear resize. It cannot hand oneDNN the
      scale, which is now float64.

  # oneDNN's resampling
  - cause: nearest-samples-centres
    versions: ">=3.0,<3.3"
    reason: Nearest samples pixel centres. [1, 2, 3] to length 2 gives [1, 3].
  - cause: half-pixel-coordinates
    where: {mode: bilinear}
    versions: ">=3.0,<3.3"
    reason: &flags Bilinear ignores align_corners and align_mode.
  - {cause: half-pixel-coordinates, op: op_bilinear_interp, versions: ">=3.0,<3.3", reason: *flags}
  - cause: ratio-from-sizes
    where: {mode: [nearest, bilinear]}
    versions: ">=3.0,<3.3"
    reason: &ratio Nearest and bilinear take the ratio from the sizes and ignore the scale.
  - {cause: ratio-from-sizes, op: [op_nearest_interp, op_bilinear_interp], versions: ">=3.0,<3.3",
     reason: *ratio}
  - name: one-pixel-corrupts-the-heap
    op: interpolate
    where: {mode: [nearest, bilinear], rank: 4, in_h: 1, in_w: 1, channels: 2, channels_last: false}
    kind: crash
    error: [killed by SIGABRT, killed by SIGSEGV]
    versions: ">=3.0,<3.3"
    reason: &heap Enlarging a 1 x 1 image corrupts the heap. The process dies, or returns stray memory.
  - name: one-pixel-corrupts-the-heap
    kind: values
    versions: ">=3.0,<3.3"
    reason: *heap
    outputs:
      "interpolate/multiplied-widths[mode=nearest,scale_factor=3,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[mode=bilinear,scale_factor=3,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[align_mode=1,mode=bilinear,scale_factor=3,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[align_corners=true,mode=bilinear,scale_factor=3,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[mode=nearest,scale_factor=4,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[mode=bilinear,scale_factor=4,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[align_mode=1,mode=bilinear,scale_factor=4,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[align_corners=true,mode=bilinear,scale_factor=4,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[mode=nearest,scale_factor=8,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[mode=bilinear,scale_factor=8,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[align_mode=1,mode=bilinear,scale_factor=8,x=[2,2,1,1]]": any
      "interpolate/multiplied-widths[align_corners=true,mode=bilinear,scale_factor=8,x=[2,2,1,1]]": any
      "interpolate/unit-output-2d[data_format=NCHW,mode=nearest,size=[1,2],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[data_format=NCHW,mode=bilinear,size=[1,2],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[align_mode=1,data_format=NCHW,mode=bilinear,size=[1,2],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[align_corners=true,data_format=NCHW,mode=bilinear,size=[1,2],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[antialias=true,data_format=NCHW,mode=bilinear,size=[1,2],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[data_format=NCHW,mode=nearest,size=[1,8],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[data_format=NCHW,mode=bilinear,size=[1,8],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[align_mode=1,data_format=NCHW,mode=bilinear,size=[1,8],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[align_corners=true,data_format=NCHW,mode=bilinear,size=[1,8],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[antialias=true,data_format=NCHW,mode=bilinear,size=[1,8],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[data_format=NCHW,mode=nearest,size=[4,1],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[data_format=NCHW,mode=bilinear,size=[4,1],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[align_mode=1,data_format=NCHW,mode=bilinear,size=[4,1],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[align_corners=true,data_format=NCHW,mode=bilinear,size=[4,1],x=[1,2,1,1]]": any
      "interpolate/unit-output-2d[antialias=true,data_format=NCHW,mode=bilinear,size=[4,1],x=[1,2,1,1]]": any

  - cause: subnormals-flushed
    op: reshape
    where: {dtype: bfloat16}
    versions: &both ">=3.2"
    reason: &converted A bfloat16 reshape loses subnormals and the sign of zero. oneDNN converts it.
  - {cause: negative-zero-lost, op: reshape, where: {dtype: bfloat16}, versions: *both, reason: *converted}

  - name: area-size-zero
    rule: size-positive
    where: {mode: area}
    kind: [accepted, crash]
    versions: *both
    reason: Area with a size of 0 divides by it.

  # Valid calls that are refused
  - &throws
    name: onednn-throws
    op: reshape
    kind: rejected
    error: "RuntimeError: std::exception"
    versions: *both
    reason: >-
      oneDNN throws on calls that Paddle's own kernels take. Those are reshapes beyond rank 6, empty
      inputs and, without AVX-512, bfloat16.
  - {<<: *throws, op: [interpolate, max_unpool1d, op_nearest_interp, op_bilinear_interp], where: {empty: true}}
  - {<<: *throws, op: interpolate, where: {dtype: bfloat16}, versions: ">=3.0,<3.3"}
  - name: float16-resize
    where: {mode: [nearest, bilinear], dtype: float16}
    kind: rejected
    error: "ValueError: Ref tensor type (float16) is not supported by oneDNN."
    versions: ">=3.0,<3.3"
    reason: float16 nearest and bilinear are handed to oneDNN, which refuses them.
  - name: zero-copies-when-empty
    op: reshape
    where: {empty: true}
    kind: rejected
    error: "ValueError: The index of 0 in `shape` must be less than the input tensor X's dimensions. *"
    versions: *both
    reason: A 0 in the shape of an empty input copies a length.
  - name: recompute-ignores-layout
    where: {recompute_scale_factor: true, channels_last: true}
    kind: rejected
    error: "ValueError: out_d, out_h, out_w of Op(interpolate) should be greater than 0."
    versions: ">=3.1,<3.3"
    reason: NHWC with a recomputed scale is refused when the scaled channel count is 0.
