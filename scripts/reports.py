"""Remake reports/. A run that has finished on the same code, cases and ledgers is used again."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from packaging.version import Version

from conformance import flags
from conformance.errors import UsageError, suggest
from conformance.report import baseline, terminal
from conformance.report.merge import merge
from conformance.values import Run
from conformance.workers.finding import by_name
from conformance.workers.manifest import shipped_names
from scripts import report_pages as pages
from scripts.kept_runs import ROOT, Job, KeptRuns, code_digest

PADDLE = Job("paddle", ["run", "--strict"])
SWEEP = Job("sweep", ["sweep", "--up-to", "128"])
RELEASES = ("2.6.2", "3.0.0", "3.1.1", "3.2.2")  # before the one that is installed
OLDER = ("paddle-onednn@3.2.2", "paddle-onnx@3.2.2", *(f"paddle@{each}" for each in RELEASES))
EXAMPLE = Job(
    "c-example",
    ["run", "-b", "c-example=examples/c/libkernels.so"],
    ["make", "-C", "examples/c", f"PYTHON={sys.executable}", "libkernels.so"],
)


def wanted() -> list[Job]:
    """Each backend that needs no GPU and no argument, and the sweep."""
    backends = [by_name(name, name) for name in shipped_names() if name != PADDLE.name]
    names = [
        each.name
        for each in backends
        if not each.argument and each.options.get("device", "cpu").lower() == "cpu"
    ]
    jobs = [PADDLE, *(Job(name, ["run", "-b", name]) for name in [*names, *OLDER])]
    return [*(_reading(job, job.name) for job in jobs), EXAMPLE, _reading(SWEEP, PADDLE.name)]


def _reading(job: Job, spec: str) -> Job:
    """With the ledgers of that backend."""
    name = spec.partition("@")[0]
    backend = by_name(name, name)
    return replace(job, ledgers=[*backend.ledgers, *backend.borrowed])


def resume(kept: KeptRuns, jobs: Sequence[Job], code: str) -> None:
    """One that cannot be run does not hold up the others."""
    broken = []
    for job in jobs:
        is_current = kept.made_from(job) == code
        print(f"{'Kept' if is_current else 'Running'} {job.name}", flush=True)
        if not (is_current or kept.run(job, code)):
            broken.append(job.name)
    if broken:
        raise UsageError(f"could not be run to the end: {', '.join(broken)}")


def _source(kept: KeptRuns, jobs: Sequence[Job]) -> tuple[list[Job], str]:
    """The jobs that have finished, and the sentences that say what they were made from."""
    made: dict[str, list[str]] = {}
    for job in jobs:
        made.setdefault(kept.made_from(job), []).append(job.name)
    missing = made.pop("", [])
    if len(made) > 1:
        listed = "; ".join(f"{code}: {', '.join(names)}" for code, names in made.items())
        raise UsageError(f"{kept.folder}: the runs are of different code ({listed})")
    if PADDLE.name in missing:
        raise UsageError(f"{kept.folder}: holds no finished run of {PADDLE.name}")
    (code,) = made
    if code != code_digest():
        print("warning: the code has changed since these runs", file=sys.stderr)
    said = (
        "`tox -e reports` made this page from runs of the shipped suite, all on the same code "
        f"and cases (digest `{code}`), with the ledgers as they then stood."
    )
    if missing:
        print(f"warning: there is no finished run of {', '.join(missing)}", file=sys.stderr)
    if lacking := [name for name in missing if name != SWEEP.name]:
        said += f" There was no run of {', '.join(lacking)}."
    return [job for job in jobs if job.name not in missing], said


def _read(kept: KeptRuns, job: Job) -> Run:
    run = merge([kept.path(job, "jsonl")])
    if run.header["incomplete"]:
        raise UsageError("\n".join(run.header["incomplete"]))
    return run


def _of_paddle(run: Run, job: Job) -> dict[str, str]:
    again = ["conformance", "run", flags.SHOW_KNOWN, *job.words[1:]]
    return {
        "paddle.txt": pages.without_paths(terminal.summary(run, again)) + "\n",
        "paddle-known.txt": pages.without_paths(terminal.summary(run, show_known=True)) + "\n",
        "paddle-baseline.jsonl": baseline.render(run),
    }


def _release_order(job: Job) -> tuple[bool, Version]:
    _, at, version = job.name.partition("@")
    return not at, Version(version or "0")


def render(kept: KeptRuns, jobs: Sequence[Job]) -> dict[str, str]:
    """The text of each file. No more than two runs are in memory at once."""
    jobs, source = _source(kept, jobs)
    texts = {
        f"paddle-{j.name}.txt": kept.path(j, "txt").read_text() for j in jobs if not j.has_results
    }
    releases = sorted((j for j in jobs if j.name.split("@")[0] == PADDLE.name), key=_release_order)
    scores: dict[str, pages.Score] = {}
    steps: list[str] = []
    earlier: Run | None = None
    for job in [*releases, *(j for j in jobs if j.has_results and j not in releases)]:
        run = _read(kept, job)
        scores[job.name] = own = pages.score(run)
        spec = job.words[job.words.index("-b") + 1] if "-b" in job.words else job.name
        texts[f"backends/{job.name}.md"] = pages.backend_page(run, own, spec, source)
        if job.name == PADDLE.name:
            texts |= _of_paddle(run, job)
        if earlier:
            steps.append(pages.step(earlier, run))
        earlier = run if job in releases[:-1] else None
    older = {job.name for job in releases[:-1]}
    names = sorted(scores.keys() - older, key=lambda name: (not name.startswith("paddle"), name))
    return texts | {
        "scoreboard.md": pages.scoreboard([scores[name] for name in names], source),
        "paddle-versions.md": pages.releases([scores[j.name] for j in releases], steps, source),
    }


def write(texts: Mapping[str, str], folder: Path) -> None:
    """The page of a backend that was not rendered goes, since it is of other code."""
    (folder / "backends").mkdir(parents=True, exist_ok=True)
    for page in (folder / "backends").glob("*.md"):
        if "`tox -e reports` made this page" in page.read_text(encoding="utf-8"):
            page.unlink()
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    print(f"Wrote {len(texts)} files in {folder}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    text = "run only these backends, or `sweep`; reports/ is remade once all have run"
    parser.add_argument("names", nargs="*", metavar="NAME", help=text)
    text = "where the runs are kept (build/runs)"
    parser.add_argument("--runs", type=Path, default=ROOT / "build/runs", metavar="DIR", help=text)
    text = "run nothing; render the finished runs, which must be of one code"
    parser.add_argument("--render", action="store_true", help=text)
    text = "where to write (reports)"
    parser.add_argument(
        "-o", dest="output", type=Path, default=ROOT / "reports", metavar="DIR", help=text
    )
    return parser


def _remake(args: argparse.Namespace, jobs: Sequence[Job]) -> None:
    kept, names = KeptRuns(args.runs.resolve()), [job.name for job in jobs]
    if unknown := [name for name in args.names if name not in names]:
        raise UsageError(f"there is no run named {unknown[0]}; {suggest(unknown[0], names)}")
    if args.render and args.names:
        raise UsageError("--render runs nothing, so it takes no names")
    if args.output.resolve().is_relative_to(kept.folder):
        raise UsageError(f"{args.output}: lies among the run files; choose another folder")
    if not args.render:
        code = code_digest()
        resume(kept, [job for job in jobs if job.name in (args.names or names)], code)
        if left := [job.name for job in jobs if kept.made_from(job) != code]:
            print(f"Nothing is rendered yet. Still to run: {' '.join(left)}")
            return
    write(render(kept, jobs), args.output)


def main(argv: Sequence[str] | None = None, jobs: Sequence[Job] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        _remake(args, jobs or wanted())
    except (UsageError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("interrupted; the same command goes on from here", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
