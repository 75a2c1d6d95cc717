"""Seeded fuzzing of the parsers.

Each other module here, but `mutate`, is a target, with two functions:

- `seeds(folder)` returns valid inputs, as (file name, bytes). It may write files that they need.
- `feed(path)` gives one input to the product. Only UsageError may come out.

A target may also have `mutated(name, data, rng)`, for a format that `mutate` would only break, and
`QUICK`, its number of inputs in the test suite. `RUNTIMES = True` says that Paddle is not enough.
"""

import importlib
import pkgutil
import random
import signal
import traceback
import warnings
from dataclasses import dataclass, field

from conformance.errors import UsageError
from fuzz import mutate

HANG = 20  # seconds of CPU time, so that a busy machine causes no alarm
TARGETS = sorted({each.name for each in pkgutil.iter_modules(__path__)} - {"mutate", "__main__"})


class Hang(BaseException):
    pass


@dataclass
class Findings:
    read: int = 0
    refused: int = 0
    faults: dict = field(default_factory=dict)  # by kind and place: an input's file, the traceback


def target(name):
    return importlib.import_module(f"fuzz.{name}")


def _hang(*_):
    raise Hang


def campaign(name, count, seed, folder):
    module, found = target(name), Findings()
    seeds = module.seeds(folder)
    before = signal.signal(signal.SIGVTALRM, _hang)
    try:
        for number in range(count):
            rng = random.Random(f"{name} {seed} {number}")
            file, data = rng.choice(seeds)
            path = folder / file
            path.write_bytes(getattr(module, "mutated", mutate.mutated)(file, data, rng))
            if fault := _try(module, path, found):
                kept = folder / f"fault-{number}-{path.name}"
                if found.faults.setdefault(fault[0], (kept, fault[1]))[0] == kept:
                    kept.write_bytes(path.read_bytes())
    finally:
        signal.signal(signal.SIGVTALRM, before)
    return found


def _try(module, path, found):
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            module.feed(path)
        found.read += 1
    except UsageError:
        found.refused += 1
    except (Exception, Hang) as error:
        last = traceback.extract_tb(error.__traceback__)[-1 - isinstance(error, Hang)]
        return (type(error).__name__, last.filename, last.lineno), traceback.format_exc(-8)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None
