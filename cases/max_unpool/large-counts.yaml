# Counts past a block of 1,024 threads and a grid of 65,535 blocks.
cases:
  - name: many-planes
    grad: true
    together: [{op: max_unpool1d, x: [2, 33000, 1], kernel_size: 2},
               {op: max_unpool2d, x: [33000, 2, 1, 1], kernel_size: [1, 2]},
               {op: max_unpool3d, x: [2, 33000, 1, 1, 1], kernel_size: [1, 2, 1]}]
  - name: many-in-a-plane
    kernel_size: 2
    grad: true
    together: [{op: max_unpool1d, x: [2, 2, 1025]}, {op: max_unpool2d, x: [2, 2, 25, 41]},
               {op: max_unpool3d, x: [2, 2, 5, 5, 41]}]
