"""Several run files as one run: the shards of a backend, and the runs of different ones."""

import os
import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.errors import UsageError
from conformance.report import families
from conformance.report.counts import counted
from conformance.report.runfile import read_each
from conformance.report.shelf import Shelf
from conformance.report.stored import Stored
from conformance.values import Result, Run

_SURROUNDINGS = ("versions", "machine", "selection", "suite", "compact")


@dataclass(frozen=True)
class Part:
    """What one file holds of one backend."""

    path: Path
    run: Run
    backend: Mapping[str, Any]

    @property
    def shard(self) -> tuple[int, int] | None:
        index, _, count = self.run.header["selection"].get("shard", "").partition("/")
        return (int(index), int(count)) if count else None


def run_files(stated: Sequence[str]) -> list[Path]:
    """A folder stands for the .jsonl files in it and below it."""
    found = []
    for path in map(Path, stated):
        folder = os.path.isdir(path)  # Path.is_dir raises for a name that is too long
        files = sorted(filter(os.path.isfile, path.rglob("*.jsonl"))) if folder else [path]
        if not files:
            raise UsageError(f"{path}: holds no run file (*.jsonl)")
        found += files
    return found


def merge(paths: Sequence[Path], lone_shard: bool = False) -> Run:
    """Files that do not belong together are an error.

    Where a file is unfinished or a shard is missing, the header's `incomplete` says so and there is
    no footer. With `lone_shard`, one shard counts as a whole.
    """
    shelf: Shelf[Result] = Shelf()
    runs = [(path, _read(path, shelf)) for path in paths]
    (first_path, first), parts = runs[0], dict[str, list[Part]]()
    for path, run in runs:
        if any(run.header.get(key) != first.header.get(key) for key in ("diff", "timing")):
            raise UsageError(f"{path}:1: is not a part of the same diff as {first_path}")
        for backend in run.header["backends"]:
            parts.setdefault(backend["name"], []).append(Part(path, run, backend))
    gaps = [f"{path}: the run did not finish" for path, run in runs if run.footer is None]
    gaps += [f"{path}: the run stopped early, since {r.stopped}" for path, r in runs if r.stopped]
    for own in parts.values():
        _check_backend(own)
        shards = [part for part in own if part.shard]
        gaps += [gap for gap in _check_shards(shards) if not lone_shard]
        _check_overlap(own)

    results = Stored(shelf, _by_case(shelf) if len(runs) > 1 else range(len(shelf)))
    header = {
        **first.header,
        "backends": list(map(_backend, parts.values())),
        "causes": {name: text for _, run in runs for name, text in run.header["causes"].items()},
        "families": families.merged(*(run.header for _, run in runs)),
        "incomplete": list(dict.fromkeys(gaps)),
    }
    footers = [run.footer for _, run in runs if run.footer]
    codes, counts = {footer["exit"] for footer in footers}, counted(results)
    code = int(1 in codes)
    if "diff" not in header:  # the baseline of a diff has the diff's exit code
        code = code or int(bool(counts.totals["fail"]))
    if not code and (2 in codes or not counts.share("cases")[0]):
        # A shard may have judged nothing, and the whole run much.
        code = counts.exit(failed=any(footer.get("unmet") for footer in footers))
    footer = {
        "exit": code,
        "stale": list(dict.fromkeys(each for part in footers for each in part.get("stale", ()))),
        "unmet": [each for part in footers for each in part.get("unmet", ())],
    }
    if "timing" in header:
        footer["timings"] = [each for part in footers for each in part.get("timings", ())]
    return Run(header, results, None if gaps else footer)


def _read(path: Path, shelf: Shelf[Result]) -> Run:
    start = len(shelf)
    header, footer = read_each(path, shelf.append)
    return Run(header, Stored(shelf, range(start, len(shelf))), footer)


def _by_case(results: Sequence[Result]) -> Sequence[int]:
    return array("q", sorted(range(len(results)), key=lambda place: results[place].case))


