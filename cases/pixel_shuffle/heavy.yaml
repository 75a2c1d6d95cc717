# Shapes of real models.
tags: [heavy]
cases:
  - {op: pixel_shuffle, name: super-resolution, x: [1, 256, 96, 96], upscale_factor: 2, grad: true}
  - {op: pixel_shuffle, name: sub-pixel-head, x: [1, 27, 240, 426], upscale_factor: 3}
  - {op: pixel_unshuffle, name: restoration-stem, x: [1, 3, 720, 1280], downscale_factor: 2}
  - {op: pixel_unshuffle, name: control-adapter, x: [1, 3, 512, 512], downscale_factor: 8, grad: true}
