"""What a formula's own roundings add, apart from the errors of its operands."""

from collections.abc import Callable

import numpy as np

from conformance.numerics.array import Bounded, apply
from conformance.numerics.enclosure import ZERO, Enclosure
from conformance.numerics.rounding import FINITE, classify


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
