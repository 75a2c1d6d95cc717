"""The statistic of `diff --time`, on seeded ratios."""

import math
import random

import pytest

from conformance.judge.slowdown import MOST_ROUNDS, estimate, interval


def settled(true, seed, calls=1, spread=0.06, outliers=0.1):
    """Rounds until no more are wanted. In an outlier, either side takes up to 5 times as long."""
    draw, ratios = random.Random(seed), []
    while True:
        jolt = draw.uniform(-1.6, 1.6) * (draw.random() < outliers)
        ratios.append(true * math.exp(draw.gauss(0, spread) + jolt))
        if (found := estimate(ratios, 1.2, calls)).settled:
            return found.verdict, len(ratios)


@pytest.mark.parametrize("calls", [1, 250])
def test_a_kernel_half_as_slow_again_is_flagged(calls):
    assert sum(settled(1.5, seed, calls)[0] == "slower" for seed in range(200)) >= 196


def test_an_unchanged_kernel_is_never_flagged_and_soon_done():
    verdicts, rounds = zip(*(settled(1.0, seed) for seed in range(500)), strict=True)
    assert "slower" not in verdicts
    assert verdicts.count("no slower") >= 490
    assert sum(rounds) < 8 * len(rounds)


@pytest.mark.parametrize("spread", [0.01, 1.0])
def test_a_kernel_at_the_limit_is_flagged_once_in_a_hundred_whatever_the_noise(spread):
    found = [settled(1.2, seed, spread=spread) for seed in range(2000)]
    assert sum(verdict == "slower" for verdict, _ in found) <= 20
    assert max(rounds for _, rounds in found) <= MOST_ROUNDS


@pytest.mark.parametrize(("calls", "rounds"), [(1, 8), (10, 12), (250, 18)])
def test_more_calls_need_more_evidence(calls, rounds):
    assert settled(3.0, 0, calls, outliers=0) == ("slower", rounds)


def test_the_other_verdicts():
    assert settled(0.5, 0, outliers=0) == ("faster", 6)
    assert estimate([1.0, 1.4] * 10, 1.2, 1).verdict == "unclear"
    assert not estimate([0.5] * 5, 1.2, 1).settled


@pytest.mark.parametrize(("count", "dropped"), [(6, 0), (8, 0), (9, 1), (12, 2), (20, 5), (60, 21)])
def test_the_interval_is_that_of_the_sign_test(count, dropped):
    assert interval(range(count)[::-1]) == (dropped, count - 1 - dropped)
