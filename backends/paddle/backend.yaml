about: PaddlePaddle in eager mode, on the CPU or, with the option `device`, anywhere else.
install: >-
  Install Paddle (`pip install paddlepaddle`, or this package's `paddle` extra), or name the
  interpreter that has your build with `-b paddle@/path/to/python`.
environment:
  python: ">=3.10,<3.14"
  packages: ["paddlepaddle=={version}", setuptools, ml_dtypes!=0.7.0]
  except:
    "<3":
      python: ">=3.10,<3.13"
      packages: ["paddlepaddle=={version}", setuptools, ml_dtypes!=0.7.0, "numpy<2"]
proof: {op: reshape, x: [2, 3], shape: [3, 2]}
options:
  fork: true
  error_classes: true
