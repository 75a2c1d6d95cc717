about: PaddlePaddle in eager mode, on the CPU.
install: >-
  Install Paddle (`pip install paddlepaddle`, or this package's `paddle` extra), or name the
  interpreter that has your build with `-b paddle@/path/to/python`.
options:
  fork: true
  error_classes: true
