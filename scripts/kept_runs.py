"""The runs that reports/ is made from, kept in a folder so that the work can be resumed.

A run leaves what it printed in NAME.txt, its results in NAME.jsonl, and last of all NAME.stamp,
which says what it was made from.
"""

import hashlib
import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from subprocess import run as run_program

from conformance.errors import UsageError

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("conformance", "backends", "cases", "examples/c", ".ci/runtimes.txt")
# These cannot change a result, except for those that write or count one, and the sweep's text.
_IDLE = ("conformance/report/", "conformance/testing/", "conformance/plugin.py", "examples/c/board")
_NOT_IDLE = [f"conformance/report/{name}.py" for name in ("runfile", "counts", "sweep")]


def code_digest(root: Path = ROOT) -> str:
    """Of the files that can change any result. A ledger counts only for the runs that read it."""
    digest = hashlib.sha256()
    for source in SOURCES:
        for path in sorted([root / source, *(root / source).rglob("*")]):
            name = path.relative_to(root).as_posix()
            idle = name.startswith(_IDLE) and name not in _NOT_IDLE
            aside = path.suffix in (".pyc", ".so", ".md") or "/." in name or "__pycache__" in name
            is_ledger = path.name == "ledger.yaml" or path.parent.name == "ledgers"
            if path.is_file() and not (idle or aside or is_ledger):
                digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


def _digests(paths: Sequence[Path]) -> list[str]:
    return [hashlib.sha256(path.read_bytes()).hexdigest() for path in paths]


@dataclass(frozen=True)
class Job:
    name: str
    words: Sequence[str]  # of the `conformance` command
    build: Sequence[str] = ()  # a command that must run first
    ledgers: Sequence[Path] = ()

    @property
    def has_results(self) -> bool:
        """A sweep's would be larger than all the others' together."""
        return self.words[0] == "run"


@dataclass(frozen=True)
class KeptRuns:
    folder: Path

    def path(self, job: Job, suffix: str) -> Path:
        return self.folder / f"{job.name}.{suffix}"

    def made_from(self, job: Job) -> str:
        """The digest of the code; nothing, unless this very job has finished on these ledgers."""
        try:
            stamp = json.loads(self.path(job, "stamp").read_text())
            return stamp["code"] if stamp == self._stamp(job, stamp["code"]) else ""
        except (OSError, ValueError, KeyError, TypeError):
            return ""

    def stamp(self, job: Job, code: str) -> None:
        self.path(job, "stamp").write_text(json.dumps(self._stamp(job, code)))

    def _stamp(self, job: Job, code: str) -> dict[str, object]:
        output = self.path(job, "jsonl" if job.has_results else "txt")
        stated = {"output": _digests([output]), "ledgers": _digests(job.ledgers)}
        return {"code": code, "words": [*job.words], **stated}

    def run(self, job: Job, code: str) -> bool:
        """Whether it finished. A gate that fails is a result like any other."""
        self.folder.mkdir(parents=True, exist_ok=True)
        self.path(job, "stamp").unlink(missing_ok=True)
        self.path(job, "jsonl").unlink(missing_ok=True)
        if job.build and run_program(job.build, cwd=ROOT).returncode:
            return False
        out = ["--out", str(self.path(job, "jsonl"))] * job.has_results
        command = [sys.executable, "-m", "conformance", *job.words, *out]
        ledgers = _digests(job.ledgers)
        with self.path(job, "txt").open("w") as printed:
            exit_code = run_program(command, cwd=ROOT, stdout=printed).returncode
        # Python itself exits with 1, and a run with endless crashes stops early.
        ended = re.search(rb"(?m)^The gate (holds|fails):", self.path(job, "txt").read_bytes())
        if exit_code not in (0, 1) or not ended:
            return False
        if (code_digest(), _digests(job.ledgers)) != (code, ledgers):
            raise UsageError(f"the code, cases or ledgers changed while {job.name} ran")
        self.stamp(job, code)
        return True
