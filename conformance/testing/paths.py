"""Paths between the controller and an xdist worker that has the project in another folder."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pytest

from conformance import shipped
from conformance.runner.project import find_project


def worker_input(config: pytest.Config) -> dict[str, Any]:
    """What `pytest_configure_node` sent to this xdist worker. Empty in any other process."""
    return getattr(config, "workerinput", {})


def _folders(config: pytest.Config) -> list[tuple[Path, Path]]:
    """Pairs of the controller's folder and this worker's, the more exact first."""
    told = worker_input(config).get("conformance_folders")
    if not told:
        return []
    here = config.invocation_params.dir
    return [
        *((Path(root), here / Path(root).name) for root in told["roots"]),
        (Path(told["dir"]), here),
    ]


def _moved(path: Path, folders: list[tuple[Path, Path]]) -> Path:
    for old, new in folders:
        if path.is_relative_to(old):
            return new / path.relative_to(old)
    return path


class PathMap:
    def __init__(self, config: pytest.Config) -> None:
        self._there_and_here = folders = _folders(config)
        self._here_and_there = [(here, there) for there, here in folders]
        self._started = folders[-1][0] if folders else config.invocation_params.dir
        self._starts = _moved(self._started, folders), config.rootpath

    @property
    def start(self) -> Path:
        """Where the settings are looked for: `pytest project/` finds them from outside too."""
        return next(filter(find_project, self._starts), self._starts[0])

    def translate(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The options, with the paths that xdist has not moved: it misses `--known=FILE`."""
        if not self._there_and_here:
            return dict(given)
        from conformance.workers.finding import split_label  # late: it loads NumPy

        backends = [
            f"{label}={self._spec(spec)}" if label else self._spec(spec)
            for label, spec in map(split_label, given["backends"])
        ]
        files = {key: list(map(self._here, given[key])) for key in ("known", "operators")}
        inputs = [
            each.partition("=") if "=" in each else ("", "", each) for each in given["inputs"]
        ]
        files["inputs"] = [name + equals + self._here(file) for name, equals, file in inputs]
        return {**given, **files, "backends": backends}

    def _spec(self, spec: str) -> str:
        where, at, suffix = spec.partition("@")
        name, colon, argument = where.partition(":")
        if colon:
            return f"{name}:{self._here(argument)}{at}{suffix}"
        return self._here(where) + at + suffix if {"/", "."} & set(where) else spec

    def _here(self, stated: str) -> str:
        path = _moved(Path(os.path.normpath(self._started / stated)), self._there_and_here)
        is_moved = not os.path.isabs(stated) and os.path.exists(stated)
        return str(path) if path.exists() and not is_moved else stated

    def for_controller(self, path: Path) -> str:
        """As a PATH argument would name it there."""
        named = shipped.contract(str(path))
        return named if named != str(path) else str(_moved(path, self._here_and_there))
