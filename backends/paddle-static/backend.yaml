about: PaddlePaddle's static graph. The shape that a program declares is checked too.
adapter: paddle_static_adapter.py
extends: paddle
