"""Reading the single fields of a case: words, inputs, expectations."""

import builtins
import math
import os
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from conformance import maxima
from conformance.arrays import DTYPES, INTEGERS
from conformance.errors import Faults, misspelt, suggest
from conformance.suite.keys import EXPECT, SAVED_AS
from conformance.suite.keys import INPUT_KEYS as INPUT_KEYS
from conformance.suite.keys import TIERS as TIERS
from conformance.suite.keys import TOLERANCES as TOLERANCES
from conformance.suite.keys import WORDS as WORDS
from conformance.values import Expect, Input, Tolerance
from conformance.yamlfile import Map, as_known, listed

MOST_RANK = 32  # NumPy's
SEVERAL = "for several values, put the key under `matrix`"


def is_integer(value: Any) -> bool:
    return type(value) is int and -(2**63) <= value < 2**63


def is_number(value: Any) -> bool:
    return is_integer(value) or type(value) is float


def word(owner: Map, key: str, default: Any = None) -> Any:
    """One of the `WORDS` of this key."""
    if owner.get(key) is None:
        return default
    if (value := as_known(owner[key], WORDS[key])) not in WORDS[key]:
        fix = SEVERAL if isinstance(value, list) else suggest(value, WORDS[key])
        raise owner.error(key, f"unknown {key} {value!r}; {fix}")
    return value


def words(owner: Map, key: str) -> tuple[str, ...]:
    value = listed(owner.get(key) or [])
    if not all(isinstance(item, str) and item for item in value):
        raise owner.error(key, f"{key} must be a list of words, not {owner[key]!r}")
    return tuple(value)


def mapping(owner: Map, key: str, keys: Collection[str] | None = None) -> Map:
    """The mapping under `key`, or an empty one."""
    value = owner.get(key)
    if value is None:
        return Map(owner.path, owner.line)
    if not isinstance(value, Map):
        wanted = f"with any of {', '.join(keys)}" if keys else "such as {key: value}"
        raise owner.error(key, f"{key} must be a mapping {wanted}, not {value!r}")
    if keys is not None:
        value.allow(keys)
    return value


def read_saved_as(owner: Map) -> dict[str, str | int]:
    stated = mapping(owner, "saved_as", tuple(SAVED_AS))
    for key, value in stated.items():
        if words := SAVED_AS[key].get("enum"):
            if value not in words:
                raise stated.error(key, f"unknown {key} {value!r}; {suggest(value, words)}")
        elif not is_integer(value) or value < 1:
            raise stated.error(key, f"{key} must be a positive integer, not {value!r}")
    return dict(stated)


def _shape(owner: Map, key: str) -> tuple[int, ...]:
    value = owner[key]
    if not isinstance(value, list) or not all(is_integer(n) and n >= 0 for n in value):
        raise owner.error(key, f"{key} must be a shape such as [2, 3, 8, 8], not {value!r}")
    if len(value) > MOST_RANK:
        raise owner.error(key, f"{key} has {len(value)} axes, and an array {MOST_RANK} at most")
    _check_size(owner, key, value)
    return tuple(value)


def _check_size(owner: Map, key: str, shape: Iterable[int]) -> None:
    if (count := math.prod(filter(None, shape))) > maxima.most("elements"):
        raise owner.error(key, maxima.past("elements", f"{key} has {count} elements"))


def _values(owner: Map, shape: tuple[int, ...] | None) -> tuple[tuple[int, ...], tuple[Any, ...]]:
    """The shape of the nesting, and the values flat."""
    nesting, flat = [], [owner["values"]]
    while flat and all(isinstance(item, list) for item in flat):
        if len({len(item) for item in flat}) > 1:
            raise owner.error(
                "values", "the nested lists of values differ in length; even them out"
            )
        nesting.append(len(flat[0]))
        flat = [value for item in flat for value in item]
    if len(nesting) > MOST_RANK:
        raise owner.error("values", f"values are nested deeper than an array's {MOST_RANK} axes")
    for value in flat:
        if not is_number(value) and not isinstance(value, bool):
            raise owner.error("values", f"values must be numbers, not {value!r}")
    if shape is not None and len(flat) != math.prod(shape):
        message = f"{len(flat)} values do not fill the shape {list(shape)}"
        raise owner.error("values", f"{message}, which holds {math.prod(shape)}; change either")
    nested = shape is not None and len(nesting) > 1
    if nested and [n for n in nesting if n != 1] != [n for n in shape or () if n != 1]:
        raise owner.error("values", f"values are nested as {nesting}, not as {list(shape or ())}")
    return tuple(nesting), tuple(flat)


