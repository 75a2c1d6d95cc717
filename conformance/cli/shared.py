"""The steps that several subcommands take."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from conformance import outfile, shipped
from conformance.cli.show import is_a_run
from conformance.errors import UsageError
from conformance.ops.registry import Operators, load_operators
from conformance.report.layout import printable
from conformance.runner.ledgers import ledger_paths
from conformance.runner.runner import Runner
from conformance.runner.settings import Settings, settings_for
from conformance.sniff import is_model
from conformance.suite import files, models
from conformance.suite.select import Selection, kernel_notes, selected
from conformance.values import Case


def prepare(args: Namespace) -> tuple[Settings, Operators]:
    settings = settings_for(vars(args), Path.cwd())
    return settings, load_operators(settings.operators)


def selection_of(args: Namespace) -> Selection:
    return Selection(**{field.name: getattr(args, field.name) for field in fields(Selection)})


def case_files(settings: Settings) -> list[Path]:
    return files.find(settings.paths or [shipped.PREFIX])


def load(
    args: Namespace,
    paths: Sequence[Path],
    settings: Settings,
    operators: Operators,
    selection: Selection | None = None,
) -> Sequence[Case]:
    """Cases that the `selection` rules out may be missing."""
    models.check_wanted(vars(args), paths)
    given = settings.inputs, settings.shapes
    return files.load_for(selection or Selection(), paths, operators, *given)


def chosen(cases: Sequence[Case], selection: Selection, operators: Operators) -> Sequence[Case]:
    """As `selected`, and says what `--kernel` came to."""
    cases = selected(cases, selection, operators)
    for note in kernel_notes(cases, selection, operators):
        print(printable(note), file=sys.stderr)
    return cases


def stated(settings: Settings, selection: Selection) -> dict[str, Any]:
    """The selection, as the header of a run file has it."""
    given = {"paths": settings.paths, "inputs": settings.inputs, "shapes": settings.shapes}
    return {**given, **selection.stated}


def path_for_id(args: Namespace) -> Namespace:
    """A model may stand in the place of the ID, as may a file of one case."""
    path = Path(args.id)
    named = os.path.isfile(path) or (os.path.isdir(path) and models.within(path))
    if named or (is_model(path) and not args.paths):
        return Namespace(**{**vars(args), "id": "", "paths": [args.id, *args.paths]})
    return args


def only_case(args: Namespace, settings: Settings, operators: Operators) -> Case:
    selection = Selection(ids=[args.id] if args.id else [])
    cases = load(args, case_files(settings), settings, operators, selection)
    case, *others = selected(cases, selection, operators) if args.id else cases
    if others:
        named = args.id or " ".join(args.paths)
        raise UsageError(f"{named} is {len(others) + 1} cases; name one, such as {case.id}")
    return case


def only_backend(runner: Runner) -> str:
    if len(runner.backends) > 1:
        raise UsageError(
            f"this takes one backend, not {', '.join(runner.backends)}; choose with -b"
        )
    return next(iter(runner.backends))


def check_output(output: str | None, settings: Settings, cases: Iterable[Path] = ()) -> None:
    """For a script or a case file that is to be written once a backend has run."""
    if not output:
        return
    path, inputs = Path(output), [*cases, *map(Path, settings.operators)]
    for backend in settings.find_backends():
        inputs += [backend.adapter, *ledger_paths(backend, settings)]
    outfile.check(path, inputs)
    with outfile.writing(path):
        if path.is_file() and not outfile.is_stream(path) and is_a_run(path):
            raise UsageError(f"{output}: is a run file, and would be lost; choose another name")
