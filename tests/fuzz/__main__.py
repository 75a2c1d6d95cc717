"""`PYTHONPATH=tests python -m fuzz [TARGET...] --count N --seed N`: a long run of the fuzzer."""

import argparse
import sys
import tempfile
from pathlib import Path

from fuzz import TARGETS, campaign

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("targets", nargs="*", default=TARGETS)
parser.add_argument("--count", type=int, default=20_000, help="inputs for each target")
parser.add_argument("--seed", type=int, default=0)
args = parser.parse_args()

failed = False
for name in args.targets:
    found = campaign(name, args.count, args.seed, Path(tempfile.mkdtemp(prefix="fuzz-")))
    for kept, text in found.faults.values():
        print(f"{kept}\n{text}")
    print(
        f"{name}: {args.count} inputs, {found.read} read, {found.refused} refused, "
        f"{len(found.faults)} kinds of fault",
        flush=True,
    )
    failed |= bool(found.faults)
sys.exit(failed)
