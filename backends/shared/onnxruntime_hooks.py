"""An adapter's hooks for whole models on ONNX Runtime, and the options that it passes on."""

import inspect
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import onnxruntime
import onnxruntime_deploy
from foreign_options import require_among, words
from onnx import TensorProto, helper
from onnxruntime_deploy import OPTIONS

# Rewrite rules run inside a transformer, and no log or call names them. A release passes over a
# name that it lacks, and a rule that is missing here is found as its transformer.
RULES = {
    "Level1_RuleBasedTransformer": (
        *("Pad_Fusion", "ConvBNFusion", "ConvMulFusion", "ConvAddFusion", "FuseReluClip"),
        *("MatMul_BatchNormalization_Fusion", "GemmSumFusion", "GemmTransposeFusion"),
        *("DivMulFusion", "NotWhereFusion", "LabelEncoderFusion", "NoopElimination"),
        *("PreShapeNodeElimination", "CastChainElimination", "CastElimination"),
        *("ExpandElimination", "EliminateDropout", "UnsqueezeElimination", "EliminateSlice"),
        "EliminateIdentity",
    ),
    "Level2_RuleBasedTransformer": ("ClipQuantRewrite", "ReluQuantRewrite", "GemmTransposeFusion"),
}
_LOGGED = re.compile(r"GraphTransformer (\w+) modified: (\d)")
_LACKING = re.compile(
    r"Could not find an implementation|Type .tensor\(\w+\). of input|is not currently registered"
    r"|Opset \d+ is under development|Unsupported model IR version"
)


def configure(options: Mapping[str, Any]) -> dict[str, str]:
    """For `setup`, with the user's options. Gives its facts."""
    onnxruntime.set_default_logger_severity(4)
    OPTIONS.update({key: _checked(key, value) for key, value in options.items()})
    provider = OPTIONS["providers"][0].removesuffix("ExecutionProvider")
    return {"version": onnxruntime.__version__, "device": provider.lower()}


def _checked(key: str, value: Any) -> Any:
    if key in ("providers", "disabled_optimizers"):
        known = onnxruntime.get_available_providers() if key == "providers" else _all_passes()
        return [require_among(each, known, f"{key} takes no") for each in words(value) or [""]]
    if "." in key:
        if not key.startswith("ep."):  # those are read by the providers' own libraries
            require_among(key, _config_keys(), "ONNX Runtime has no config entry")
        return str(int(value) if isinstance(value, bool) else value)
    members = vars(onnxruntime.SessionOptions).items()
    names = [name for name, each in members if isinstance(each, property)]
    require_among(key, [*names, *OPTIONS], "ONNX Runtime has no option")
    kind = type(getattr(onnxruntime.SessionOptions(), key))
    if hasattr(kind, "__members__"):
        return require_among(str(value), list(kind.__members__), f"{key} takes no")
    if not isinstance(value, kind):
        raise ValueError(f"{key} must be of type {kind.__name__}")
    return value


def _config_keys() -> list[str]:
    """It accepts any key and lists none, so they are read from the strings of its library."""
    pattern = rb"((?:session|optimization|mlas)\.[\w.]+)(?=\0)"
    library = Path(onnxruntime.capi.onnxruntime_pybind11_state.__file__).read_bytes()
    return [each.decode() for each in re.findall(pattern, library)]


def deploy_model(path: str, without: Sequence[str] = ()) -> Callable[..., Any]:
    if Path(path).suffix.lower() != ".onnx":
        raise NotImplementedError("reads no Paddle models")
    try:
        return onnxruntime_deploy.deploy_model(path, without)
    except Exception as error:
        if _LACKING.search(str(error)):
            raise NotImplementedError(str(error)) from error
        raise


def deploy_source() -> str:
    return f"{inspect.getsource(onnxruntime_deploy)}\n\nOPTIONS.update({OPTIONS!r})\n"


def deploy_passes(path: str) -> list[str]:
    """Those that change this model. The last comes first, since earlier ones prepare its work."""
    logged = _logged(path)
    if logged is None:
        return _all_passes()
    return _with_rules([name for name, modified in logged if modified == "1"])


def _all_passes() -> list[str]:
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Relu", ["x"], ["y"])], "any", [x], [y])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=7)
    with tempfile.NamedTemporaryFile(suffix=".onnx") as file:
        Path(file.name).write_bytes(model.SerializeToString())
        return _with_rules([name for name, _ in _logged(file.name) or ()])


def _with_rules(transformers: Sequence[str]) -> list[str]:
    names = (name for each in reversed(transformers) for name in (*RULES.get(each, ()), each))
    return list(dict.fromkeys(names))


def _logged(path: str) -> list[tuple[str, str]] | None:
    """Each run of a transformer, and whether it changed the model. None if that does not load."""
    script = f"{deploy_source()}OPTIONS.update(log_severity_level=1)\nload({str(path)!r})\n"
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    return None if done.returncode else _LOGGED.findall(done.stderr)
