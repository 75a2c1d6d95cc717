about: PaddlePaddle's `jit.to_static`, with each call traced as one whole graph.
adapter: paddle_jit_adapter.py
extends: paddle-static
limits:
  - op: [op_reshape, op_reshape2]
    reason: to_static traces the Python API, which does not reach the legacy reshape operators
