# Nearest copies a NaN's sign and payload. The file has the float32 bits 7fc00001, ffc00000,
# 7fa00000 (signalling), ffffffff, 7fc12345 and 3f800000 (1.0), in the shape [1, 1, 2, 3].
op: interpolate
cases:
  - name: nan-bits
    x: {file: ../nan-bits.npy}
    matrix: {size: [[2, 3], [4, 6], [3, 5]], data_format: [NCHW, NHWC]}
