# Pooling at the sizes that well-known networks have.
tags: [heavy]
cases:
  - {name: resnet-stem, op: max_pool2d, x: [2, 64, 112, 112], kernel_size: 3, stride: 2, padding: 1, grad: true}
  - {name: resnet-stem-last, op: max_pool2d, x: [2, 112, 112, 64], kernel_size: 3, stride: 2, padding: 1,
     data_format: NHWC}
  - {name: googlenet, op: max_pool2d, x: [1, 192, 56, 56], kernel_size: 3, stride: 2, ceil_mode: true}
  - {name: segnet, op: max_pool2d, x: [1, 64, 180, 240], kernel_size: 2, return_mask: true, grad: true}
  - {name: yolo-spp, op: max_pool2d, x: [1, 256, 19, 19], stride: 1,
     together: [{kernel_size: 5, padding: 2}, {kernel_size: 13, padding: 6}]}
  - {name: c3d, op: max_pool3d, x: [1, 64, 16, 56, 56], kernel_size: [1, 2, 2]}
  - {name: pointnet, op: max_pool1d, x: [2, 1024, 1024], kernel_size: 1024, grad: true}
  - {name: inception, op: avg_pool2d, x: [1, 288, 35, 35], kernel_size: 3, stride: 1, padding: 1, grad: true,
     matrix: {exclusive: [false, true]}}
  - {name: resnet-d-shortcut, op: avg_pool2d, x: [1, 256, 75, 75], kernel_size: 2, ceil_mode: true}
  - {name: resnet-head, op: adaptive_avg_pool2d, x: [8, 2048, 7, 7], output_size: 1, grad: true}
  - {name: pspnet, op: adaptive_avg_pool2d, x: [1, 512, 64, 64], matrix: {output_size: [1, 3, 6]}}
  - {name: cbam, op: adaptive_max_pool2d, x: [2, 256, 56, 56], output_size: 1, grad: true}
  - {name: slowfast-head, op: adaptive_avg_pool3d, x: [1, 256, 32, 7, 7], output_size: 1}
