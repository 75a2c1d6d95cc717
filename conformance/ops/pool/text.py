"""The definitions of pooling, in words."""

from conformance.ops.notes import joined
from conformance.ops.pool.plan import Kind
from conformance.ops.windows import SLIDING

WINDOWS = """
The stride is the kernel's length unless it is given, and there is no dilation. `ceil_mode` rounds
the number of windows up, but not under `SAME`. A bare kernel may name `out_shape` in place of
`ceil_mode`, and `pads`, a `[before, after]` for each spatial axis, in place of `padding`.

With `ceil_mode`, the last window may start past the input. Paddle's formula keeps it, one of its
maintainers calls that an error, and PyTorch and ONNX drop it. Either shape passes. A window without
input may have any maximum and index, or any mean if its divisor is 0, and has no gradient. In both
cases the rest is judged, and the verdict is `open`.

Optional: padding as long as the kernel.
"""
ADAPTIVE = """
An axis of length `n` gets the length `m` of `output_size`, where `null` is `n`. Window `i` is
`[floor(i*n/m), ceil((i+1)*n/m))`. A bare kernel may name `out_shape` in place of `output_size`. An
`output_size` of 0 is open, and `[null]` in 1-D is optional.
"""
MAXIMUM = """
The result has the bits of the largest input, and padding never wins. Of 0.0 and -0.0, either
passes. Beside a NaN, it may be any NaN or the largest number. A maximum of integers is optional.

With `return_mask`, an adapter returns `(out, mask)`. The mask is int32: the flat position, within
its own channel, of any input that may be the maximum. The value must be that input's, and the
window's `dout` goes to it. Without a mask, the inputs that equal the returned value may share
`dout` in any way, but it is given once.
"""
MEAN = """
The terms may be added in any order, and a kernel may divide each term or their sum. The gradient is
the adjoint. In float16 and bfloat16 it may multiply by a reciprocal that is rounded to that type. A
mean of integers is open.
"""
DIVISOR = """
The divisor is the window's count of inputs. Without `exclusive`, padding counts too, but not what a
last window has past the padding. In 2-D and 3-D, `divisor_override` replaces the count, and is open
unless it is positive. A kernel may then take the mean, multiply it by the count, and divide again.
"""
EVERY_KIND = """
An empty batch is valid, and a tensor as an argument is optional. No channels, an empty spatial
axis, and bool or complex data are open.
"""


def definition(kind: Kind) -> str:
    value, window = (
        "maximum" if kind.maximum else "mean",
        "adaptive" if kind.adaptive else "sliding",
    )
    return joined(
        f"The {value} of each {window} window, in {kind.dims}-D.",
        ADAPTIVE if kind.adaptive else joined(SLIDING, WINDOWS),
        MAXIMUM if kind.maximum else joined("" if kind.adaptive else DIVISOR, MEAN),
        EVERY_KIND,
    )
