"""Bugs in reductions, running sums and sorting."""

import numpy as np

from kernels.mutants.registry import departure, mutant, unchecked
from kernels.plain_reductions import Reductions as Plain

INF = float("inf")
TIED = {"x": {"shape": [3, 37], "fill": "integers"}}
ROWS = {"x": [3, 8], "axis": 1}


def of(op, *values, **rest):
    return {"op": op, "x": {"values": list(values)}, **rest}


def ties_reversed(k, c, rows, descending):
    return rows.shape[1] - 1 - Plain.ranked(k, c, rows[:, ::-1], descending)


@departure(Plain, "shaped", {"op": "mean", "x": [5]}, {"op": "argmax", "x": [5]}, near="mean/axes")
def scalar_as_vector(k, c, column):
    return np.atleast_1d(Plain.shaped(k, c, column))


@departure(Plain, "average", of("mean", 16777219, 16777223, dtype="int32"), near="mean/past")
def mean_through_float(k, rows):
    if rows.dtype.kind == "i":
        return rows.astype(np.float32).mean(1).astype(rows.dtype)
    return Plain.average(k, rows)


@departure(Plain, "product", of("prod", 65537, 65537, dtype="int32"), near="prod/integers")
def product_through_float(k, rows):
    if rows.dtype != np.int32:
        return Plain.product(k, rows)
    return rows.prod(1, np.float64).clip(-(2**31), 2**31 - 1).astype(rows.dtype)


@departure(Plain, "others", of("prod", 2, 0, 3, grad=True), near="prod/zeros")
def gradient_divides_by_zero(k, rows):
    return (k.product(rows) / rows).conj()


@departure(
    Plain, "others", {"op": "prod", **ROWS, "dtype": "complex64", "grad": True}, near="prod/complex"
)
def gradient_not_conjugated(k, rows):
    return Plain.others(k, rows).conj()


@departure(Plain, "shift", of("logsumexp", -INF, -INF), near="logsumexp/all-masked")
def infinity_subtracted(k, rows):
    return rows.max(1, keepdims=True, initial=-INF)


@departure(Plain, "shift", of("logsumexp", 100, 1, 99), near="logsumexp/large")
def logits_not_shifted(k, rows):
    return np.zeros_like(rows[:, :1])


@departure(Plain, "squares", of("var", 200.1, 200.7, 199.2, 200.4), near="var/offset")
def variance_from_squares(k, rows):
    return k.total(rows * rows) - k.average(rows) ** 2 * rows.shape[1]


@departure(Plain, "divisor", {"op": "var", **ROWS, "grad": True}, near="var/")
def correction_ignored(k, c, count):
    return count


SCALAR = {"op": "var", "x": {"shape": [], "values": [INF]}, "unbiased": False}


@departure(Plain, "op_var", SCALAR, near="var/scalar")
def scalar_variance_zero(k, c):
    return Plain.op_var(k, c) if c.x.ndim else np.zeros_like(c.x)


@departure(Plain, "vector_slope", of("norm", 3e-13, -4e-13, grad=True), near="norm/tiny")
def gradient_adds_epsilon(k, rows, p):
    if p != 2:
        return Plain.vector_slope(k, rows, p)
    return rows / (k.vector_norm(rows, p) + 1e-12)


@departure(
    Plain, "vector_norm", {"op": "norm", **ROWS, "p": 2.1, "dtype": "float64"}, near="norm/order-"
)
def order_in_float32(k, rows, p):
    if p in (0, INF, -INF):
        return Plain.vector_norm(k, rows, p)
    return k.total(abs(rows) ** float(np.float32(p))) ** float(1 / np.float32(p))


@departure(Plain, "op_norm", {"op": "norm", "x": [3, 4], "axis": [0, 1]}, near="norm/default")
def default_norm_spectral(k, c):
    if c.p is None and np.size(c.axis) == 2:
        return np.linalg.norm(c.x, 2, tuple(c.axis), c.keepdim)
    return Plain.op_norm(k, c)


@departure(Plain, "vector_norm", of("norm", 5, np.nan, 1, p=INF), near="nan-after-the-extreme")
def nan_forgets_the_extreme(k, rows, p):
    if p not in (INF, -INF) or not rows.size:
        return Plain.vector_norm(k, rows, p)
    best = abs(rows[:, :1])
    for size in abs(rows).T[1:, :, None]:
        best = np.where(best > size if p > 0 else best < size, best, size)
    return best


@departure(Plain, "first", of("argmax", -INF, -3.4028235e38), near="argmax/infinite")
def starts_from_finite(k, c, descending):
    if c.x.dtype.kind == "f":
        c.x = c.x.clip(np.finfo(c.x.dtype).min, np.finfo(c.x.dtype).max)
    return Plain.first(k, c, descending)


@departure(
    Plain,
    "ranked",
    {"op": "argsort", **TIED, "stable": True},
    {"op": "sort", **TIED, "stable": True, "grad": True},
    near="argsort/ties",
)
def stable_ignored(k, c, rows, descending):
    return ties_reversed(k, c, rows, descending)


