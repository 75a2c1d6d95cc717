"""What the shipped suite must hold."""

import pytest
from support import OPERATORS, gate

from conformance.ops.resize.api import DISPUTED
from conformance.runner.prepared_case import PreparedCase
from conformance.suite import files
from conformance.suite.drafts import to_draft

PATHS = files.find(["shipped:"])


def test_the_gate_has_ten_thousand_cases_and_the_whole_reshape_grid():
    assert len(gate()) >= 10_000
    assert sum("/grid[" in case.id for case in gate()) == 840


def test_the_smoke_tier_touches_every_operator():
    assert {case.op for case in gate() if "smoke" in case.tags} == {*OPERATORS, "graph"}


def test_each_file_opens_with_what_it_pins_down():
    assert [path for path in PATHS if not path.read_text().startswith("# ")] == []


@pytest.mark.parametrize("op", OPERATORS)
def test_every_validity_rule_has_a_case_on_each_side(op):
    """For each rule: a case that breaks it, and a valid case that differs in one key."""

    def call(case):
        return {k: v for k, v in to_draft(case).items() if k not in ("expect", "tags", "grad")}

    own = [case for case in gate() if case.op == op]
    valid = [call(case) for case in own if not case.expect.error]
    straddled = set()
    for case in filter(lambda case: case.expect.error, own):
        rule, invalid = PreparedCase(case, OPERATORS[op]).expected.rule, call(case)
        if rule not in straddled and any(
            sum(invalid.get(key) != other.get(key) for key in invalid | other) == 1
            for other in valid
        ):
            straddled.add(rule)
    assert straddled - {""} == OPERATORS[op].rules.keys() - DISPUTED.keys()
