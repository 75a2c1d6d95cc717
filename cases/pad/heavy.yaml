# Shapes of real models.
op: pad
tags: [heavy]
cases:
  - {name: style-transfer, x: [1, 3, 256, 256], pad: [3, 3, 3, 3], mode: reflect, grad: true}
  - {name: same-convolution, x: [1, 96, 112, 112], pad: [0, 1, 0, 1]}
  - {name: attention-windows, x: [1, 100, 134, 96], pad: [0, 0, 0, 5, 0, 6, 0, 0]}
  - {name: spectrogram, x: [4, 1, 160000], pad: [200, 200], mode: reflect}
  - {name: causal-video, x: [1, 16, 8, 64, 64], pad: [1, 1, 1, 1, 2, 0], mode: replicate, grad: true}
