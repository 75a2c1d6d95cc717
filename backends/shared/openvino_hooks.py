"""An adapter's hooks for whole models on OpenVINO, and the options that it passes on."""

import inspect
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import openvino_deploy
from foreign_calls import ModelTooNew
from foreign_options import require_among
from openvino_deploy import OPTIONS, PASSES, openvino

# An operator, or the name of a mode, that came with a later opset than its reader knows.
_TOO_NEW = re.compile(
    r"(?:support the following ONNX operations|No conversion rule found for operations): (\w+)"
    r"|(\"linear\") is not a member of enum"
)
_NO_TYPE = re.compile(
    r"does not support inputs with element type|must have boolean element type"
    r"|element type of the input tensor must be a floating point number"
)
_TRIAL = """
properties = core().get_property("CPU", "SUPPORTED_PROPERTIES")
print(*(key for key, access in properties.items() if "W" in access))
try:
    core().set_property("CPU", OPTIONS)
except Exception as error:
    sys.exit(str(error))
"""


def configure(options: Mapping[str, Any]) -> dict[str, str]:
    """For `setup`, with the user's options. Gives its facts."""
    flags = {key: "YES" if each else "NO" for key, each in options.items() if type(each) is bool}
    OPTIONS.update({key: str(each) for key, each in options.items()} | flags)
    if options:
        _try_options()
    version, _, commit, *_ = openvino.__version__.split("-")
    return {"version": version, "commit": commit, "device": "cpu"}


def _try_options() -> None:
    """In another process, since this one may be forked."""
    command = [sys.executable, "-c", deploy_source() + _TRIAL]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if unknown := re.search(r"Unsupported property (\S+)", done.stderr):
        require_among(unknown[1], done.stdout.split(), "OpenVINO has no property")
    if done.returncode:
        raise ValueError(_plain(done.stderr))


def _plain(message: str) -> str:
    """Its messages begin with the places that they passed through, which every release moves."""
    return " ".join(re.sub(r"Exception from \S+|(at )?src/\S+:\d+:?", "", message).split())


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if found := _TOO_NEW.search(str(error)):
            raise ModelTooNew(f"this release reads no {found[1] or found[2]} from ONNX") from error
        if _NO_TYPE.search(str(error)):
            raise NotImplementedError("OpenVINO's operator does not take this type") from error
        raise RuntimeError(_plain(str(error))) from error


def deploy_model(path: str, without: Sequence[str] = ()) -> Callable[..., Any]:
    if Path(path).suffix.lower() not in (".onnx", ".pdmodel"):
        raise NotImplementedError("reads no Paddle models saved as .json, only as .pdmodel")
    with plain_errors():
        return plain_errors()(openvino_deploy.deploy_model(path, without))


def deploy_passes(path: str) -> list[str]:
    return list(PASSES)


def deploy_source() -> str:
    return f"{inspect.getsource(openvino_deploy)}\n\nOPTIONS.update({OPTIONS!r})\n"
