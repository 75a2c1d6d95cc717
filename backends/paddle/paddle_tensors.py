"""Between NumPy and Paddle: the device, tensors with their strides, and errors."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import paddle

Array = np.ndarray[Any, Any]
_state = {"gpu": False}


class WrongDevice(Exception):
    failure_kind = "device"


def use_device(device: str) -> str:
    """Choose the device, and give its name."""
    if not re.fullmatch(r"cpu|gpu(:\d+)?", device):
        raise ValueError(f"the device must be cpu, gpu or gpu:N, not {device!r}")
    _state["gpu"] = device != "cpu"
    if not _state["gpu"]:
        paddle.set_device(device)
        return device
    if not paddle.is_compiled_with_cuda():
        raise RuntimeError(f"Paddle {paddle.__version__} here is a CPU build")
    # Without a GPU, set_device does not raise: it ends the process.
    number, count = int(device.partition(":")[2] or 0), paddle.device.cuda.device_count()
    if number >= count:
        raise RuntimeError(f"there is no GPU {number}: Paddle finds {count}")
    paddle.set_flags({"FLAGS_enable_api_kernel_fallback": False})  # else the CPU stands in
    paddle.set_device(device)
    return f"{device} ({paddle.device.cuda.get_device_name(number)})"


def storable(array: Array) -> Array:
    return array.view(np.uint16) if array.dtype.name == "bfloat16" else array


def to_tensor(array: Array) -> Any:
    if array.flags.c_contiguous or array.base is None:
        return paddle.to_tensor(storable(array))
    base = paddle.to_tensor(storable(array.base).reshape(-1))
    strides = [step // array.itemsize for step in array.strides]
    return paddle.as_strided(base, list(array.shape), strides).detach()


def from_stored(array: Array) -> Array:
    if array.dtype != np.uint16:
        return array
    import ml_dtypes

    return array.view(ml_dtypes.bfloat16)


def to_array(tensor: Any) -> Array:
    if _state["gpu"] and 0 not in tensor.shape and not tensor.place.is_gpu_place():
        raise WrongDevice(f"the result is on {tensor.place}, not on the GPU")
    return from_stored(tensor.numpy())


def argument(value: Any) -> Any:
    if isinstance(value, list):
        return [argument(item) for item in value]
    return to_tensor(value) if isinstance(value, np.ndarray) else value


@contextmanager
def translated_errors() -> Iterator[None]:
    """A missing kernel is unsupported. Paddle's own NotImplementedError is a refusal."""
    try:
        yield
    except NotImplementedError as error:
        raise RuntimeError(f"NotImplementedError: {error}") from error
    except RuntimeError as error:
        if "NotFound" in str(error) and re.search(r"kernel with key|not have kernel", str(error)):
            found = re.search(r"\(\w+, [\w()]+, (\w+)\)", str(error))
            raise NotImplementedError(f"no {found[1] if found else 'such'} kernel") from error
        raise


def run(function: Callable[..., Any], arrays: list[Array], dout: Array | None = None) -> Any:
    """The function's result on these arrays or, given `dout`, its first input's gradient."""
    with translated_errors():
        tensors = [to_tensor(array) for array in arrays]
        tensors[0].stop_gradient = dout is None
        out = function(*tensors)
        if dout is not None:
            first = out[0] if isinstance(out, tuple) else out
            tensors.append(to_tensor(dout))
            out = paddle.grad(first, tensors[0], tensors[-1])[0]
        result = tuple(map(to_array, out)) if isinstance(out, tuple) else to_array(out)
    # Paddle worked on copies. Copying them back shows the judge what it did to its inputs.
    for array, tensor in zip([*arrays, dout], tensors, strict=False):
        assert array is not None
        array[...] = from_stored(tensor.numpy()).reshape(array.shape)
    return result
