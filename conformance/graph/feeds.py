"""The arrays that a model is fed."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from conformance.arrays import DTYPES, Array, dtype_named
from conformance.errors import UsageError, suggest
from conformance.graph.structure import Graph, Port, Tensors
from conformance.seeded import filled
from conformance.suite.fields import check_fit
from conformance.suite.inputs import make_array
from conformance.values import Case, Input
from conformance.yamlfile import Map


def stated_inputs(case: Case, graph: Graph) -> dict[str, Input]:
    """One for each input of the model, with its shape. No data is read yet."""
    stated: dict[str, Input] = {}
    by_options = case.source == f"{graph.source}:1"
    where = graph.source if by_options else case.source
    for name, spec in _named(case, graph):
        if name not in graph.inputs:
            fix = suggest(name, graph.inputs)
            raise UsageError(f"{where}: the model has no input {name!r}; {fix}")
        if (other := stated.setdefault(name, spec)).shape != spec.shape or (
            other is not spec and other.file and spec.file
        ):
            raise UsageError(f"{where}: the input {name} is given twice; keep one")
        stated[name] = spec if spec.file else other
    for name, port in graph.inputs.items():
        if port.dtype not in DTYPES:
            raise UsageError(f"{graph.source}: its input {name} holds {port.dtype}, not numbers")
        if name not in stated and (port.shape is None or None in port.shape):
            fix = f"give --input {name}=FILE.npy, or --shape {name}={_spelt(port)} with each N"
            fix = fix if by_options else "add it to `inputs`"
            raise UsageError(f"{where}: the input {name} is dynamic; {fix}")
        spec = stated.setdefault(name, Input(tuple(n or 0 for n in port.shape or ())))
        if not _fits(spec.shape or (), port):
            said = f"{spec.file or name} has the shape {list(spec.shape or ())}"
            raise UsageError(f"{where}: {said}, but the model's {name} is [{_spelt(port)}]")
    return {name: stated[name] for name in graph.inputs}


def _named(case: Case, graph: Graph) -> Iterator[tuple[str, Input]]:
    """An input that the command line left without a name is the model's only one."""
    for name, spec in case.inputs.items():
        if not name.startswith("--"):
            yield name, spec
        elif len(graph.inputs) == 1:
            yield next(iter(graph.inputs)), spec
        else:
            names = ", ".join(graph.inputs) or "none"
            raise UsageError(
                f"{name} needs NAME= before it: the inputs of {graph.source} are {names}"
            )


def _fits(shape: tuple[int, ...], port: Port) -> bool:
    if port.shape is None:
        return True
    pairs = zip(shape, port.shape, strict=False)
    return len(shape) == len(port.shape) and all(m in (None, n) for n, m in pairs)


def _spelt(port: Port) -> str:
    return (
        "N,..."
        if port.shape is None
        else ",".join(str("N" if n is None else n) for n in port.shape)
    )


def feeds_of(case: Case, graph: Graph, stated: Mapping[str, Input]) -> dict[str, Array]:
    return {name: _array(case, name, spec, graph.inputs[name]) for name, spec in stated.items()}


def _array(case: Case, name: str, spec: Input, port: Port) -> Array:
    dtype, shape = dtype_named(port.dtype), spec.shape or ()
    if spec.file:
        return _read(spec, name, port)
    numbers = spec.values or [spec.fill] * isinstance(spec.fill, int | float)
    check_fit(Map(*case.source.rsplit(":", 1)), "", numbers, port.dtype)  # type: ignore[arg-type]
    if dtype.kind in "iu" and spec.fill is None and spec.values is None:
        # 0 and 1 are valid as ids, as a mask and as types. A mask needs a 1 in each row.
        seeded = filled(name, shape, np.dtype(bool), "uniform").astype(dtype)
        seeded.reshape(-1, max((*shape[-1:], 1)))[:, :1] = 1
        return seeded
    return make_array(case, name, replace(spec, dtype=None), shape, port.dtype)


def _read(spec: Input, name: str, port: Port) -> Array:
    assert spec.file
    try:
        held = np.load(spec.file, allow_pickle=False)
        array = np.asarray(held if isinstance(held, np.ndarray) else held[name])
    except Exception as error:  # NumPy's reader lets through whatever the file provokes
        raise UsageError(f"{spec.file}: {name} cannot be read: {error}") from None
    dtype = dtype_named(port.dtype)
    if array.dtype.kind in "biuf" or array.dtype.kind == dtype.kind == "c":
        with np.errstate(all="ignore"):
            converted = array.astype(dtype, order="C")
        if dtype.kind in "biu" and (converted == array).all():
            return converted
        if dtype.kind not in "biu":
            if (np.isfinite(converted) == np.isfinite(array)).all():
                return converted
            raise UsageError(f"{spec.file}: holds numbers too large for {name}, a {port.dtype}")
    raise UsageError(f"{spec.file}: holds {array.dtype}, but the model's {name} is {port.dtype}")


def other_shapes(graph: Graph, feeds: Tensors) -> Iterator[dict[str, Array]]:
    """Inputs of other lengths where the model leaves them open. It need not take them all.

    The last open axis is cut or repeated, and then the first, which is mostly the batch.
    """
    open_axes = {
        name: [k for k, n in enumerate(port.shape or ()) if n is None and feeds[name].shape[k]]
        for name, port in graph.inputs.items()
    }
    for first, last in ((2, 1 / 4), (2, 1 / 2), (1, 1 / 2), (1, 2), (2, 1)):
        other, lengths = dict(feeds), dict[object, int]()
        for name, axes in open_axes.items():
            scales = {**dict.fromkeys(axes[-1:], last), **({0: first} if 0 in axes else {})}
            symbols = dict(enumerate(graph.inputs[name].symbols))
            for axis in axes:
                length, scale = feeds[name].shape[axis], scales.get(axis, 1)
                count = 1 if axis == 0 and scale == 2 and length > 1 else math.ceil(length * scale)
                count = lengths.setdefault((symbols.get(axis) or (name, axis), length), count)
                other[name] = other[name].take(range(count), axis, mode="wrap")
        if any(other[name].shape != feeds[name].shape for name in feeds):
            yield other
