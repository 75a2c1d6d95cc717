"""PaddlePaddle's static graph. The shape that the program declares is a second result."""

import paddle_device
import paddle_program
from paddle_calls import functions

setup = paddle_device.setup
globals().update(functions(paddle_program.run))