def check_fit(owner: Map, key: str, values: Any, dtype: str) -> None:
    if dtype in INTEGERS:
        limits = np.iinfo(dtype)
        for value in values:
            if not (limits.min <= value <= limits.max and value == int(value)):
                raise owner.error(key, f"{value} is not a value of {dtype}; change either")


def read_input(case: Map, key: str, dtype: str, derived: bool) -> Input:
    """`dtype` is what the input has unless it states its own; a `derived` one needs no shape."""
    if not isinstance(case[key], Map):
        if any(isinstance(item, list | float) for item in listed(case[key])):
            message = f"{key} must be a shape such as [2, 3, 8, 8], not {case[key]!r}"
            raise case.error(key, f"{message}; for literal values write `{key}: {{values: [...]}}`")
        return Input(_shape(case, key))
    spec, faults = case[key], Faults()
    with faults:
        spec.allow(INPUT_KEYS)
    if len(sources := [name for name in ("values", "fill", "file") if name in spec]) > 1:
        faults.add(spec.error(sources[1], f"{key} has both {' and '.join(sources[:2])}; keep one"))
    with faults:
        shape = _shape(spec, "shape") if "shape" in spec else None
    with faults:
        own_dtype = word(spec, "dtype")
    with faults:
        strides = word(spec, "strides")
    faults.check()
    made = Input(shape, own_dtype, strides=strides)
    if "file" in spec:
        return _read_file(spec, made, keeps_dtype=derived or "dtype" not in case)
    if "values" in spec:
        nesting, values = _values(spec, shape)
        check_fit(spec, "values", values, made.dtype or dtype)
        shape = nesting if shape is None and not derived else shape
        return replace(made, shape=shape, values=values)
    if shape is None and not derived:
        raise case.error(key, f"{key} needs a shape, such as `shape: [2, 3]`")
    if is_number(spec.get("fill")):
        check_fit(spec, "fill", [spec["fill"]], made.dtype or dtype)
        return replace(made, fill=spec["fill"])
    return replace(made, fill=word(spec, "fill"))


def beside(
    spec: Map, wanted: str = "a readable .npy file", exists: Callable[[Path], bool] = os.path.isfile
) -> Path:
    """What `file` names. Its path may have been written on Windows."""
    folder, name = Path(str(spec.path)).parent, str(spec["file"])
    for each in (name, name.replace("\\", "/")):
        if exists(folder / each):
            return (folder / each).resolve()
    where = f"there is no such file, counting from {folder.resolve()}"
    raise spec.error("file", f"{name!r} is not {wanted}: {where}")


def _read_file(spec: Map, made: Input, keeps_dtype: bool) -> Input:
    path = beside(spec)
    try:
        array = np.lib.format.open_memmap(path, mode="r")  # never unpickles
    except Exception as error:  # NumPy's reader lets through whatever its header provokes
        fix = "write it with numpy.save"
        raise spec.error("file", f"{path} is not a readable .npy file ({error!r}); {fix}") from None
    _check_size(spec, "file", array.shape)
    if made.shape not in (None, array.shape):
        raise spec.error("shape", f"{path.name} has the shape {list(array.shape)}")
    if array.dtype.name not in DTYPES:
        raise spec.error("file", f"{path.name} holds {array.dtype}; use one of {', '.join(DTYPES)}")
    dtype = made.dtype or (array.dtype.name if keeps_dtype else None)
    return replace(made, shape=array.shape, file=path, dtype=dtype)


def read_expect(case: Map) -> Expect:
    spec = mapping(case, "expect", EXPECT)
    error = spec.get("error") or False
    if not isinstance(error, bool) and not (isinstance(error, str) and error.isidentifier()):
        raise spec.error("error", "error must be true, or a class's name such as ValueError")
    if isinstance(error, str) and (meant := misspelt(error, dir(builtins))):
        raise spec.error("error", f"unknown error {error!r}; did you mean {meant!r}?")
    if error and len(spec) > 1:
        raise spec.error("error", "a case that expects an error has no shape or values; drop them")
    shape = _shape(spec, "shape") if "shape" in spec else None
    return Expect(shape, _values(spec, shape)[1] if "values" in spec else None, error)


def read_tolerance(case: Map) -> Tolerance | None:
    spec = mapping(case, "tolerance", TOLERANCES)
    faults = Faults()
    for key, value in spec.items():
        if not is_number(value) or not 0 <= value < math.inf:
            faults.add(spec.error(key, f"{key} must be a number, 0 or more, not {value!r}"))
    faults.check()
    return Tolerance(**spec) if spec else None
