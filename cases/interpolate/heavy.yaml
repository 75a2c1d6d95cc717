# Sizes that real models use. They run only with `--tag heavy`.
op: interpolate
tags: [heavy]
cases:
  - name: real-sizes
    matrix: {mode: [nearest, bilinear, bicubic, area]}
    together:
      - {x: [1, 3, 540, 960], size: [1080, 1920]}
      - {x: [1, 3, 1080, 1920], size: [224, 224]}
      - {x: [1, 3, 224, 224], size: [299, 299], grad: true}
      - {x: [1, 256, 64, 64], size: [128, 128], grad: true}
  - name: real-volume
    x: [1, 8, 32, 48, 48]
    scale_factor: 2
    matrix: {mode: [nearest, trilinear]}
