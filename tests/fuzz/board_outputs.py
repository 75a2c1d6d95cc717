"""What comes back from a board: the manifest, the results and an output, one of them changed."""

import importlib
import sys
from contextlib import suppress
from unittest import mock

import numpy as np

from conformance import shipped
from conformance.errors import UsageError

QUICK = 300
X = np.float32([[[0, 4]]])
TOPK = {
    "inputs": ["x"],
    "outputs": {"out": ["float32", [2]], "indices": ["int64", []]},
    "resolved": {"pads": [[0, None]]},
}
CALLS = [
    ("reshape", {"x": X, "out_shape": [2]}),
    ("max_unpool1d", {"x": X, "indices": np.int32([[[0, 3]]]), "out_shape": [1, 1, 4]}),
    ("reshape_grad", {"x": X, "out_shape": [2], "dout": X[0, 0]}),
    ("topk", {"x": X, "k": np.array(1), "odd": [[0.5, np.inf]], "word": "a b", "described": TOPK}),
]
RESULTS = (
    "version 1.0\n{0} started\n{0} ok float32 1 2\n{1} refused bad index\n{2} timeout\n"
    "{3} ok float32 1 2 int64 0\n"
)


def module(name):
    folders = [str(shipped.BACKENDS / each) for each in ("outputs", "shared")]
    with mock.patch.object(sys, "path", [*sys.path, *folders]):
        return sys.modules.get(name) or importlib.import_module(name)


def seeds(folder):
    writer, export = module("outputs_writer"), folder / "export"
    export.mkdir()
    writer.setup(str(export))
    records = [getattr(writer, op)(case_id=f"{op}/a", **arguments) for op, arguments in CALLS]
    writer.finish(str(export), records)
    keys = [record.split()[1] for record in records]
    (export / "results.txt").write_text(RESULTS.format(*keys))
    for name in (keys[0], f"{keys[3]}.0", f"{keys[3]}.1"):
        (export / f"outputs/{name}.bin").write_bytes(X.tobytes())
    names = ["manifest.txt", "results.txt"] * 3 + [f"outputs/{keys[0]}.bin"]
    return [(name.replace("/", "+"), (export / name).read_bytes()) for name in names]


def feed(path):
    """The file's name says which one it stands in for."""
    replaced = path.parent.joinpath("export", *path.name.split("+"))
    original = replaced.read_bytes()
    replaced.write_bytes(path.read_bytes())
    try:
        _ask(module("outputs_adapter"), path.parent / "export")
    finally:
        replaced.write_bytes(original)


def _ask(adapter, export):
    try:
        adapter.setup(str(export))
    except UsageError as error:
        assert str(error).startswith(str(export)), "an error names its file"
        raise
    for op, arguments in CALLS:
        # Any other error would pass for the board's refusal, which is right for an invalid case.
        with suppress(adapter.Fault, adapter.Refused, NotImplementedError):
            found = getattr(adapter, op)(case_id=f"{op}/a", **arguments)
            assert isinstance(found, (dict, list) if op == "topk" else np.ndarray)
