"""The steps that several subcommands take."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from conformance import shipped
from conformance.errors import UsageError
from conformance.ops.registry import Operators, load_operators
from conformance.runner.runner import Runner
from conformance.runner.settings import Settings, settings_for
from conformance.suite import files
from conformance.suite.select import Selection, require_ids, select
from conformance.values import Case


def prepare(args: Namespace) -> tuple[Settings, Operators]:
    settings = settings_for(vars(args), Path.cwd())
    return settings, load_operators(settings.operators)


def selection_of(args: Namespace) -> Selection:
    return Selection(**{field.name: getattr(args, field.name) for field in fields(Selection)})


def case_files(settings: Settings) -> list[Path]:
    return files.find(settings.paths or [shipped.PREFIX])


def selected(cases: Sequence[Case], selection: Selection, operators: Operators) -> Sequence[Case]:
    require_ids(cases, selection.ids)
    chosen = select(cases, selection, operators)
    if not chosen:
        raise UsageError(
            f"the selection matches none of the {len(cases)} cases. Loosen it; `conformance list` "
            "prints the ids, and cases tagged heavy need `--tag heavy`"
        )
    return chosen


def only_backend(runner: Runner) -> str:
    if len(runner.backends) > 1:
        raise UsageError(
            f"this takes one backend, not {', '.join(runner.backends)}; choose with -b"
        )
    return next(iter(runner.backends))


def write_text(path: str, text: str) -> None:
    try:
        Path(path).write_text(text, encoding="utf-8")
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from None
