"""`conformance cover`, and the fills that its cases have."""

import random

import numpy as np
import pytest
from support import OPERATORS

from conformance.arrays import DTYPES, dtype_named, fingerprint
from conformance.cover import sharpness
from conformance.cover.calls import calls
from conformance.cover.choose import choose
from conformance.ops.drafts import Reach
from conformance.seeded import FILLS, SEARCHED, filled
from conformance.suite import files
from conformance.suite.cases import from_draft
from conformance.suite.ids import digest

OPERATOR = """
from conformance.formulas import Axis, Tensor, operator

@operator(x=Tensor(rank=(1, 4)), axis=Axis("x", default=-1))
def energy(x, axis, gain=1.0):
    return (x * x).sum(axis) * gain
"""
KERNEL = """
import numpy as np

def energy(x, axis, gain):
    kept = np.take(x, range(min(x.shape[axis], {most})), axis).astype(np.float64)
    return np.asarray((kept * kept).sum(axis, keepdims=True) * gain).astype(x.dtype)
"""
COVER = ("cover", "own.yaml", "--operator", "energy.py", "--op", "energy", "-o")


def test_a_users_operator_gets_cases_that_find_what_its_own_miss(project):
    project.write("energy.py", OPERATOR)
    project.write("own.yaml", "op: energy\ncases: [{name: small, x: [3, 5]}]")
    project.write("right.py", KERNEL.format(most=10**9))
    project.write("short.py", KERNEL.format(most=1024))
    assert "Wrote" in project.conformance(*COVER, "more.yaml", exits=0).output
    project.conformance(*COVER, "again.yaml", exits=0)
    assert (project.path / "more.yaml").read_text() == (project.path / "again.yaml").read_text()
    run = ("run", "-n", "1", "--operator", "energy.py", "-b")
    project.conformance(*run, "short.py", "own.yaml", exits=0)
    project.conformance(*run, "short.py", "more.yaml", exits=1)
    assert " open" not in project.conformance(*run, "right.py", "more.yaml", exits=0).output


def test_what_cannot_be_covered_is_said(project):
    project.write("energy.py", OPERATOR)
    own = project.write("own.yaml", "op: energy\ncases: [{name: small, x: [3, 5]}]")
    before = own.read_text()
    project.conformance(*COVER, "own.yaml", exits=2)
    assert own.read_text() == before
    done = project.conformance("cover", "--op", "rellu", "-o", "more.yaml", exits=2)
    assert "did you mean 'relu'" in done.output
    done = project.conformance(*COVER, "more.yaml", "--effort", "0.001", exits=2)
    assert "raise --effort" in done.output


def test_templates_reach_past_what_search_draws():
    found = list(calls(OPERATORS["concat"], [], 3))
    assert max(len(each.case.inputs) for each in found) > 128
    assert max(len(each.outputs[0]) for each in found) == 7
    assert max(each.largest for each in found) > 2**16


@pytest.mark.parametrize("name", ["conv2d", "stack", "gather"])
def test_without_a_template_a_generator_draws_as_for_search(name):
    generate = OPERATORS[name].generate
    assert all(generate(Reach(seed)) == generate(random.Random(seed)) for seed in range(20))


def test_the_cases_that_there_are_change_the_choice():
    op = OPERATORS["flip"]
    first = list(choose(op, [], 0.3))
    assert first
    assert not set(map(digest, first)) & set(map(digest, choose(op, first, 0.3)))


@pytest.mark.parametrize(
    ("draft", "is_narrow", "is_telling"),
    [
        ({"op": "sum", "x": [3, 40], "axis": 1}, True, True),
        ({"op": "sum", "x": [3, 70001], "axis": 1}, False, True),
        ({"op": "sum", "x": {"shape": [3, 400], "fill": "special"}, "axis": 1}, True, False),
        ({"op": "equal", "x": [40], "y": [40]}, True, False),
    ],
)
def test_blunt_cases_are_known(draft, is_narrow, is_telling):
    (found,) = sharpness.answers(from_draft(draft, OPERATORS), OPERATORS[draft["op"]])
    assert (sharpness.is_narrow(found), sharpness.is_telling(found)) == (is_narrow, is_telling)


def test_every_formula_of_the_families_has_shipped_combinations():
    families = [
        "activations",
        "unary",
        "binary",
        "reductions",
        "moves",
        "indexing",
        "linear",
        "norms",
    ]
    stated = files.load(files.find([f"shipped:{each}" for each in families]), OPERATORS)
    combined = files.load(files.find(["shipped:templates"]), OPERATORS)
    assert {case.op for case in stated} <= {case.op for case in combined}


@pytest.mark.filterwarnings("error")
def test_the_fills_of_templates_never_change():
    fills = [fill for fill in FILLS if fill not in SEARCHED]
    shapes = [(3, 50), (), (0, 2)]
    made = [filled("x", s, dtype_named(t), f) for s in shapes for t in DTYPES for f in fills]
    assert fingerprint(made) == "3076cb039fe1116b"


def test_patterns_lie_along_the_longest_axis():
    masked, ends = (filled("x", (16, 3), np.dtype("f4"), fill) for fill in ("masked", "ends"))
    assert np.isneginf(masked[:10]).all() and np.isfinite(masked[10:]).all()
    assert np.abs(ends[:-1]).max() <= 1 < np.abs(ends[-1]).max()
