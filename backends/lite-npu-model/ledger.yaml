# What the NPU bridge would compute differently, by this model of it.
format: 1
known:
  - cause: layout-ignored
    op: &resizes [interpolate, op_nearest_interp, op_linear_interp, op_bilinear_interp,
                  op_bicubic_interp, op_trilinear_interp]
    reason: NHWC is resized as if it were NCHW. The bridge does not read data_layout.
  - cause: ratio-from-sizes
    reason: A scale sets the size but not the ratio. The bridge hands the NPU only a size.
  - cause: size-tensor-ignored
    reason: SizeTensor is passed over. The bridge reads OutSize, scale and out_h/out_w.
  - cause: scale-tensor-ignored
    reason: Scale is passed over. The bridge reads OutSize, scale and out_h/out_w.
  - name: extra-scales-accepted
    rule: scale-length
    where: {size_from: scale}
    reason: The length of `scale` is not checked. The bridge reads one value.
