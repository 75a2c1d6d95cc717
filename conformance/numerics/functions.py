"""Elementary functions and choices: each with its budget in ULPs, and its gradient."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.numerics.array import Bounded, Operand, Undefined, apply, either, like
from conformance.numerics.elementwise import Function, own_radius
from conformance.numerics.enclosure import Enclosure, hull, unknown
from conformance.numerics.rearranging import overflows

# A kernel's budgets. They are OpenCL's for float32, and WGSL adds 2|x| to that of exp.
ULPS = {
    "sqrt": 3,
    "rsqrt": 2,
    "exp": 3,
    "expm1": 3,
    "log": 3,
    "log1p": 2,
    "power": 16,
    "sin": 4,
    "cos": 4,
    "tanh": 5,
    "erf": 16,
    "erfc": 16,
}
# The reference's own erf has only the precision of float64, and rounds its argument to that.
_ERF = Function(np.vectorize(math.erf, [np.float64]), lambda x: ULPS["erf"] + 2 * (x.itemsize > 8))
# In erfc's tail, that rounding is magnified x² times.
_ERFC = Function(
    np.vectorize(math.erfc, [np.float64]),
    lambda x: ULPS["erfc"] + (5 + np.minimum(x * x, 2**10)) * (x.itemsize > 8),
    may_flush=True,
)
_CHOOSE = Function(lambda c, a, b: np.where(c > 0.5, a, b), kinds="fciub")
_MAXIMUM = Function(np.maximum, kinds="fiub")
_MINIMUM = Function(np.minimum, kinds="fiub")
# Given a single exponent of 0.5, np.power takes a square root, which is NaN at -inf.
_POWER = Function(np.float_power, ULPS["power"], pole=0, may_flush=True)


def _unary(function: Function, slope: Callable[..., Bounded]) -> Callable[[Bounded], Bounded]:
    """`slope` takes the operand and the result."""
    return lambda x: apply(function, [x], lambda g, y: g * slope(x, y))


def _bell(function: Function, height: float) -> Callable[[Bounded], Bounded]:
    """Its slope is `height * exp(-x²)`. A kernel may multiply the gradient by the height first."""
    return lambda x: apply(
        function, [x], lambda g, y: g * (height * exp(-(x * x))) + overflows(g, height)
    )


exp = _unary(
    Function(np.exp, lambda x: ULPS["exp"] + 2 * np.minimum(np.abs(x), 2**10), may_flush=True),
    lambda x, y: y,
)
expm1 = _unary(Function(np.expm1, ULPS["expm1"]), lambda x, y: either(exp(x), y + 1))
log = _unary(Function(np.log, ULPS["log"], pole=0), lambda x, y: 1 / x)
log1p = _unary(Function(np.log1p, ULPS["log1p"]), lambda x, y: 1 / (1 + x))
sqrt = _unary(Function(np.sqrt, ULPS["sqrt"]), lambda x, y: 0.5 / y)
rsqrt = _unary(
    Function(lambda x: 1 / np.sqrt(x), ULPS["rsqrt"], pole=0), lambda x, y: -0.5 * y * y * y
)
tanh = _unary(Function(np.tanh, ULPS["tanh"]), lambda x, y: 1 - y * y)
erf = _bell(_ERF, 2 / math.sqrt(math.pi))
erfc = _bell(_ERFC, -2 / math.sqrt(math.pi))
sin = _unary(Function(np.sin, ULPS["sin"], own_radius), lambda x, y: cos(x))
cos: Callable[[Bounded], Bounded] = _unary(
    Function(np.cos, ULPS["cos"], own_radius), lambda x, y: -sin(x)
)


def _power(x: Enclosure, n: Enclosure) -> Enclosure:
    """A negative number has a power only at the integers that lie between the exponent's ends."""
    if n.is_sharp:
        return _POWER(x, n)
    whole = np.rint(n.middle)
    near = np.abs(whole - n.wide) <= n.radius
    rounded = Enclosure(
        n.arithmetic, np.where(near, whole, n.wide), np.where(near, 0, n.radius), n.kinds
    )
    several = (n.radius >= 0.5) & ~(x.wide > x.radius)
    return unknown(hull(_POWER(x, n), _POWER(x, rounded)), several)


def power(x: Bounded, exponent: Operand) -> Bounded:
    if x.dtype.kind not in "fV":
        raise Undefined(f"a power is not defined for {x.dtype}")
    n = like(x, exponent)
    less = exponent - 1  # of a plain number, this stays an exact integer

    # Both slopes are 0 where their formulas would give 0 times infinity.
    def of_base(g: Bounded, y: Bounded) -> Bounded:
        lower = power(x, less)
        return where(abs(n) <= 0, 0, g * n * lower + overflows(g, n, lower))

    def of_exponent(g: Bounded, y: Bounded) -> Bounded:
        flat = (abs(x) <= 0) * (n >= 0)
        logarithm = log(where(flat, 1, x))
        found = g * y * logarithm + overflows(g, y, logarithm)
        return either(found, where(flat, 0, found))  # they differ where `g` is not finite

    return apply(_power, [x, n], of_base, of_exponent)


def _choose(condition: Enclosure, a: Enclosure, b: Enclosure) -> Enclosure:
    if condition.is_sharp and a.error is None and b.error is None:
        return Enclosure(a.arithmetic, np.where(condition.value != 0, a.value, b.value))
    return _CHOOSE(condition, a, b)


def where(condition: Bounded, a: Operand, b: Operand) -> Bounded:
    """`condition` is bool, or a comparison."""
    model = next(each for each in (a, b, condition) if isinstance(each, Bounded))
    chosen = condition.astype(model.dtype)
    return apply(
        _choose,
        [chosen, a, b],
        lambda g, y: like(g, 0),
        lambda g, y: where(chosen, g, 0),
        lambda g, y: where(chosen, 0, g),
    )


def exactly(function: Callable[..., Array], dtype: Any, *given: Operand) -> Bounded:
    """An elementwise function of copies that rounds nothing, such as a test. It has no gradient."""
    made = apply(hull, given)
    how = replace(made.arithmetic, dtype=np.dtype(dtype))

    def compute(*operands: Enclosure) -> Enclosure:
        if not all(each.is_sharp for each in operands):
            raise TypeError("`exactly` takes only operands that no rounding has touched")
        return Enclosure(how, np.asarray(function(*(a.value for a in operands)), how.dtype))

    return replace(made, arithmetic=how, compute=compute)


def _share(g: Bounded, wins: Bounded, loses: Bounded) -> Bounded:
    """At a tie or a NaN, the gradient may go to either operand or be shared."""
    return either(where(wins, g, where(loses, 0, g * 0.5)), where(wins, g, 0))


def maximum(a: Bounded, b: Operand) -> Bounded:
    rules = (lambda g, y: _share(g, a > b, a < b)), (lambda g, y: _share(g, a < b, a > b))
    return apply(_MAXIMUM, [a, b], *rules)


def minimum(a: Bounded, b: Operand) -> Bounded:
    rules = (lambda g, y: _share(g, a < b, a > b)), (lambda g, y: _share(g, a > b, a < b))
    return apply(_MINIMUM, [a, b], *rules)
