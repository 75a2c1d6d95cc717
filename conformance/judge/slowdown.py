"""Whether B is slower than A, from the ratio of their times in each of some independent rounds.

Only the order of the ratios is used, so nothing is assumed of the noise and no outlier has weight.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.values import FASTER, NO_SLOWER, SLOWER, UNCLEAR

FALSE_ALARM = 0.01  # the chance of any in a run, if every call is just at the limit
COVERAGE = 0.95  # of an interval
LEAST_ROUNDS = 6  # with fewer, not even the range of the ratios has that coverage
MOST_ROUNDS = 60
PATIENT_ROUNDS = 12  # that an unclear call always gets, so that its interval can drop two outliers
# Wald's sequential test of signs: 9 rounds in 10 are above the limit, against at most 1 in 2.
# Its chance of a false alarm holds however often it is asked.
_ABOVE, _BELOW = math.log(0.9 / 0.5), math.log(0.1 / 0.5)
_HOPELESS = math.log(0.001)


@dataclass(frozen=True)
class Estimate:
    ratio: float  # the median
    low: float
    high: float
    verdict: str
    settled: bool  # whether more rounds are of no use


def estimate(ratios: Sequence[float], limit: float, calls: int) -> Estimate:
    """`calls` is how many are tested in the run, which share the chance of a false alarm."""
    count, above = len(ratios), sum(each > limit for each in ratios)
    evidence = above * _ABOVE + (count - above) * _BELOW
    needed = math.log(calls / FALSE_ALARM)
    low, high = interval(ratios)
    if evidence >= needed:
        verdict = SLOWER
    elif high <= limit:
        verdict = FASTER if high < 1 / limit else NO_SLOWER
    else:
        verdict = UNCLEAR
    in_reach = evidence + (MOST_ROUNDS - count) * _ABOVE >= needed
    hopeless = not in_reach or (count >= PATIENT_ROUNDS and evidence <= _HOPELESS)
    return Estimate(statistics.median(ratios), low, high, verdict, verdict != UNCLEAR or hopeless)


def interval(ratios: Sequence[float]) -> tuple[float, float]:
    """For their median: the range, less as many at each end as the coverage allows."""
    count, ordered = len(ratios), sorted(ratios)
    if count < LEAST_ROUNDS:
        return 0.0, math.inf
    dropped, ways = 0, 1 + count
    while 2 * ways / 2**count <= 1 - COVERAGE:
        dropped += 1
        ways += math.comb(count, dropped + 1)
    return ordered[dropped], ordered[-1 - dropped]
