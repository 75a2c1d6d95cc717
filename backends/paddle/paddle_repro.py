"""A case as plain Paddle code, for a bug report."""

from typing import Any

import numpy as np
import paddle
from paddle_kernels import interp_arguments

_LAYERS = {"interpolate": "Upsample", **{f"max_unpool{n}d": f"MaxUnPool{n}D" for n in (1, 2, 3)}}

_TENSOR = '''
def tensor(a):
    """Keeps strides. Paddle takes bfloat16 as uint16."""
    bits = np.uint16 if a.dtype.name == "bfloat16" else a.dtype
    if a.flags.c_contiguous:
        return paddle.to_tensor(a.view(bits))
    base = paddle.to_tensor(a.base.view(bits).ravel())
    return paddle.as_strided(base, a.shape, [s // a.itemsize for s in a.strides]).detach()

'''


def _code(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"paddle.to_tensor({value.tolist()!r}, {value.dtype.name!r})"
    return f"[{', '.join(map(_code, value))}]" if isinstance(value, list) else repr(value)


def _expression(op: str, inputs: list[str], params: dict[str, Any], via: str) -> str | None:
    stated = ", ".join(f"{key}={_code(value)}" for key, value in params.items())
    if op == "reshape":
        return f"paddle.reshape(x, {stated})"
    if op in _LAYERS and via == "layer":
        return f"paddle.nn.{_LAYERS[op]}({stated})({', '.join(inputs)})"
    if op in _LAYERS:
        return f"paddle.nn.functional.{op}({', '.join(filter(None, [*inputs, stated]))})"
    return None


def source(
    op: str,
    arrays: dict[str, Any],
    params: dict[str, Any],
    stated: list[str],
    via: str,
    strided: bool,
) -> str:
    """The text of `run(**arrays)`, which returns the output or, given `dout`, the gradient."""
    inputs = [name for name in arrays if name != "dout"]
    if op.endswith("_interp"):
        mode = op.split("_")[1]
        arguments = ", ".join(map(_code, interp_arguments(mode, arrays["X"].ndim, params)))
        expression: str | None = f"paddle._C_ops.{mode}_interp(X, {arguments})"
    else:
        expression = _expression(op, inputs, {name: params[name] for name in stated}, via)
    if expression is None:
        raise NotImplementedError
    half = any(array.dtype.name == "bfloat16" for array in arrays.values())
    plain = not half and not strided
    convert, x = "paddle.to_tensor" if plain else "tensor", inputs[0]
    body = [f"{name} = {convert}({name})" for name in arrays]
    if "dout" in arrays:
        body.append(f"{x}.stop_gradient = False")
    body.append(f"out = {expression}")
    result = f"paddle.grad(out, {x}, dout)[0]" if "dout" in arrays else "out"
    body.append(f"return {result}.numpy()" + ".view(ml_dtypes.bfloat16)" * half)
    head = "import paddle\n\npaddle.disable_signal_handler()\n"
    if (device := paddle.get_device()) != "cpu":
        head += f"paddle.set_device({device!r})\n"
    function = f"def run({', '.join(arrays)}):\n" + "".join(f"    {line}\n" for line in body)
    return f"{head}\n{'' if plain else _TENSOR}\n{function}"
