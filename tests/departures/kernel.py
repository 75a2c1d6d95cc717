"""What the right kernels share."""


class Kernel:
    """One call. `forward()` gives its output and `backward(dout)` the gradient of `x`."""

    def __init__(self, op, **arguments):
        self.op = op
        vars(self).update(arguments)
        self.x = self.load(arguments["X" if op.startswith("op_") else "x"])

    def load(self, x):
        return x.copy()

    def store(self, y):
        return y.astype(self.x.dtype)
