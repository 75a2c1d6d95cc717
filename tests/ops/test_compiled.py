"""The Cython reference against the NumPy one, which is the definition; and parts against wholes."""

import os
import random
from dataclasses import replace

import numpy as np
import pytest
from support import OPERATORS, prepare

from conformance.errors import UsageError
from conformance.judge.compare import compare
from conformance.ops import tiles
from conformance.ops.allowed import Interval
from conformance.ops.resize import compiled, taps
from conformance.ops.resize.compiled.builds import BUILDS
from conformance.ops.ties import Shared
from conformance.workers.finding import find_backends

SEEDS = int(os.environ.get("CONFORMANCE_TEST_SEEDS", 150))


@pytest.fixture(params=BUILDS)
def build(request, monkeypatch):
    def forget():
        for each in (taps.taps, taps.adjoint_taps):
            each.short.cache_clear()
            each.long.cache_clear()
            each.longest.cache_clear()
        compiled.chosen.cache_clear()
        compiled.kernels.cache_clear()

    assert compiled.load("portable"), "not built: run `python hatch_build.py`"
    if not compiled.load(request.param):
        pytest.skip("this processor cannot run it")
    monkeypatch.setenv(compiled.VARIABLE, request.param)
    forget()
    yield
    forget()


def questions(seeds, ops=("interpolate",)):
    """Valid random calls, forward and gradient."""
    for seed in range(seeds):
        op = OPERATORS[ops[seed % len(ops)]]
        try:
            case = prepare(**{"op": op.name, **op.generate(random.Random(seed)), "grad": True})
        except UsageError:
            continue
        if case.expected.answers and case.call.data.size:
            yield from filter(None, [case.forward, case.gradient])


def both(question):
    slow = replace(question, call=replace(question.call, compiled=False))
    return [next(iter(each.allowed().values())) for each in (question, slow)]


def nudged(allowed, rng):
    """The reference's output, with one element moved by a few steps of its type or by many."""
    out = allowed.value.copy()
    bits = out.reshape(-1).view(f"u{out.itemsize}")
    bits[rng.randrange(out.size)] ^= 1 << rng.randrange(min(8 * out.itemsize, 12))
    return out


def test_both_references_give_the_same_verdict_and_error(build):
    rng, scanned, wrong = random.Random(0), 0, 0
    for question in questions(SEEDS):
        quick, slow = both(question)
        assert slow.scan is None
        for out in (slow.value, nudged(slow, rng), nudged(slow, rng)):
            expected, found = slow.excess(out).max(), tiles.worst(quick, out)
            np.testing.assert_allclose(quick.excess(out), slow.excess(out), 1e-2, 1e-2)
            assert found > 1 if expected > 1 else found == pytest.approx(expected, abs=1e-2)
            scanned += bool(quick.scan) and quick.scan(out) is not None
            wrong += expected > 1
    assert scanned > SEEDS and wrong > SEEDS / 4


def test_the_definition_allows_what_the_quick_kernels_give(build):
    for question in questions(SEEDS):
        quick, slow = both(question)
        with np.errstate(all="ignore"):
            assert compare({"out": slow}, {"out": quick.quickest()})[0] is None


@pytest.mark.parametrize("mode", ["nearest", "bilinear", "bicubic", "area"])
@pytest.mark.parametrize(
    "draft",
    [
        {"x": [2, 3, 67, 131], "size": [150, 53]},
        {"x": [1, 90, 70, 5], "size": [33, 170], "data_format": "NHWC", "dtype": "float64"},
        {"x": [1, 1, 3, 9000], "size": [2, 7001], "dtype": "uint8"},
    ],
)
def test_no_tile_is_left_out(build, mode, draft):
    case, rng = prepare(mode=mode, grad=True, **draft), random.Random(1)
    for quick, slow in map(both, filter(None, [case.forward, case.gradient])):
        out = quick.quickest()
        assert tiles.worst(quick, out) == pytest.approx(slow.excess(out).max(), abs=1e-2)
        assert tiles.worst(quick, out) <= 1
        for place in (0, out.size - 1, *rng.sample(range(out.size), 5)):
            spoilt = out.copy()
            spoilt.flat[place] = (int(out.flat[place]) + 100) % 256
            assert tiles.worst(quick, spoilt) > 1


def survey(difference):
    return difference and (difference.index, difference.region, difference.message.split("(")[-1])


def test_an_output_is_judged_the_same_in_parts_as_whole(monkeypatch):
    rng, ops = random.Random(2), ("interpolate", "interpolate", "max_unpool2d", "reshape")
    split = 0
    for question in questions(120, ops):
        whole = both(question)[1]
        if not 1 < whole.value.size <= 3000 or whole.value.dtype.kind in "bc":
            continue
        out = nudged(whole, rng)
        expected = compare({"out": whole}, {"out": out})
        with monkeypatch.context() as patch:
            patch.setattr(tiles, "TILE", max(out.size // rng.randint(2, 9), 1))
            parted = both(question)[1]
            split += len(list(tiles.parts(parted))) > 1
            found = compare({"out": parted}, {"out": out})
        if isinstance(tiles.whole(whole), Shared):  # a tile has only the totals that lie within it
            assert found[1] <= expected[1] + 1e-2
            continue
        assert found[1] == pytest.approx(expected[1], abs=1e-2)
        assert survey(found[0]) == survey(expected[0])
    assert split > 60


def test_the_backend_is_judged_by_numpy_alone(project):
    select = ["shipped:interpolate", "--tag", "smoke", "-n", "1"]
    done = project.run(*select, "-b", "reference-cython", exits=0)
    assert set(done.verdicts.values()) == {"pass", "open"}
    assert project.lines()[0]["backends"][0]["build"] == compiled.chosen()
    case = prepare(x=[1, 1, 2, 2], size=[3, 3], mode="bilinear")
    judges = [
        case.posed(case.forward, backend)[1].answers["out"].scan is not None
        for backend in find_backends(["reference", "reference-cython"])
    ]
    assert judges == [True, False]


def test_an_unknown_build_is_refused(project):
    env = {**os.environ, compiled.VARIABLE: "avx9"}
    command = ["-m", "conformance", "run", "shipped:reshape", "-b", "reference", "--tag", "smoke"]
    assert "this installation has numpy" in project.python(*command, env=env, exits=2).stderr


@pytest.mark.parametrize("dtype", ["uint8", "int32", "int64"])
def test_a_bound_of_minus_zero_allows_nothing_more(build, dtype):
    case = prepare(x={"shape": [1, 1, 3], "fill": "zeros"}, size=[7], mode="linear", dtype=dtype)
    for allowed in (*both(case.forward), Interval(np.zeros((1, 1, 7)), -0.0, np.dtype(dtype))):
        assert tiles.worst(allowed, np.ones((1, 1, 7), dtype)) > 1
