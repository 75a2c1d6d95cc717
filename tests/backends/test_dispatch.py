"""The table that `--kernel` selects by, against what Paddle really dispatches."""

import json

from support import OPERATORS, ROOT

from conformance.suite.dispatch import shipped_tables

(TABLE,) = shipped_tables()
SAMPLE = f"""
import json, sys
sys.path.insert(0, {str(ROOT / "scripts")!r})
import dispatch
from conformance.suite.dispatch import shipped_tables

(table,) = shipped_tables()
by_name = {{case.id.partition("[")[0]: case for case in dispatch.shipped_cases(every=7)}}
traces = dispatch.trace(list(by_name.values()))
pairs = [(each.case, kernel) for each in traces for kernel in each.kernels]
missed = [(c.id, k) for c, k in pairs if not table.may_reach({{k}}, c, dispatch.OPERATORS)]
print(json.dumps({{"kernels": sorted({{kernel for _, kernel in pairs}}), "missed": missed}}))
"""


def test_every_shipped_operator_is_in_the_table():
    assert OPERATORS.keys() - TABLE.operators.keys() == set(), "run scripts/dispatch.py"


def test_every_kernel_that_a_sample_dispatches_selects_its_case(project):
    found = json.loads(project.python("-c", SAMPLE, exits=0).stdout)
    assert {"bilinear_interp_grad", "cast", "transpose", "full"} <= set(found["kernels"])
    assert len(found["kernels"]) > 0.7 * len(TABLE.reached)
    assert found["missed"] == [], "run scripts/dispatch.py"
