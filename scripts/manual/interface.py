"""Tables of what a user types or reads: commands, settings, the keys of files, and functions."""

import argparse
import inspect
import json
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any

from tables import code, show

import conformance
from conformance import maxima
from conformance.cli.parser import EXITS, build_parser
from conformance.runner.settings import Settings
from conformance.suite.keys import RESERVED

SCHEMAS = Path(__file__).resolve().parents[2] / "schemas"
SHARED = 3  # an option of so many commands is listed once

Option = tuple[str, str]  # as it is typed, and its help


@cache
def _commands() -> dict[str, argparse.ArgumentParser]:
    actions = build_parser()._actions
    return next(each.choices for each in actions if isinstance(each, argparse._SubParsersAction))


def _option(action: argparse.Action) -> Option:
    value = "|".join(action.choices) if action.choices else action.metavar or action.dest.upper()
    typed = f"{', '.join(action.option_strings)} {value if action.nargs != 0 else ''}"
    return f"`{typed.strip()}`", action.help or ""


def _options(command: argparse.ArgumentParser) -> list[Option]:
    return [_option(action) for action in command._actions if action.dest != "help"]


def commands() -> None:
    users = defaultdict(list)
    for name, command in _commands().items():
        for option in _options(command):
            users[option].append(name)
    shared = [option for option, names in users.items() if len(names) >= SHARED]
    for name, command in _commands().items():
        example = (command.epilog or "").splitlines()[1].strip()
        print(f"\n## {name}\n\n{command.description}\n\n    {example}")
        if own := [option for option in _options(command) if option not in shared]:
            show(["argument", "meaning"], own)
        if rest := [option[0] for option in _options(command) if option in shared]:
            names = code(each.strip("`").replace(",", "").split()[0] for each in rest)
            print("" if own else "\n", f"[Shared options](#shared-options): {names}.", sep="")
    print("\n## Shared options")
    show(["argument", "meaning"], shared)


def exits() -> None:
    rows = ([f"`{name}`", *codes] for name, codes in EXITS.items() if name)
    show(["command", "0", "1", "also 2 when"], rows)


def settings() -> None:
    actions = {action.dest: action for action in _commands()["run"]._actions}
    kinds = {tuple: "a list of strings", bool: "true or false"}
    rows = (
        [f"`{key}`", kinds.get(type(usual), "a number"), _option(actions[key])[0]]
        for key, usual in vars(Settings()).items()
    )
    show(["key", "value", "stands for"], rows)


def limits() -> None:
    def shown(number: int | None) -> str:
        if not number:
            return ""
        is_vast_power = number > 2**32 and number.bit_count() == 1
        return f"2^{number.bit_length() - 1}" if is_vast_power else f"{number:,}"

    rows = (
        [f"`{name}`", shown(usual), shown(maxima.CEILINGS.get(name))]
        for name, usual in maxima.USUAL.items()
    )
    show(["name", "default", "can be lifted to at most"], rows)


@cache
def _schema(kind: str) -> dict[str, Any]:
    return json.loads((SCHEMAS / f"{kind}.json").read_text())


def _at(kind: str, path: str) -> Any:
    steps = [int(step) if step.isdecimal() else step for step in path.split("/")]
    return reduce(getitem, steps, _schema(kind))  # type: ignore[arg-type]


def _meaning(kind: str, schema: dict[str, Any]) -> str:
    if "$ref" in schema and "description" not in schema:
        return _meaning(kind, _at(kind, schema["$ref"].removeprefix("#/")))
    text, choices = schema["description"], schema.get("enum", ())
    is_said = not choices or any(f"`{word}`" in text for word in choices)
    return text if is_said else f"{text} One of {code(choices)}."


def keys(kind: str, path: str, only: Iterable[str] = ()) -> None:
    """The keys of the mapping at this path of a published schema."""
    found = _at(kind, f"{path}/properties")
    show(["key", "meaning"], ([f"`{key}`", _meaning(kind, found[key])] for key in only or found))


def case_keys() -> None:
    keys("cases", "definitions/any.case", (key for key in RESERVED if key not in ("op", "params")))


def words(title: str, kind: str, path: str) -> None:
    """The words that the value at this path of a published schema may be."""
    choices = (each for each in _at(kind, f"{path}/anyOf") if "const" in each)
    show([title, "meaning"], ([f"`{each['const']}`", each["description"]] for each in choices))


def functions() -> None:
    rows = []
    for name in conformance.__all__:
        if inspect.isfunction(function := getattr(conformance, name)):
            signature = inspect.signature(function)
            plain = [
                each.replace(annotation=each.empty, default=each.empty)
                for each in signature.parameters.values()
            ]
            rows.append([f"`{name}{inspect.Signature(plain)}`", inspect.getdoc(function)])
    show(["function", "what it does"], rows)