@departure(Plain, "best", {"op": "topk", **ROWS, "k": 5}, near="topk/")
def sorted_ignored(k, c, rows, count):
    return np.sort(Plain.best(k, c, rows, count), 1)


@departure(Plain, "op_topk_grad", {"op": "topk", **TIED, "k": 9, "grad": True}, near="topk/ties")
def choices_disagree(k, c):
    rows, index = k.top(c)
    return k.back_through(c, rows, ties_reversed(k, c, rows, c.largest)[:, : index.shape[1]])


@mutant(Plain, "total", near="mean/tails")
def reduction_drops_its_tail(k, rows):
    """Only whole vectors of 16 are added, in a row that has one."""
    return Plain.total(k, rows[:, : rows.shape[1] // 16 * 16 or None])


@mutant(Plain, "op_mean_grad", near="mean/axes")
def mean_gradient_over_one_axis(k, c):
    """The gradient is divided by the length of the last reduced axis only."""
    return Plain.op_mean_grad(k, c) * int(np.prod([c.x.shape[axis] for axis in c.axes[:-1]]))


@mutant(Plain, "others", near="prod/zeros")
def zero_factor_gets_no_gradient(k, rows):
    """The division by a factor is guarded, and a zero then gets nothing."""
    return np.where(rows == 0, 0, Plain.others(k, rows))


@mutant(Plain, "largest", near="max/infinite")
def max_starts_from_finite(k, rows):
    """The search starts from the lowest finite number."""
    best = Plain.largest(k, rows)
    return np.maximum(best, np.finfo(rows.dtype).min) if rows.dtype.kind == "f" else best


@mutant(Plain, "least", near="min/integer-limits")
def min_by_negation(k, rows):
    """The minimum is minus the maximum of the negation, which the least integer lacks."""
    return -k.largest(-rows)


@mutant(Plain, "to_winners", near="max/ties")
def tied_extremes_get_nothing(k, rows, best, dout):
    """Only an element that beats all the others gets a gradient."""
    return Plain.to_winners(k, rows, best, dout) * ((rows == best).sum(1, keepdims=True) == 1)


@mutant(Plain, "truth", near="any/barely")
def truth_by_truncation(k, rows):
    """A number is cast to an integer before it is tested."""
    return np.trunc(rows) != 0 if rows.dtype.kind == "f" else rows != 0


@mutant(Plain, "op_all", near="all/empty")
def all_of_nothing_is_false(k, c):
    """An empty input leaves the zeroed output as it is."""
    return Plain.op_all(k, c) & bool(c.x.size)


@mutant(Plain, "scan", near="cumsum/long")
def scan_forgets_its_carry(k, rows):
    """Each block of 1,024 starts from zero."""
    blocks = np.split(rows, range(1024, rows.shape[1], 1024), 1)
    return np.concatenate([Plain.scan(k, block) for block in blocks], 1)


@mutant(Plain, "scan_back", near="cumsum/large-last")
def scan_gradient_by_difference(k, rows):
    """The gradient is the total less the running sum, which cancels."""
    return k.total(rows) - k.scan(rows) + rows


@mutant(Plain, "shift", near="logsumexp/large")
def one_shift_for_all_rows(k, rows):
    """The largest logit of the whole input is subtracted."""
    return Plain.shift(k, rows.reshape(1, rows.size))


@mutant(Plain, "vector_slope", near="norm/zeros")
def zero_vector_gets_nan(k, rows, p):
    """The gradient divides by a norm of 0."""
    return np.where(k.vector_norm(rows, p) == 0, np.nan, Plain.vector_slope(k, rows, p))


@mutant(Plain, "ranked", near="argmax/past-float64")
def keys_compared_as_doubles(k, c, rows, descending):
    """Integers are converted before they are compared."""
    return Plain.ranked(k, c, rows.astype(np.float64), descending)


@mutant(Plain, "ranked", near="argsort/ties")
def descending_by_reversal(k, c, rows, descending):
    """A descending sort is the ascending one reversed, which is not stable."""
    return Plain.ranked(k, c, rows, False)[:, :: -1 if descending else 1]


@mutant(Plain, "best", near="topk/all-masked")
def topk_repeats_an_index(k, c, rows, count):
    """Each index is found by looking its value up, so ties all get the first."""
    values = k.picked(rows, Plain.best(k, c, rows, count))
    return (values[:, :, None] == rows[:, None]).argmax(2)


@mutant(Plain, "op_topk", near="topk/unsorted")
def topk_sorts_only_its_values(k, c):
    """Without `sorted`, the indices come in another order than the values."""
    values, index = Plain.op_topk(k, c)
    return [values, index if c.sorted else np.sort(index, c.axis)]


@mutant(Plain, "op_sort_grad", near="sort/axes")
def sort_gradient_gathers(k, c):
    """The gradient applies the permutation, and not its inverse."""
    rows = k.rows(c)
    return k.back_through(c, rows, np.argsort(k.ranked(c, rows, c.descending), 1))


unchecked(Plain, "k-range", "topk-k-unchecked", "Any k is taken.", near="topk/no-such-count")
