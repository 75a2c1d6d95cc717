"""Exporting a Paddle model to ONNX. This needs only Paddle and paddle2onnx."""

import contextlib
import io
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import onnx
import paddle
import paddle2onnx

SETTINGS = {"opset": 13}


def exported(path: str | Path) -> bytes:
    model, weights = Path(path), Path(path).with_suffix(".pdiparams")
    if model.suffix == ".onnx":
        raise NotImplementedError("reads no ONNX models, since it exports Paddle's")
    has_weights = weights.exists() and weights.stat().st_size > 0
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(io.StringIO()) as said:
        if model.suffix == ".pdmodel" and not has_weights:
            model = _translated(model, Path(folder, "model.json"))
        try:
            return paddle2onnx.export(
                str(model),
                str(weights) if has_weights else "",
                opset_version=SETTINGS["opset"],
                optimize_tool="None",  # with an optimiser, it tries to install packages
            )
        except UnboundLocalError:  # it has printed the real error, and gone on
            why = said.getvalue().strip().rpartition("\n\n")[2].splitlines()[-1:]
            raise RuntimeError(": ".join(["the export failed", *why])) from None


def _translated(model: Path, path: Path) -> Path:
    """As the exporter would, but that first tries to unpickle the file."""
    with paddle.pir_utils.OldIrGuard():
        legacy = paddle.static.Program.parse_from_string(model.read_bytes())
        program = paddle.pir.translate_to_pir(legacy.desc)
    with paddle.pir_utils.IrGuard():
        paddle.save(program, str(path))
    return path


@contextlib.contextmanager
def as_onnx(path: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.onnx").write_bytes(exported(path))
        yield str(Path(folder, "model.onnx"))


def after_export(load: Callable[..., Any]) -> Callable[..., Any]:
    """A `deploy_model` for Paddle's files, from one for ONNX."""

    def deploy(path: str, without: Sequence[str] = ()) -> Callable[[dict[str, Any]], Any]:
        with as_onnx(path) as model:
            run, names = load(model, without), [each.name for each in onnx.load(model).graph.input]
        return lambda feeds: run({name: feeds[name] for name in names})

    return deploy