def _backend(parts: Sequence[Part]) -> dict[str, Any]:
    """With `run`: the facts of the header, which may differ from one backend to the next."""
    header = parts[0].run.header
    facts = {key: header[key] for key in _SURROUNDINGS if key in header}
    facts["selection"] = {
        key: value for key, value in header["selection"].items() if key != "shard"
    }
    ledger = {key: entry for part in parts for key, entry in part.backend["ledger"].items()}
    hosts = dict.fromkeys(str(part.backend["host"]) for part in parts if "host" in part.backend)
    where = {"host": ", ".join(hosts)} if hosts else {}
    return {**parts[0].backend, **where, "ledger": ledger, "run": facts}


def selection_of(header: Mapping[str, Any], backend: Mapping[str, Any]) -> Mapping[str, Any]:
    """Until runs are merged, a backend's `run` can only be a fact that its adapter stated."""
    return (backend["run"] if "incomplete" in header else header)["selection"]


def _check_backend(parts: Sequence[Part]) -> None:
    first, *others = parts
    for part in others:
        for key in ("version", "commit", "options", "device", "numpy", "python"):
            one, other = (each.backend.get(key) for each in (first, part))
            if key == "device":  # shards may each have had a card of their own
                one, other = (re.sub(r":\d+", "", str(each)) for each in (one, other))
            elif key == "options":  # or a board
                one, other = (_without_link(each.backend) for each in (first, part))
            if one != other:
                raise UsageError(
                    f"{part.path}:1: {part.backend['name']} has {key} {other} here, and {one} in "
                    f"{first.path}. To compare two builds, use `conformance regress`; to show "
                    "both, run each as LABEL=BACKEND"
                )


def _without_link(backend: Mapping[str, Any]) -> list[str]:
    link = ("host=", "ssh=", "link_timeout=") if "host" in backend else ()
    return [option for option in backend["options"] if not option.startswith(link)]


def _check_shards(parts: Sequence[Part]) -> Iterator[str]:
    seen: dict[int, Path] = {}
    count = 0
    for part in parts:
        assert part.shard
        (index, count), one, other = part.shard, _cut_from(parts[0]), _cut_from(part)
        if "case files" in one and "case files" in other:
            del one["paths"]  # they may lie in another folder on each machine
        for key in one:
            if key in other and one[key] != other[key]:
                raise UsageError(
                    f"{part.path}:1: is not a shard of the same run as {parts[0].path}: "
                    f"they differ in {key} ({other[key]} and {one[key]})"
                )
        if index in seen:
            raise UsageError(f"{part.path}:1: shard {index}/{count} is also in {seen[index]}")
        seen[index] = part.path
    if len(seen) < count:
        missing = [k for k in range(1, min(count, len(seen) + 10) + 1) if k not in seen]
        listed = ", ".join(f"{k}/{count}" for k in missing)
        more = ", ..." * (len(seen) + len(missing) < count)
        yield f"{parts[0].backend['name']}: missing shard {listed}{more}"


def _cut_from(part: Part) -> dict[str, Any]:
    header = part.run.header
    selection = dict(header["selection"])
    found: dict[str, Any] = {"the number of shards": int(selection.pop("shard").partition("/")[2])}
    for key in ("operators", "inputs"):  # files, which may lie elsewhere on each machine
        selection.pop(key, None)
    found |= {"paths": selection.pop("paths", []), "selection": selection}
    found["the suite's version"] = header.get("versions", {}).get("conformance")
    return found | ({"case files": header["suite"]} if "suite" in header else {})


def _check_overlap(parts: Sequence[Part]) -> None:
    seen: dict[str, Part] = {}
    for part in parts if len(parts) > 1 else ():
        for result in (each for each in part.run.results if each.backend == part.backend["name"]):
            if (earlier := seen.setdefault(result.case, part)) is not part:
                raise UsageError(
                    f"{part.path}: {result.case} on {result.backend} is also in {earlier.path}"
                )
