about: PaddlePaddle's static graph. The shape that a program declares is checked too.
extends: paddle
