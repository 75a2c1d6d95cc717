"""A backend: what is needed to start it, and the options that it takes."""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from conformance import shipped
from conformance.errors import UsageError
from conformance.values import Tolerance
from conformance.workers.environment import Environment, Recipe
from conformance.workers.limits import Limit
from conformance.yamlfile import Map

PRECISIONS = ("float16", "bfloat16", "float32")
ALGORITHMS = ("winograd-2", "winograd-4", "winograd-6", "fft")
# Those that every backend takes. Any other option goes to the adapter's setup().
OPTIONS = {
    "device": "Also goes to `setup`. Any but `cpu` turns `fork` off, and gets no run with threads.",
    "workers": "The most processes that may use the device. It caps `-n`. Without it or `-n`, a "
    "`device` other than `cpu` gets two.",
    "fork": "`true` imports the adapter once and forks each worker. Restarts are far quicker, but "
    "GPU runtimes do not survive it.",
    "parallel_threads": "How many threads the larger cases also run with. The default is 3, and 1 "
    "means no such run.",
    "calls_per_worker": "Replaces a worker after this many calls, for a runtime that leaks.",
    "repeat": "`false` skips calling each case twice.",
    "error_classes": "`true` holds refusals to the class that a case expects.",
    "refusal_log": "A regular expression. A worker that prints a match and then aborts or exits "
    "has refused the call. The match, or its group, is the error. Other signals are still crashes.",
    "unsupported_log": "The same for a line which says that the runtime lacks the operator or the "
    "type. The call is unsupported. It is tried before `refusal_log`.",
    "precision": f"The type that it computes in: one of {', '.join(PRECISIONS)}.",
    "algorithms": f"How it may convolve: some of {', '.join(ALGORITHMS)}.",
    "rtol": "A relative tolerance, in place of the derived interval.",
    "atol": "An absolute tolerance, likewise.",
    "ulps": "A tolerance in units in the last place, likewise.",
    "host": "[USER@]NAME runs it on that machine, over ssh.",
    "ssh": "More arguments for ssh.",
    "link_timeout": "The seconds of silence after which the link to `host` counts as lost.",
}


@dataclass(frozen=True)
class Remote:
    """Another machine, reached by ssh."""

    host: str
    arguments: tuple[str, ...] = ()  # for ssh
    python: str = "python3"
    patience: float = 30.0  # seconds of silence after which the link counts as lost


@dataclass(frozen=True)
class Backend:
    name: str
    spec: str  # as the user wrote it, less any label
    adapter: Path
    python: str = sys.executable
    package: str = ""  # that the adapter is a module of
    imports: tuple[Path, ...] = ()  # folders of modules that it shares with other adapters
    ledgers: tuple[Path, ...] = ()
    borrowed: tuple[Path, ...] = ()  # ledgers of other backends that run the same kernels
    about: str = ""
    description: str = ""  # paragraphs, one a line
    install: str = ""  # what to do when it cannot start
    note: str = ""  # shown with every result
    argument: str = ""  # what PATH stands for in NAME:PATH, if it takes one
    recipe: Recipe | None = None
    environment: Environment | None = None  # to be built, and to run in
    proof: Map | None = None  # a case that it must pass before a run
    limits: tuple[Limit, ...] = ()
    judge: str = ""  # numpy, for a backend that the Cython reference must not judge
    labelled: bool = False
    stated: tuple[str, ...] = ()  # the user's KEY=VALUE options
    options: Mapping[str, Any] = field(default_factory=dict)  # for the adapter's setup()
    threads: int = 0  # that its runtime is told to use; 0 for one, unless the user has said more

    # Options that the engine itself understands.
    fork: bool = False
    repeat: bool = True
    error_classes: bool = False
    refusal_log: str = ""
    unsupported_log: str = ""
    workers: int | None = None
    calls_per_worker: int | None = None
    parallel_threads: int = 3  # odd, so that most sizes split unevenly
    precision: str | None = None
    algorithms: tuple[str, ...] = ()
    tolerance: Tolerance | None = None
    remote: Remote | None = None

    @property
    def import_folders(self) -> tuple[Path, ...]:
        """With what the shipped adapters share, if it builds on one."""
        ours = any(shipped.BACKENDS in each.parents for each in (self.adapter, *self.imports))
        return (*self.imports, *[shipped.BACKENDS / "shared"] * ours)

    @property
    def names(self) -> tuple[str, ...]:
        """What a ledger entry may call it: `paddle@3.2.2` is also `paddle`."""
        versioned = self.environment and not self.labelled
        return (self.name, self.name.partition("@")[0]) if versioned else (self.name,)

    @property
    def changed_options(self) -> dict[str, Any]:
        """Those for setup(), and those of the engine that are not at their defaults."""
        stated = {**vars(self), **(asdict(self.tolerance) if self.tolerance else {})}
        changed = (key for key in OPTIONS if stated.get(key) != getattr(Backend, key, None))
        return {**{key: stated[key] for key in changed}, **self.options}

    @property
    def on_cpu(self) -> bool:
        return str(self.options.get("device", "cpu")).lower().partition(":")[0] == "cpu"

    @property
    def threaded(self) -> "Backend | None":
        """The same with several threads, which mean nothing to a device."""
        if self.parallel_threads == 1 or not self.on_cpu:
            return None
        return replace(self, threads=self.parallel_threads, fork=False)  # pools survive no fork


def is_program(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.X_OK)


def no_interpreter(backend: Backend, stated: str) -> UsageError:
    where = backend.spec.partition("@")[0]
    fix = (
        f"write {where}@VERSION or" if backend.recipe else "install that version by hand and write"
    )
    return UsageError(
        f"{backend.spec}: {stated} is not an interpreter; {fix} {where}@/path/to/python"
    )


def with_option(backend: Backend, key: str, value: Any, where: str) -> Backend:
    def check(holds: bool, wanted: str) -> None:
        if not holds:
            raise UsageError(f"{where}: {key} must be {wanted}")

    if key in ("rtol", "atol", "ulps"):
        check(type(value) in (int, float) and 0 <= value < float("inf"), "a number, 0 or more")
        return replace(backend, tolerance=replace(backend.tolerance or Tolerance(), **{key: value}))
    if key in ("fork", "repeat", "error_classes"):
        check(isinstance(value, bool), "true or false")
    elif key in ("workers", "calls_per_worker", "parallel_threads"):
        check(type(value) is int and value > 0, "a positive integer")
    elif key == "precision":
        check(value in PRECISIONS, "one of " + ", ".join(PRECISIONS))
    elif key == "algorithms":
        words = re.findall(r"[^,\s]+", value) if isinstance(value, str) else value
        known = isinstance(words, list) and all(word in ALGORITHMS for word in words)
        check(known, f"some of {', '.join(ALGORITHMS)}")
        value = tuple(name for name in ALGORITHMS if name in words)
    elif key in ("refusal_log", "unsupported_log"):
        check(_is_pattern(value), "a regular expression")
    else:
        on_device = key == "device" and value != "cpu"  # a device's runtime does not survive a fork
        options = {**backend.options, key: value}
        return replace(backend, options=options, fork=backend.fork and not on_device)
    return replace(backend, **{key: value})


def _is_pattern(value: Any) -> bool:
    try:
        re.compile(value)
    except (re.error, TypeError):
        return False
    return True
