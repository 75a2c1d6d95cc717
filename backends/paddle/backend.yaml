about: PaddlePaddle in eager mode, on the CPU or, with the option `device`, anywhere else.
description: >-
  It calls Paddle's function or layer, and checks gradients. The ledger was measured on 2.6.2,
  3.0.0, 3.1.1, 3.2.2 and 3.3.1, on the CPU.

  A function, a kernel or a parameter that a release lacks is unsupported, unless the parameter is
  off or has its default.

  The eager entry points of `op_reshape` and `op_reshape2` lack some inputs. Those calls run as a
  one-operator program, where neither `XShape` nor the gradient is checked. `paddle-static` judges
  that gradient.

  The option `device` is `gpu`, `xpu`, or the type of a plug-in in CUSTOM_DEVICE_ROOT, each with an
  optional `:N`. It has run only on the fake custom device of Paddle's headers, and never on a GPU
  or an XPU.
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
