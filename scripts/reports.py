"""Remake reports/: the scoreboard, the table of Paddle's releases, and Paddle's baseline."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from packaging.version import Version

from conformance.errors import UsageError
from conformance.report import baseline, markdown, regress, verdicts
from conformance.report.merge import merge, run_files
from conformance.report.naming import Names, by_symptom
from conformance.report.phrases import first_sentence
from conformance.report.profile import profiles
from conformance.report.scope import Scopes
from conformance.report.view import Table
from conformance.values import Failure, Result, Run
from conformance.workers.finding import by_name
from conformance.workers.manifest import shipped_names

ROOT = Path(__file__).resolve().parents[1]
RELEASES = ("2.6.2", "3.0.0", "3.1.1", "3.2.2")  # before the one that is installed
OLDER = ("paddle-onednn@3.2.2", "paddle-onnx@3.2.2", *(f"paddle@{each}" for each in RELEASES))
EXAMPLE = "c-example"
REMADE = "`tox -e reports` remakes this page from runs of the shipped suite."


def wanted() -> dict[str, str]:
    """The spec of each backend that needs no GPU and no argument, by its name."""
    backends = [by_name(name, name) for name in shipped_names()]
    names = [
        each.name
        for each in backends
        if not each.argument and each.options.get("device", "cpu").lower() == "cpu"
    ]
    specs = {name: name for name in [*names, *OLDER]}
    if (ROOT / "examples/c").is_dir():
        specs[EXAMPLE] = f"{EXAMPLE}=examples/c/libkernels.so"
    return specs


def run_all(folder: Path) -> None:
    for name, spec in wanted().items():
        print(f"Running {name}", flush=True)
        if name == EXAMPLE:
            make = ["make", "-C", "examples/c", f"PYTHON={sys.executable}", "libkernels.so"]
            subprocess.run(make, cwd=ROOT, check=True)
        command = ["conformance", "run", "-b", spec, "--out", str(folder / f"{name}.jsonl")]
        done = subprocess.run([sys.executable, "-m", *command], cwd=ROOT, stdout=subprocess.DEVNULL)
        if done.returncode not in (0, 1):  # a gate that fails is a result like any other
            raise UsageError(f"{name} could not be run")


def only(run: Run, names: Sequence[str]) -> Run:
    backends = {each["name"]: each for each in run.header["backends"]}
    header = {**run.header, "backends": [backends[name] for name in names]}
    results = tuple(each for each in run.results if each.backend in names)
    failed = any(each.verdict == "fail" for each in results)
    return Run(header, results, {"exit": int(failed)})


def page(title: str, opening: str, tables: Sequence[Table]) -> str:
    parts = [f"# {title}", f"{opening}\n{REMADE}", *(markdown.table(t, level=2) for t in tables)]
    # A runtime's error may name a file of the machine that it ran on.
    return (
        re.sub(r"(?<![\w/.:])(/[\w.@+\\-]+){2,}", "PATH", "\n\n".join(filter(None, parts))) + "\n"
    )


def scoreboard(run: Run) -> str:
    view, operators = verdicts.run_view(run), verdicts.by_operator(run)
    backends = operators.headers[1:]
    turned = Table(
        operators.title,
        ["backend", *(row[0] for row in operators.rows)],
        [[name, *(row[k] for row in operators.rows)] for k, name in enumerate(backends, 1)],
    )
    tables = [verdicts.totals(run), turned]
    for name, profile in profiles(run).items():
        rows: list[list[str | int]] = [
            [label, "", text] for label, text in profile.remarks if label != "is"
        ]
        rows += [
            [
                f"{t.first.status.label}: {t.first.name.title}",
                t.cases,
                first_sentence(t.first.name.text),
            ]
            for t in view.topics
            if t.column == name and t.first.failure
        ]
        tables.append(Table(profile.title, ["divergence or remark", "cases", "what"], rows))
    opening = (
        "Each backend against the reference. A `known` failure is one that its ledger explains."
    )
    return page("Scoreboard", opening, tables)


def releases(run: Run) -> str:
    versions = {each["name"]: each["version"] for each in run.header["backends"]}
    names = Names(run)

    def title_of(result: Result, failure: Failure) -> str:
        """Not by a ledger's names, since each release has entries of its own."""
        name = (names.by_cause if failure.causes else by_symptom)(result, failure)
        return f"{name.title}: {failure.rule}" if failure.kind == "accepted" else name.title

    found = {
        (title_of(result, failure), result.backend, result.case)
        for result in run.results
        for failure in result.failures
    }
    counts = Counter((title, backend) for title, backend, _ in found)
    rows = [
        [title, *(counts[title, name] for name in versions)]
        for title in sorted({title for title, _ in counts})
    ]
    tables = [verdicts.totals(run), Table("Failing cases", ["cause", *versions.values()], rows)]
    for old, new in pairwise(versions):
        steps = _steps(only(run, [old]), only(run, [new]))
        headers = ["change", "cause", "cases", "checks", "where"]
        tables.append(Table(f"{versions[old]} to {versions[new]}", headers, list(steps)))
    about = markdown.about(list(profiles(run).values()))
    tables.append(replace(about, rows=[row for row in about.rows if row[1] not in ("", "is")]))
    opening = "Paddle's releases in eager mode on the CPU. Known failures count as failures here."
    return page("Paddle's releases", opening, tables)


def _steps(old: Run, new: Run) -> Iterator[list[str | int]]:
    """Drift is left out, since it depends on the processor."""
    view = regress.regress_view(old, new)
    scopes = Scopes(view.rows)
    for topic in view.topics:
        status, title = topic.first.status, topic.first.name.title
        if status not in (regress.DRIFT, regress.STILL):
            yield [status.label, title, topic.cases, topic.checks, regress.where(topic, scopes)]


def render(folder: Path) -> dict[str, str]:
    run = merge(run_files([str(folder)]))
    if run.header["incomplete"]:
        raise UsageError("\n".join(run.header["incomplete"]))
    backends = {each["name"]: each for each in run.header["backends"]}
    for name, backend in backends.items():
        if backend["run"]["selection"] not in ({}, {"paths": ["shipped:"]}):
            print(f"warning: {name} did not run the shipped suite as it is", file=sys.stderr)
    if "paddle" not in backends:
        raise UsageError(f"{folder}: holds no run of paddle")
    if missing := [name for name in wanted() if name not in backends]:
        print(f"warning: {folder} holds no run of {', '.join(missing)}", file=sys.stderr)
    older = [name for name in backends if name.startswith("paddle@")]
    ordered = sorted([*older, "paddle"], key=lambda name: Version(backends[name]["version"]))
    return {
        "scoreboard.md": scoreboard(only(run, sorted(backends.keys() - set(older)))),
        "paddle-versions.md": releases(only(run, ordered)),
        "paddle-baseline.jsonl": baseline.render(only(run, ["paddle"])),
    }


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--runs", type=Path, metavar="DIR", help="render these run files; run nothing"
    )
    source.add_argument("--keep", type=Path, metavar="DIR", help="keep the run files here")
    parser.add_argument("-o", dest="output", type=Path, default=ROOT / "reports", metavar="DIR")
    args = parser.parse_args(argv)
    try:
        args.output.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            folder = (args.runs or args.keep or Path(scratch)).resolve()
            if args.output.resolve().is_relative_to(folder):
                raise UsageError(f"{args.output}: lies among the run files; choose another folder")
            if not args.runs:
                run_all(folder)
            pages = render(folder)
        for name, text in pages.items():
            (args.output / name).write_text(text, encoding="utf-8")
            print(f"Wrote {args.output / name}")
    except (UsageError, OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
