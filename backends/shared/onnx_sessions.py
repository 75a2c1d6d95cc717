"""Running a call's ONNX model on ONNX Runtime."""

import re
from functools import lru_cache
from typing import Any

import onnxruntime
import onnxruntime_deploy
from foreign_calls import Array, ModelTooNew

from conformance.stopwatch import timed

_NO_KERNEL = re.compile(
    r"Could not find an implementation|Type .tensor\(\w+\). of input \w+ \((x|input\d)\)"
    r"|Type .tensor\(\w+\). of input \w+ \(\w+\.[\w.]+\)"  # a value that paddle2onnx has named
    r"|MLDataType for: \S+ is not currently registered"
)
_TOO_NEW = re.compile(r"Opset \d+(?= is under development)|(?<=Unsupported model )IR version: \d+")


def quieten() -> None:
    onnxruntime.set_default_logger_severity(4)
    onnxruntime.disable_telemetry_events()


_session = lru_cache(maxsize=16)(onnxruntime_deploy.load)


def execute(model: bytes, feeds: dict[str, Array]) -> Any:
    """The output, or a tuple of several. The first feed, if there is any, is the data."""
    dtype = next((each.dtype for each in feeds.values()), "such")
    try:
        session = _session(model)
    except Exception as error:
        if found := _TOO_NEW.search(str(error)):
            version = found[0].replace("Opset", "opset").replace(":", "")
            raise ModelTooNew(f"this release loads no model of {version}") from error
        if _NO_KERNEL.search(str(error)):
            raise NotImplementedError(f"no {dtype} kernel") from error
        raise
    outputs = onnxruntime_deploy.run(session, feeds, timed)
    return outputs[0] if len(outputs) == 1 else tuple(outputs)
