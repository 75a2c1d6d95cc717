"""Ledgers, as far as what their entries excuse."""

import json

import yaml
from support import OPERATORS

from conformance.judge.excuse import in_scope, pins
from conformance.judge.ledger import read_ledger
from conformance.values import Failure

SEEDS = (
    """
format: 1
latest: 3.10
device: cpu
known:
  - &entry
    cause: asymmetric-coordinates
    op: [interpolate]
    kind: [values, gradient]
    where: {mode: [linear, Bilinear], size: [[2, 3]], dtype: float32}
    versions: ">=2.0,<4"
    when: {numpy: ">=2.4"}
    name: No half pixel
    link: https://example.org
    reason: The device has no half-pixel mode.
  - {<<: *entry, cause: nearest-rounds, check: forward, backend: k}
""",
    """
known:
  - error: ["ValueError: * is not *", (InvalidArgument)]
    cases: [interpolate/a, "interpolate/b[mode=area]"]
    reason: It is refused.
---
known:
  - outputs: {interpolate/a: "sha:0123456789abcdef", reshape/b: any}
    example: interpolate/a
    reason: >
      Nobody knows.
""",
)
FACTS = {"version": "3.3.1", "numpy": "2.4.6", "device": "cpu"}
FEATURES = {"op": "interpolate", "mode": "linear", "size": [2, 3], "dtype": "float32"}
FAILURES = [
    Failure("refusal", kind, "", "ValueError: " + "a " * 900) for kind in ("rejected", "values")
]


def seeds(folder):
    as_json = json.dumps(yaml.safe_load(SEEDS[0])).encode()
    return [*(("known.yaml", text.encode()) for text in SEEDS * 2), ("known.json", as_json)]


def feed(path):
    ledger = read_ledger(path, OPERATORS)
    ledger.entries_for(["k"], FACTS)
    for entry in ledger.entries:
        entry.title.encode()
        in_scope(entry, "interpolate/a", FEATURES)
        for failure in FAILURES:
            pins(entry, failure, "interpolate/a")
