# Unpooling copies a NaN's sign and payload. interpolate/nan-bits.yaml lists the file's bits.
op: max_unpool2d
cases:
  - {name: nan-bits, x: {file: ../nan-bits.npy}, matrix: {kernel_size: [1, 2]}}
