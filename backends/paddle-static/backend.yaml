about: PaddlePaddle's static graph. The shape that a program declares is checked too.
description: >-
  Each call is a program of its own, with gradients. A tensor argument is fed, unless it is `const`.
  Inputs are copied to contiguous memory, and `XShape` is not checked. It takes `device` as `paddle`
  does. The ledger was measured on 3.3.1.

  A process keeps one constant for 0.0 and -0.0. The adapter makes 0.0 first, so that no result
  depends on earlier calls.
adapter: paddle_static_adapter.py
extends: paddle
options:
  calls_per_worker: 200  # Paddle keeps the threads of every program that it has run
