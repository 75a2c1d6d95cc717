"""The device that Paddle runs on, and the check that a result was computed there."""

import os
import re
import tempfile
from collections.abc import Callable
from typing import Any

import paddle

from conformance import stopwatch

THREADS = int(os.environ.get("CONFORMANCE_THREADS", "1"))
_chosen = {"kind": "cpu", "number": 0}


class WrongDevice(Exception):
    failure_kind = "device"


def setup(device: str = "cpu") -> dict[str, str]:
    paddle.disable_signal_handler()  # Paddle's handler can hang after a segfault
    tempfile.tempdir = os.environ.get("CONFORMANCE_SCRATCH")  # a crash leaves no files behind
    chosen = _use(str(device))
    return {"version": paddle.__version__, "commit": paddle.version.commit, "device": chosen}


def chosen() -> tuple[str, int]:
    return str(_chosen["kind"]), int(str(_chosen["number"]))


def timed(call: Callable[..., Any], prepare: Callable[[], Any] | None = None) -> Any:
    wait = None if _chosen["kind"] == "cpu" else lambda: paddle.device.synchronize()
    return stopwatch.timed(call, prepare, wait)


def _use(device: str) -> str:
    match = re.fullmatch(r"(\w+)(?::(\d+))?", device)
    if not match:
        raise ValueError(f"the device must be a name such as cpu, gpu:1 or xpu, not {device!r}")
    kind, number = match[1], int(match[2] or 0)
    _chosen.update(kind=kind, number=number)
    if kind == "cpu":
        paddle.set_device(kind)
        paddle.to_tensor([0.0]).numpy()  # what this sets up, each forked worker then has
        return kind
    # Without the device, set_device may not raise: it ends the process.
    if number >= (count := _count(kind)):
        raise RuntimeError(f"there is no {kind}:{number}; Paddle finds {count}")
    paddle.set_flags({"FLAGS_enable_api_kernel_fallback": False})  # else the CPU stands in
    paddle.set_device(f"{kind}:{number}")
    return f"{device} ({paddle.device.cuda.get_device_name(number)})" if kind == "gpu" else device


def _count(kind: str) -> int:
    custom = paddle.device.get_all_custom_device_type() or []
    if kind in custom:
        return paddle.base.core.get_custom_device_count(kind)
    if kind == "gpu" and paddle.is_compiled_with_cuda():
        return paddle.device.cuda.device_count()
    if kind == "xpu" and paddle.is_compiled_with_xpu():
        return paddle.base.core.get_xpu_device_count()
    if kind in ("gpu", "xpu") and not (paddle.is_compiled_with_cuda() or custom):
        raise RuntimeError(f"Paddle {paddle.__version__} here is a CPU build")
    found = ", ".join(custom) or "none"
    raise RuntimeError(f"Paddle has no device {kind!r}; plug-ins in CUSTOM_DEVICE_ROOT: {found}")


def check_place(tensor: Any) -> None:
    kind, _ = chosen()
    if (
        kind != "cpu"
        and 0 not in tensor.shape
        and not str(tensor.place).startswith(f"Place({kind}:")
    ):
        raise WrongDevice(f"the result is on {tensor.place}, not on {kind}")
