"""Which files of a pytest session are case files.

pytest's walk takes those that are plainly ours. Once it is over, it is known whether the project
uses this package. If so, the files that only look like ours are collected too, so that a broken
one is an error, and so are the settings' `paths`.
"""

import difflib
import itertools
import os
from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import pytest

from conformance import shipped
from conformance.errors import UsageError, misspelt
from conformance.ops.registry import Operators, load_operators
from conformance.report.layout import printable
from conformance.sniff import Outline, is_lost_link, outline
from conformance.suite import fields, files
from conformance.suite.drafts import RESERVED
from conformance.suite.select import keywords
from conformance.testing import SUITE
from conformance.testing.items import CaseItem, is_marker
from conformance.testing.paths import worker_input
from conformance.testing.session import settings_of, suite_of

_USUAL_KEYS = {"x", "name", "matrix", *files.FILE_KEYS, *RESERVED, *fields.INPUT_KEYS}
_HINT = "If this is no case file, leave it out with --ignore or with collect_ignore in conftest.py."


class CaseFile(pytest.File):
    """`fault`: why it cannot be read. `hint`: what to add if it turns out to be broken."""

    holds_cases = True

    def __init__(self, *, fault: str = "", hint: str = "", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fault, self.hint = fault, hint
        try:
            suite_of(self.config)
        except UsageError as error:
            self.fault = fault or _located(error, self.config)

    def collect(self) -> Iterator[CaseItem]:
        if self.fault:
            raise self.CollectError(self.fault)
        suite = suite_of(self.config)
        if suite.first_paths.setdefault(self.path.resolve(), self.path) != self.path:
            return  # a link has led to it again
        try:
            given = suite.settings.inputs, suite.settings.shapes, suite.needed
            cases = suite.add_file(self.path, files.load([self.path], suite.operators, *given))
        except UsageError as error:
            raise self.CollectError(f"{error}\n{self.hint}".strip()) from None
        for tag in {tag for case in cases for tag in case.tags if is_marker(tag)}:
            self.config.addinivalue_line("markers", f"{tag}: cases with this tag")
        for case, backend in itertools.product(cases, suite.runner.backends):
            name = printable(f"{case.id}@{backend}").replace("::", ":")
            # Stated as text, so that pytest splits it at the bracket as --lf will.
            nodeid = f"{self.nodeid}::{name}"
            item = CaseItem.from_parent(
                self, name=name, nodeid=nodeid, case=case, backend=backend, judge=suite.judge
            )
            if self.config.option.keyword:
                item.extra_keyword_matches.update(keywords(case, suite.operators[case.op]))
            yield item


def is_ours(path: Path, seen: Outline, config: pytest.Config, claimed: bool) -> bool:
    """With no word from the user. `claimed` is whether another plugin collects the file."""
    suite = config.pluginmanager.get_plugin(SUITE)
    try:
        operators = suite.operators if suite else load_operators(settings_of(config).operators)
    except UsageError:
        return True  # collecting it reports the error
    if not claimed and _is_written_our_way(seen, operators):
        return True
    try:
        files.load([path], operators)
    except UsageError:
        return False
    return True


def _named(seen: Outline, operators: Operators) -> list[str]:
    """The operators that a file names, or misspells."""
    close = (difflib.get_close_matches(n.lower(), operators, cutoff=0.85) for n in seen.operators)
    return [name for names in close for name in names]


def _is_written_our_way(seen: Outline, operators: Operators) -> bool:
    """Three of four: our operator, a `name`, the operator's input, and no key that we lack."""
    named = [operators[name] for name in _named(seen, operators)]
    inputs = {name.lower() for op in named for name in op.inputs}
    ours = {*_USUAL_KEYS, *inputs, *(name.lower() for op in named for name in op.params)}
    signs = (
        bool(named),
        "name" in seen.keys,
        seen.has_input or bool(inputs & seen.keys),
        all(key in ours or misspelt(key, ours) for key in seen.keys),
    )
    return sum(signs) >= 3


def _located(error: UsageError, config: pytest.Config) -> str:
    return f"on the xdist worker in {Path.cwd()}: {error}" if worker_input(config) else str(error)


def remaining(
    session: pytest.Session, passed_over: Mapping[Path, pytest.Collector], project: Path | None
) -> Iterator[pytest.File]:
    """What the walk left, in a project that uses us. With `project`, also its file's `paths`."""
    doubts = {path: outline(path) for path in passed_over if _is_asked_for(path, session)}
    if not (doubts or project or session.config.pluginmanager.has_plugin(SUITE)):
        return
    try:
        suite = suite_of(session.config)
        stated = files.find(suite.settings.paths) if project else []
    except UsageError as error:
        fault = _located(error, session.config)
        yield CaseFile.from_parent(session, path=project or next(iter(doubts)), fault=fault)
        return
    walked, real = list(suite.files), {path.resolve() for path in stated}
    for path in _not_ignored(stated, session.config):
        if path.resolve() not in suite.first_paths:
            yield CaseFile.from_parent(session, path=path, nodeid=_node_id(path, session))
    for path, seen in doubts.items():
        if path.resolve() not in real and (seen.has_usual_keys or _named(seen, suite.operators)):
            yield CaseFile.from_parent(passed_over[path], path=path, hint=_HINT)
    for path in _not_ignored(_lost_links(walked, session), session.config):
        yield CaseFile.from_parent(session, path=path, fault=files.lost_link(path))


def _is_asked_for(path: Path, session: pytest.Session) -> bool:
    """pytest also shows us the files beside one that it was given."""
    return any(map(session.isinitpath, (path, *path.parents)))


def _not_ignored(paths: Collection[Path], config: pytest.Config) -> list[Path]:
    """By --ignore and --ignore-glob."""
    start = config.invocation_params.dir
    ignored = [os.path.normpath(start / each) for each in config.getoption("ignore") or ()]
    globs = [os.path.normpath(start / each) for each in config.getoption("ignore_glob") or ()]
    return [
        path
        for path in paths
        if not any(map(path.is_relative_to, ignored))
        if not any(fnmatch(str(each), glob) for glob in globs for each in (path, *path.parents))
    ]


def _node_id(path: Path, session: pytest.Session) -> str:
    """The same on every machine, and an argument that pytest takes."""
    named = shipped.contract(str(path))
    return named if named != str(path) else os.path.relpath(path, session.config.rootpath)


def _lost_links(case_files: Collection[Path], session: pytest.Session) -> list[Path]:
    """In the folders of case files. pytest passes over them, and a root often has others."""
    folders = {each for path in case_files for each in path.parents if _is_asked_for(each, session)}
    return [
        path
        for folder in sorted(folders)
        for path in sorted(folder.iterdir())
        if is_lost_link(path) and (path.suffix or folder != session.config.invocation_params.dir)
    ]
