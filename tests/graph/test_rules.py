"""The rules that the verdict on a graph rests on."""

import random

import numpy as np
import pytest

from conformance.graph.cutting import cut_down
from conformance.graph.distance import apart, dithered, spread
from conformance.graph.reference import outputs_of
from conformance.graph.structure import Node
from conformance.judge.compare import fits
from conformance.numerics.taking import OUTSIDE, taken
from conformance.ops.operator import Invalid, Unjudged
from conformance.ops.registry import shipped_operators
from conformance.runner.prepared_case import PreparedCase
from conformance.suite.cases import from_draft

OPERATORS = shipped_operators()


@pytest.mark.parametrize("name", [name for name, op in OPERATORS.items() if op.plain])
def test_a_plain_kernel_lies_within_the_interval(name):
    """A node whose output has the bits of this kernel passes without more ado."""
    op, rng, judged = OPERATORS[name], random.Random(name), 0
    for _ in range(25):
        case = from_draft({"op": name, **op.generate(rng)}, OPERATORS)
        prepared = PreparedCase(case, op)
        if answers := prepared.expected.answers:
            try:
                outputs = outputs_of(op, prepared.call)
            except (Invalid, Unjudged):
                continue
            judged += 1
            assert fits(answers, dict(zip(answers, outputs, strict=True))), case
    assert judged


@pytest.mark.parametrize("seed", range(30))
def test_a_cut_finds_the_nodes_that_fail_together_in_few_runs(seed):
    rng, nodes, runs = random.Random(seed), [], []
    for k in range(400):
        reads = {f"t{k - 1}", f"t{k - rng.randint(1, 9)}"}
        nodes.append(Node(str(k), "op", tuple(sorted(reads)), (f"t{k}",)))
    last = rng.randrange(5, 400)
    group = tuple(nodes[last - rng.randint(0, 3) : last + 1])

    def fails(some):
        runs.append(some)
        return set(group) <= set(some)

    assert cut_down(nodes, fails) == group
    assert len(runs) < 45


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_dithering_moves_one_step_at_most_and_keeps_whole_numbers(dtype):
    x = np.random.default_rng(0).normal(size=1000).astype(dtype)
    fixed = np.array([0, 1, -3, 16, np.inf], dtype)
    for sample in range(4):
        moved = dithered(x, sample)
        assert 300 < np.count_nonzero(moved != x) < 700
        assert (np.abs(moved - x) <= np.spacing(np.abs(x))).all()
        assert (dithered(fixed, sample) == fixed).all()


def test_distances_see_nan_and_survive_extreme_sizes():
    x = np.float32([3e38, -3e38, np.nan])
    assert spread(x).rms == pytest.approx(3e38)
    assert spread(np.float32([1e-30])).rms == pytest.approx(1e-30)
    assert apart(x, x).largest == 0
    assert apart(x, np.float32([3e38, -3e38, 0])).rms == np.inf
    assert apart(x[:2], -x[:2]).rms == np.inf


@pytest.mark.parametrize("seed", range(20))
def test_taking_by_slices_reads_what_the_table_says(seed):
    rng = np.random.default_rng(seed)
    array, axis = rng.random((70, 30, 30)), int(rng.integers(1, 3))
    starts, step = rng.integers(-4, 32, (rng.integers(1, 4), 1)), rng.choice([1, 1, 2, 3, -1, 0])
    table = starts + step * np.arange(rng.choice([2, 11, 30]))
    table = np.where((table < 0) | (table >= 30), OUTSIDE, table)
    padded = np.pad(array, [(0, int(k == axis)) for k in range(3)])
    assert np.array_equal(taken(array, table, axis), padded.take(table, axis))
