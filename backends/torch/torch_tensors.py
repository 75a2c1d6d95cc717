"""Between NumPy and PyTorch: the device, tensors with their strides, and errors."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from foreign_calls import Inexpressible, front_end_only
from rows import listed

from conformance.stopwatch import timed

Array = np.ndarray[Any, Any]
_NO_KERNEL = re.compile(r"(?:not implemented for '|or complex dtype. Got: )(\w+)")
_state = {"device": torch.device("cpu")}


class WrongDevice(Exception):
    failure_kind = "device"


def use_device(device: str) -> str:
    """Choose the device, and give its name."""
    if not re.fullmatch(r"cpu|cuda(:\d+)?", device):
        raise ValueError(f"the device must be cpu, cuda or cuda:N, not {device!r}")
    _state["device"] = torch.device(device)
    if device == "cpu":
        return device
    if not torch.backends.cuda.is_built():
        raise RuntimeError(f"PyTorch {torch.__version__} here is a CPU build")
    number, count = _state["device"].index or 0, torch.cuda.device_count()
    if number >= count:
        raise RuntimeError(f"there is no GPU {number}: PyTorch finds {count}")
    return f"{device} ({torch.cuda.get_device_name(number)})"


def _wait() -> None:
    if _state["device"].type == "cuda":
        torch.cuda.synchronize(_state["device"])


def dtype_named(name: str | None) -> Any:
    if name and not isinstance(getattr(torch, name, None), torch.dtype):
        raise front_end_only("this dtype")
    return name and getattr(torch, name)


def to_tensor(array: Array) -> Any:
    if not array.flags.c_contiguous and array.base is not None:
        strides = [step // array.itemsize for step in array.strides]
        return to_tensor(array.base.reshape(-1)).as_strided(array.shape, strides)
    if array.dtype.name == "bfloat16":
        return to_tensor(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array.copy()).to(_state["device"])


def to_array(tensor: Any) -> Array:
    if tensor.device.type != _state["device"].type:
        raise WrongDevice(f"the result is on {tensor.device}, not on {_state['device']}")
    tensor = (
        tensor.detach().resolve_conj().cpu()
    )  # waits for the kernel, so its error belongs to this call
    if tensor.dtype != torch.bfloat16:
        return tensor.numpy()
    import ml_dtypes

    return tensor.view(torch.int16).numpy().view(ml_dtypes.bfloat16)


@contextmanager
def translated_errors() -> Iterator[None]:
    """A missing kernel is unsupported. Any other NotImplementedError of PyTorch is a refusal."""
    try:
        yield
    except Inexpressible:
        raise
    except RuntimeError as error:
        if found := _NO_KERNEL.search(str(error)):
            raise NotImplementedError(f"no {found[1]} kernel") from error
        if isinstance(error, NotImplementedError):
            raise RuntimeError(f"NotImplementedError: {error}") from error
        raise


def in_layout(function: Callable[[Any], Any], channels_last: bool) -> Callable[[Any], Any]:
    """Channels-last data goes in as a view, so that the channels-last kernels run."""
    return (lambda x: function(x.movedim(-1, 1)).movedim(1, -1)) if channels_last else function


def run(
    function: Callable[..., Any],
    arrays: list[Array],
    dout: Array | list[Array] | None = None,
    wanted: Sequence[int] = (0,),
) -> Any:
    """The function's outputs or, given `dout`, the gradients of the `wanted` inputs."""
    douts = listed(dout)
    if any(each.dtype.kind in "biu" for each in douts):
        raise NotImplementedError("integers have no gradient")
    with translated_errors():
        tensors = [to_tensor(array) for array in arrays]
        leaves = [tensors[place].requires_grad_() for place in wanted if dout is not None]
        upstream = list(map(to_tensor, douts))

        def forward() -> tuple[Any, ...]:
            out = function(*tensors)
            return out if isinstance(out, tuple) else (out,)

        def backward(outputs: tuple[Any, ...]) -> tuple[Any, ...]:
            return torch.autograd.grad(outputs[: len(douts)], leaves, upstream)

        outputs = timed(forward, wait=_wait) if dout is None else timed(backward, forward, _wait)
        results = tuple(map(to_array, outputs))
        # PyTorch worked on copies. Copying them back shows the judge what it did to its inputs.
        for array, tensor in zip([*arrays, *douts], [*tensors, *upstream], strict=True):
            array[...] = to_array(tensor)
    return results[0] if len(results) == 1 else results
