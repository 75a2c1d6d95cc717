"""`conformance schema`."""

import json
from argparse import Namespace

from conformance.cli import shared
from conformance.report.json_schema import run_schema
from conformance.schema import case_schema, ledger_schema


def main(args: Namespace) -> int:
    _, operators = shared.prepare(args)
    if args.kind == "run":
        schema = run_schema()
    else:
        schema = {"cases": case_schema, "ledger": ledger_schema}[args.kind](operators)
    print(json.dumps(schema, separators=(",", ":")))
    return 0
