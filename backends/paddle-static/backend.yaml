about: PaddlePaddle's static graph. The shape that a program declares is checked too.
adapter: paddle_static_adapter.py
extends: paddle
options:
  calls_per_worker: 200  # Paddle keeps the threads of every program that it has run
