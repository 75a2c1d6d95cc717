"""What another form of a formula adds: its own roundings, and its own overflows."""

import math
from collections.abc import Callable

import numpy as np

from conformance.numerics.array import Bounded, Operand, apply
from conformance.numerics.enclosure import ZERO, Enclosure
from conformance.numerics.rounding import ANYTHING, FINITE, classify


def _exact(a: Enclosure) -> Enclosure:
    kinds = None if np.isfinite(a.wide).all() else classify(a.wide)
    return Enclosure(a.arithmetic, a.wide, ZERO, kinds)


def only_error(a: Enclosure) -> Enclosure:
    kinds = None if a.special is None else a.special | FINITE
    return Enclosure(a.arithmetic, np.zeros_like(a.wide), a.radius, kinds)


def roundings(formula: Callable[..., Bounded], *operands: Bounded) -> Bounded:
    """0, within what the formula rounds off when its operands are exact. So are its gradients.

    It is added to a stable form of the same function, to allow a form that cancels. `either`
    would count an operand's error once for each use, though a kernel's cancels with the terms.
    """
    exact = (apply(_exact, [each], lambda g, y: apply(only_error, [g])) for each in operands)
    return apply(only_error, [formula(*exact)], lambda g, y: g)


def _overflows(*factors: Enclosure) -> Enclosure:
    how = factors[0].arithmetic
    reach = np.asarray(math.prod(np.maximum(each.magnitude, 1) for each in factors))
    passes = reach > how.working.max
    kinds = np.where(passes, ANYTHING, FINITE) if passes.any() else None
    return Enclosure(how, np.zeros(reach.shape, how.wide), ZERO, kinds)


def overflows(*factors: Operand) -> Bounded:
    """0, which may also be NaN or infinite where a product of some of the factors overflows.

    It is added to a result whose factors a kernel may take in any order. It has no gradient.
    """
    return apply(_overflows, factors)
