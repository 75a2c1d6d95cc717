"""`conformance import`."""

from argparse import Namespace
from pathlib import Path

from conformance.cli import shared
from conformance.errors import UsageError
from conformance.importers import casefile, sources
from conformance.importers.harvest import Harvest
from conformance.report.layout import printable


def main(args: Namespace) -> int:
    _, operators = shared.prepare(args)
    target, harvest = Path(args.output), Harvest(operators, args.scale_down)
    casefile.check_target(target)
    sources.read(args.source, harvest, args.shapes, args.python)
    first, *rest = harvest.summary()
    if not harvest.entries:
        raise UsageError("\n".join([f"{args.source}: nothing to import. {first}", *rest]))
    casefile.write(target, harvest, " --shape ".join([args.source, *args.shapes]))
    print("\n".join([printable(f"Wrote {target}. {first}"), *rest]))
    return 0
