about: PyTorch in eager mode, on a GPU. Each result is checked to have been computed there.
description: >-
  It is the adapter of `torch` with `device` set to `cuda`. Only its exit 2 without a GPU has been
  tested. To start its ledger, run it on your main branch and `accept` the run.
adapter: ../torch/torch_adapter.py
install: >-
  It needs a GPU and a CUDA build of PyTorch (`pip install torch`), installed here or named with
  `-b torch-cuda@/path/to/python`.
note: This project has never run torch-cuda on a GPU, so it ships no ledger for it.
environment:
  packages: ["torch=={version}", numpy, ml_dtypes!=0.7.0]
proof: {op: interpolate, x: [1, 1, 2, 2], size: [4, 4]}
limits:
  - reason: &asymmetric PyTorch's linear modes have no align_mode 1
    op: interpolate
    where: {mode: [linear, bilinear, trilinear], align_mode: 1, align_corners: false, antialias: false}
  - reason: *asymmetric
    op: [op_linear_interp, op_bilinear_interp, op_trilinear_interp]
    where: {align_mode: 1, align_corners: false}
  - reason: PyTorch's nearest cannot align corners
    op: op_nearest_interp
    where: {align_corners: true}
  - reason: PyTorch pads a pooling by half its kernel at most
    op: [max_pool1d, max_pool2d, max_pool3d, avg_pool1d, avg_pool2d, avg_pool3d]
    where: {padding_over_half: true}
options:
  device: cuda
  workers: 2
