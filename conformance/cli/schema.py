"""`conformance schema`."""

import json
from argparse import Namespace

from conformance.cli import shared
from conformance.schema import case_schema, ledger_schema


def main(args: Namespace) -> int:
    _, operators = shared.prepare(args)
    schema = {"cases": case_schema, "ledger": ledger_schema}[args.kind](operators)
    print(json.dumps(schema, separators=(",", ":")))
    return 0
