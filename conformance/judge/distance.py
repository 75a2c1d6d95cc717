"""How far apart two backends' outputs are."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance.arrays import Array, finfo, is_float
from conformance.judge.compare import Arrays
from conformance.judge.question import Answers
from conformance.numerics.rounding import classify, wider
from conformance.ops.allowed import Allowed, AnyOf, Interval, Open, show
from conformance.ops.tiles import form, whole

# Of the largest element. An interval that is wider holds a choice, such as among ties.
ROUNDING = 1 / 16
# One result is far nearer if the other errs this many times more, and by this share of the largest.
FAR, VISIBLE = 32, 1 / 256


def apart(a: Arrays, b: Arrays, answers: Sequence[Answers]) -> dict[str, Any]:
    """Nothing for the same bits. `close`: rounding alone can put two honest results so far apart.

    `answers` holds what is allowed to each backend, since precision and tolerance may differ.
    """
    found = {
        name: _apart(a[name], b[name], [each[name] for each in answers]) for name in a if name in b
    }
    name = min(filter(found.get, found), key=lambda name: found[name]["close"], default=None)
    if name is None:
        return {}
    return {**found[name], "message": f"{name} " * (len(found) > 1) + found[name]["message"]}


def _apart(a: Array, b: Array, allowed: Sequence[Allowed]) -> dict[str, Any]:
    if a.shape != b.shape:
        return {"close": False, "message": f"shape {list(a.shape)} against {list(b.shape)}"}
    if a.dtype != b.dtype:
        return {"close": False, "message": f"{a.dtype} against {b.dtype}"}
    if a.tobytes() == b.tobytes():
        return {}
    steps = ulps(a, b)
    close = np.asarray(steps == 0)
    if is_float(a.dtype) and a.shape == form(allowed[0])[0]:
        with np.errstate(all="ignore"):
            x, y = a.astype(wider(a.dtype)), b.astype(wider(a.dtype))
            gap = np.where(np.isfinite(x), np.abs(x - y), 0)
            limit = ROUNDING * np.abs(x[np.isfinite(x)]).max(initial=0) + finfo(a.dtype).tiny
            near = gap <= np.minimum(_width(allowed), limit)
            close = np.asarray(close | ((classify(x) == classify(y)) & near))
        steps = np.where(np.isnan(x) | np.isnan(y), np.minimum(steps, 1), steps)
    shown = steps if close.all() else np.where(close, 0, steps)
    index = tuple(map(int, np.unravel_index(shown.argmax(), a.shape)))
    finite = np.isfinite(a) & np.isfinite(b)
    most = int(np.where(finite, steps, 0).max())
    said = [f"{np.count_nonzero(steps)} of {a.size} differ"]
    if others := np.count_nonzero((steps > 0) & ~finite):
        said.append(f"{others} with a NaN or an infinity")
    if most:
        rounding = f"by up to {most} ULP{'s' * (most != 1)}"
        by = rounding if close[finite].all() else _gap(a[finite], b[finite])
        said.append("the others " * bool(others) + by)
    message = f"{list(index)}  {show(a[index])} against {show(b[index])}   ({', '.join(said)})"
    found = {"close": bool(close.all()), "ulps": most, "message": message}
    if (side := _far_nearer(a, b, allowed)) is not None:
        found |= {"close": False, "nearer": side}
    return found


@np.errstate(all="ignore")
def _gap(a: Array, b: Array) -> str:
    """Beyond rounding, a count of ULPs would tell the reader nothing."""
    wide = np.clongdouble if a.dtype.kind == "c" else wider(a.dtype)
    gap = float(np.abs(a.astype(wide) - b.astype(wide)).max())
    return f"by up to {gap:.3g}" if gap else "in the sign of a zero"


@np.errstate(all="ignore")
def _far_nearer(a: Array, b: Array, allowed: Sequence[Allowed]) -> int | None:
    """Which of the two, if an honest sum has lost digits that the other has kept."""
    if not (is_float(a.dtype) and a.shape == form(allowed[0])[0]):
        return None
    interval, other = whole(allowed[0]), whole(allowed[-1])
    if type(interval) is not Interval or interval.above is not None:
        return None
    if isinstance(other, Interval) and not np.array_equal(interval.exact, other.exact, True):
        return None  # each follows a choice of its own, so they have no one exact result
    finite = np.isfinite(interval.exact) & np.isfinite(a) & np.isfinite(b)
    exact = interval.exact[finite]
    errors = [np.abs(each[finite].astype(exact.dtype) - exact).max(initial=0) for each in (a, b)]
    rounding = FAR * float(finfo(a.dtype).eps)
    visible = max(VISIBLE, rounding) * np.abs(exact).max(initial=0) + float(finfo(a.dtype).tiny)
    return int(np.argmin(errors)) if max(errors) > max(visible, FAR * min(errors)) else None


def _width(options: Sequence[Allowed]) -> Any:
    """Of the widest interval; below zero where only these bits will do."""
    width: Any = -1.0
    for each in map(whole, options):
        if isinstance(each, AnyOf):
            width = np.fmax(width, _width(each.options))
        elif isinstance(each, Interval) and not isinstance(each, Open):
            width = np.fmax(
                width, each.radius + (each.radius if each.above is None else each.above)
            )
    return width


def ulps(a: Array, b: Array) -> Array:
    """How many values of their type lie from one element to the other. -0.0 is next to 0.0."""
    if a.dtype.kind == "c":
        return np.asarray(np.maximum(ulps(a.real, b.real), ulps(a.imag, b.imag)))
    x, y = _rank(a), _rank(b)
    return np.asarray(np.maximum(x, y) - np.minimum(x, y))


def _rank(array: Array) -> Array:
    """Unsigned integers in the order of the elements' values."""
    bits = np.asarray(array).view(f"u{array.itemsize}")
    sign = bits.dtype.type(1 << (8 * array.itemsize - 1))
    if is_float(array.dtype):
        return np.where(bits & sign, ~bits, bits | sign)
    return np.asarray(bits ^ sign) if array.dtype.kind == "i" else bits
