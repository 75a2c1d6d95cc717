# Reshape copies a NaN's sign and payload. interpolate/nan-bits.yaml lists the file's bits.
op: reshape
cases:
  - name: nan-bits
    matrix:
      x: [{file: ../nan-bits.npy}, {file: ../nan-bits.npy, strides: transposed}]
      shape: [[-1], [3, 2]]
