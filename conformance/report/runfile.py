"""Run files: JSON Lines with a header, one line for each result, and a closing mark."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from conformance.errors import UsageError
from conformance.report import baseline
from conformance.values import VERDICTS, Failure, Result, Run
from conformance.yamlfile import read_text

FORMAT = 1
_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False)
_ALWAYS = ("kind", "causes", "checks")


def to_line(result: Result) -> dict[str, Any]:
    line = {key: value for key, value in vars(result).items() if value or key in _ALWAYS}
    line["features"] = _finite(dict(result.features))
    if result.failures:
        line["failures"] = [
            {key: value for key, value in vars(failure).items() if value}
            for failure in result.failures
        ]
    return line


def encoded(line: Mapping[str, Any]) -> str:
    return _ENCODER.encode(line) + "\n"


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity, so an argument that is one becomes text."""
    if isinstance(value, dict):
        return {
            k: _finite(v) if isinstance(v, (float, list, dict)) else v for k, v in value.items()
        }
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def from_line(line: Mapping[str, Any]) -> Result:
    failures = [_build(Failure, each) for each in line.get("failures", ())]
    return _build(Result, {**line, "failures": failures})


def _build(kind: type, stated: Mapping[str, Any]) -> Any:
    types = _types(kind)
    values = {key: _tupled(value) for key, value in stated.items() if key in types}
    for key, value in values.items():
        if not isinstance(value, types[key]):
            raise TypeError(f"`{key}` has the wrong type")
    return kind(**values)


@cache
def _types(kind: type) -> dict[str, Any]:
    """The classes that each field may have, as `isinstance` takes them."""
    hints = {
        f.name: get_args(f.type) if isinstance(f.type, UnionType) else (f.type,)
        for f in fields(kind)
    }
    return {name: tuple(get_origin(each) or each for each in hints[name]) for name in hints}


def _tupled(value: Any) -> Any:
    return tuple(map(_tupled, value)) if isinstance(value, list | tuple) else value


def read_run(path: Path, features: dict[str, Any] | None = None) -> Run:
    """`features`, by digest, lets the runs of many backends hold each case's features once."""
    features = {} if features is None else features
    lines = read_text(path).split("\n")
    header: Any = None
    results: list[Result] = []
    footer = None
    for number, text in enumerate(lines, 1):
        if not text.strip():
            continue
        try:
            line = json.loads(text)
            if header is None:
                header = _header(line, f"{path}:{number}")
                ledgers = {each["name"]: each["ledger"] for each in header["backends"]}
            elif "format" in line:
                raise ValueError("a second run starts here; name the files one by one")
            elif "case" in line:
                own = line.get("features", {})
                if (seen := features.setdefault(line["digest"], own)) == own:
                    line["features"] = seen
                results.append(_checked(from_line(line), ledgers))
            elif "digests" in line and "compact" in header:
                results += [_checked(from_line(each), ledgers) for each in baseline.expand(line)]
            elif line.get("complete"):
                footer = {**line, "exit": int(line["exit"])}
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            if header is None or number < len(lines):  # a killed run may end in half a line
                raise UsageError(
                    f"{path}:{number}: not a line of a run file: {_why(error)}"
                ) from None
    if header is None:
        raise UsageError(f"{path}:1: the run file is empty")
    if footer and footer.get("results") != len(results):
        raise UsageError(f"{path}: holds {len(results)} results of {footer.get('results')}")
    return Run(header, tuple(results), footer)


def _why(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return "it is not JSON"
    if isinstance(error, KeyError):
        return f"it lacks {error}"
    return re.sub(r".*__init__\(\) missing.*: ", "it lacks ", str(error))


def _checked(result: Result, ledgers: Mapping[str, Mapping[str, Any]]) -> Result:
    if result.verdict not in VERDICTS:
        raise ValueError(f"unknown verdict {result.verdict!r}")
    if result.backend not in ledgers:
        raise ValueError(f"the header has no backend {result.backend!r}")
    if result.verdict in ("fail", "known") and not result.failures:
        raise KeyError("failures")
    if any(source not in ledgers[result.backend] for f in result.failures for source in f.entries):
        raise ValueError("it names a ledger entry that the header lacks")
    return result


def _header(line: Mapping[str, Any], where: str) -> Mapping[str, Any]:
    if line["format"] != FORMAT:
        raise UsageError(f"{where}: format {line['format']!r} needs a newer opconform")
    line = baseline.expand_header(line) if "compact" in line else line
    usual = {"labelled": False, "options": [], "notes": [], "limits": [], "ledger": {}}
    backends = [_completed(each, {**usual, "spec": each["name"]}) for each in line["backends"]]
    return {**_completed(line, {"selection": {}, "causes": {}}), "backends": backends}


def _completed(stated: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    """With the keys that an older file lacks."""
    for key in usual.keys() & stated.keys():
        if type(stated[key]) is not type(usual[key]):
            raise TypeError(f"`{key}` has the wrong type")
    return {**usual, **stated}
