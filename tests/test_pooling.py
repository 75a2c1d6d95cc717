"""Properties of the pooling reference, on seeded random calls, and what it leaves to a kernel."""

import math
import random

import numpy as np
import pytest
from kernels import harness
from kernels.honest_pooling import HONEST, OPS
from support import OPERATORS, trial

from conformance.ops.operator import Call
from conformance.values import Tolerance

NAN, INF = math.nan, math.inf


def generated(op, count, **fixed):
    rng = random.Random(op)
    return [trial(op, **OPERATORS[op].generate(rng) | fixed) for _ in range(count)]


def plain_data(op, count, **fixed):
    """Valid calls on unit-range float64 data."""
    for each in generated(op, count, **fixed):
        if each.expected.answers and each.call.data.size:
            x = np.random.default_rng(0).uniform(-1, 1, each.call.data.shape)
            yield Call({"x": x}, each.call.params)


def first(answer):
    return (answer["out"] if isinstance(answer, dict) else answer).value


def allows(allowed, values):
    actual = np.array(values, allowed.value.dtype).reshape(allowed.value.shape)
    return bool((allowed.excess(actual) <= 1).all())


@pytest.mark.parametrize("op", OPS)
def test_kernels_written_apart_agree_on_random_calls(op):
    benches = [harness.LocalBench(name, kernel) for name, kernel in HONEST.items()]
    for turn, each in enumerate(generated(op, 18)):
        assert benches[turn % len(benches)].failures(each) == [], each.case


@pytest.mark.parametrize("op", OPS)
def test_the_gradient_is_the_adjoint(op):
    """A maximum is linear near x, and goes through the origin."""
    for call in plain_data(op, 10):
        out = first(OPERATORS[op].forward(call))
        defined = np.isfinite(out)
        dout = np.random.default_rng(1).uniform(-1, 1, out.shape) * defined
        dx = OPERATORS[op].gradient(call, dout).value
        assert (dx * call.data).sum() == pytest.approx((dout * np.where(defined, out, 0)).sum())


@pytest.mark.parametrize("dims", [1, 2, 3])
def test_an_adaptive_mean_is_an_area_resize(dims):
    op = f"adaptive_avg_pool{dims}d"
    for each in generated(op, 10, dtype="float64", grad=False, dout=None):
        if each.expected.answers and not each.features["channels_last"]:
            out = each.expected.answers["out"]
            x = {"shape": list(each.call.data.shape), "fill": each.features["fill"]}
            area = trial(
                "interpolate", x=x, dtype="float64", mode="area", size=[*out.value.shape[2:]]
            )
            assert allows(area.expected.answers["out"], out.value)


def test_a_tied_index_is_any_of_the_largest_and_no_other():
    x = {"values": [[[7, 3, 7, 7]]]}
    mask = trial("max_pool1d", x=x, kernel_size=3, return_mask=True).expected.answers["mask"]
    for allowed in (mask, mask.within(Tolerance(atol=5))):
        assert [allows(allowed, i) for i in range(-1, 4)] == [False, True, False, True, False]


@pytest.mark.parametrize(
    ("dx", "right"),
    [
        ([2, 4, 0, 0], True),
        ([0, 6, 0, 0], True),
        ([1, 3, 2, 0], True),  # shared evenly
        ([2, 6, 4, 0], False),  # each gets all
        ([0, 0, 0, 0], False),
        ([4, 0, 2, 0], False),  # the right total, through the wrong windows
        ([2, 3, 0, 1], False),
    ],
)
def test_a_tied_gradient_is_given_once(dx, right):
    x, dout = {"values": [[[5, 5, 5, 1]]]}, {"values": [2, 4, 0]}
    question = trial("max_pool1d", x=x, kernel_size=2, stride=1, grad=True, dout=dout).gradient
    allowed = question.allowed()["x"]
    assert allows(allowed, dx) == allows(allowed.within(Tolerance(atol=1e-3)), dx) == right


def test_a_maximum_passes_nan_on_or_over_and_nothing_else():
    x = {"values": [[[5, NAN, 1, NAN, NAN, NAN]]]}
    out = trial("max_pool1d", x=x, kernel_size=3).expected.answers["out"]
    assert allows(out, [NAN, NAN]) and allows(out, [5, -NAN])
    assert not any(allows(out, each) for each in ([1, NAN], [INF, NAN], [5, -INF]))


@pytest.mark.parametrize(("op", "rest"), [("max_pool1d", [1, 3]), ("avg_pool1d", [1, 2.5])])
def test_a_window_without_input_frees_only_its_own_element(op, rest):
    x = {"values": [[[1, 2, 3]]]}
    out = trial(op, x=x, kernel_size=2, padding=1, ceil_mode=True).expected.answers["out"]
    for allowed in (out, out.within(Tolerance(atol=1e-3))):
        assert all(allows(allowed, [*rest, last]) for last in (0, NAN, -INF, 1e30))
        assert not allows(allowed, [1, 2, 0])


def test_the_radius_of_a_mean_is_the_documented_one():
    out = trial("avg_pool1d", x={"values": [[[1, -3]]]}, kernel_size=2).expected.answers["out"]
    assert out.radius.item() == pytest.approx(8 * 2.0**-24, rel=1e-6)


def test_a_trace_names_the_window():
    x = {"shape": [1, 4, 4, 2], "fill": "arange"}
    each = trial("avg_pool2d", x=x, kernel_size=3, stride=2, padding=1, data_format="NHWC")
    assert each.op.trace(each.call, (0, 0, 0, 1), False) == [
        "the sum of x[0, 0:2, 0:2, 1] over 4: 1.0, 3.0, 9.0, 11.0"
    ]
    assert "dout[0, 0:2, 1:2, 0]" in each.op.trace(each.call, (0, 1, 2, 0), True)[0]
