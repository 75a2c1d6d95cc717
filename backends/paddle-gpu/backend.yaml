about: PaddlePaddle in eager mode, on a GPU. Each result is checked to have been computed there.
description: >-
  It is the adapter of `paddle` with `device` set to `gpu`. Only its exit 2 without a GPU has been
  tested. To start its ledger, run it on your main branch and `accept` the run.
adapter: ../paddle/adapter.py
install: >-
  It needs a GPU and a GPU build of Paddle, installed here or named with
  `-b paddle-gpu@/path/to/python`. Get the command for your CUDA version from
  https://www.paddlepaddle.org.cn/en/install/quick (PyPI's `paddlepaddle-gpu` stops at 2.6.2).
note: This project has never run paddle-gpu on a GPU, so it ships no ledger for it.
proof: {op: interpolate, x: [1, 1, 2, 2], size: [4, 4]}
options:
  device: gpu
  workers: 2
  error_classes: true
