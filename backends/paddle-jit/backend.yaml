about: PaddlePaddle's `jit.to_static`, with each call traced as one whole graph.
description: >-
  It makes the calls of `paddle-static`, with gradients and the check of the declared shape. It
  traces with `full_graph=True`, so nothing runs eagerly instead. The ledger was measured on 3.3.1.
adapter: paddle_jit_adapter.py
extends: paddle-static
limits:
  - op: [op_reshape, op_reshape2]
    reason: to_static traces the Python API, which does not reach the legacy reshape operators
