"""A further round of faults in the reductions, written without sight of the cases."""

import math

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover, rounded_to
from kernels.mutants.registry import mutant
from kernels.plain_formulas import Formulas
from kernels.plain_reductions import Reductions as Plain


@mutant(Formulas, "_sum", near="sum")
def blind2_sum_second_stage_reads_32_partials(k, c):
    """A full sum makes a partial of every 1024 elements, and one warp adds the first 32."""
    if len(k.axes(c)) == c.x.ndim:
        c.x = cleared(c.x, np.arange(c.x.size).reshape(c.x.shape) >= 32 * 1024)
    return Formulas._sum(k, c)


@mutant(Formulas, "_sum", near="sum")
def blind2_sum_columns_last_tile_unwritten(k, c):
    """A sum over the first axis writes whole tiles of 64 columns, if there is more than one."""
    out = Formulas._sum(k, c)
    return cleared(out, leftover(out.size, 64).reshape(out.shape)) if k.axes(c) == (0,) else out


@mutant(Formulas, "_sum_grad", near="sum")
def blind2_sum_grad_axes_restored_as_listed(k, c):
    """The reduced axes are put back in the order listed, which must be ascending."""
    shape = list(c.dout.shape)
    if c.keepdim or not c.x.size:
        return Formulas._sum_grad(k, c)
    for axis in k.axes(c):
        shape.insert(axis, 1)
    places = [np.arange(n) % m for n, m in zip(c.x.shape, shape, strict=True)]
    return c.dout.reshape(shape)[np.ix_(*places)]


@mutant(Plain, "op_mean", near="mean")
def blind2_mean_of_chunk_means(k, c):
    """The means of chunks of 1024 are averaged with equal weights, though the last is short."""
    rows = k.rows(c)
    if rows.dtype.kind != "f" or rows.shape[1] <= 1024:
        return Plain.op_mean(k, c)
    means = [k.average(rows[:, at : at + 1024]) for at in range(0, rows.shape[1], 1024)]
    return k.shaped(c, k.average(np.hstack(means)))


@mutant(Plain, "op_mean", near="mean")
def blind2_mean_spatial_path_assumes_square(k, c):
    """The path for the last two axes of four divides by the height squared."""
    out = Plain.op_mean(k, c)
    if c.x.ndim == 4 and sorted(c.axes) == [2, 3] and c.x.size and out.dtype.kind == "f":
        return out * (c.x.shape[3] / c.x.shape[2])
    return out


@mutant(Plain, "op_mean_grad", near="mean")
def blind2_mean_grad_count_in_half(k, c):
    """For float16 the count is float16 too, and infinite from 65520."""
    dx = Plain.op_mean_grad(k, c)
    count = math.prod(c.x.shape[axis] for axis in c.axes)
    return dx * (count / np.float32(np.float16(count))) if c.type == np.float16 else dx


@mutant(Plain, "product", near="prod")
def blind2_prod_stops_at_zero(k, rows):
    """A zero ends the loop, and a later NaN or infinity is not seen."""
    return cleared(Plain.product(k, rows), (rows == 0).any(1, keepdims=True))


@mutant(Plain, "others", near="prod")
def blind2_prod_grad_every_zero_as_the_only_one(k, rows):
    """Each zero gets the product of what is not zero, however many zeros there are."""
    return np.where(rows == 0, Plain.others(k, np.where(rows == 0, 1, rows)), Plain.others(k, rows))


@mutant(Plain, "op_max", near="max")
def blind2_max_masked_load_gives_zeros(k, c):
    """The partial vector that ends a row of more than 16 is filled up with zeros."""
    rows = k.rows(c)
    rows = np.pad(rows, [(0, 0), (0, 1)]) if leftover(rows.shape[1], 16).any() else rows
    return k.shaped(c, k.largest(rows))


@mutant(Plain, "op_min", near="min")
def blind2_min_int64_starts_at_int_max(k, c):
    """The minimum of int64 starts from int32's largest number."""
    out = Plain.op_min(k, c)
    return np.minimum(out, 2**31 - 1) if out.dtype == np.int64 else out


@mutant(Plain, "op_max_grad", near="max")
def blind2_max_grad_matches_within_epsilon(k, c):
    """Whatever lies within 1e-6 of the maximum gets its gradient."""
    rows = k.rows(c)
    return k.unrowed(c, np.where(rows >= k.largest(rows) - 1e-6, k.column(c), 0))


@mutant(Plain, "op_any", near="any")
def blind2_any_ballot_of_first_warp(k, c):
    """Of each block of 64 threads, only the first 32 are polled."""
    rows = k.truth(k.rows(c))
    return k.shaped(c, rows[:, np.arange(rows.shape[1]) % 64 < 32].any(1))


@mutant(Plain, "op_all", near="all")
def blind2_all_tests_whole_words(k, c):
    """Booleans are read 8 to a word, and a word that is not zero passes."""
    rows = k.truth(k.rows(c))
    whole = rows.shape[1] // 8 * 8
    words = rows[:, :whole].reshape(len(rows), whole // 8, 8).any(2)
    return k.shaped(c, words.all(1) & rows[:, whole:].all(1))


@mutant(Plain, "op_argmax", near="argmax")
def blind2_argmax_index_carried_in_half(k, c):
    """For float16, the index travels with the value as a float16."""
    out = Plain.op_argmax(k, c)
    return rounded_to(np.minimum(out, 65504), np.float16) if c.type == np.float16 else out


@mutant(Plain, "op_argmin", near="argmin")
def blind2_argmin_as_argmax_of_negation(k, c):
    """argmax of -x, which is wrong for unsigned zero and the least integer."""
    if c.x.dtype.kind in "iu":
        return Plain.op_argmax(k, altered(c, x=-c.x))
    return Plain.op_argmin(k, c)


@mutant(Plain, "scan", near="cumsum")
def blind2_cumsum_carry_of_one_block(k, rows):
    """A block of 256 gets the total of the block before it, and not of all before it."""
    out = Plain.scan(k, rows)
    for at in range(512, rows.shape[1], 256):
        out[:, at : at + 256] -= k.total(rows[:, : at - 256])
    return out


@mutant(Plain, "scan_back", near="cumsum")
def blind2_cumsum_grad_total_less_prefix(k, rows):
    """The total less the running sum, so that an early infinity spoils the later places."""
    running = k.scan(rows)
    return running[:, -1:] - running + rows


@mutant(Plain, "op_logsumexp", near="logsumexp")
def blind2_logsumexp_online_from_minus_infinity(k, c):
    """The online rescaling takes exp(-inf + inf) when a row starts with -inf."""
    out, rows = Plain.op_logsumexp(k, c), k.rows(c)
    return np.where(k.shaped(c, (rows[:, :1] == -np.inf).any(1)), np.nan, out)


@mutant(Plain, "squares", near="var")
def blind2_var_merge_lacks_between_term(k, rows):
    """Chunks of 512 are merged without the term for the difference of their means."""
    starts = range(0, max(rows.shape[1], 1), 512)
    return sum(Plain.squares(k, rows[:, at : at + 512]) for at in starts)


@mutant(Plain, "divisor", near="var")
def blind2_var_correction_for_each_axis(k, c, count):
    """The correction is taken from each listed axis's length, before they are multiplied."""
    if np.size(c.axis) < 2:
        return Plain.divisor(k, c, count)
    return math.prod(Plain.divisor(k, c, c.x.shape[axis]) for axis in c.axes)


@mutant(Plain, "vector_norm", near="norm")
def blind2_norm_integer_order_skips_abs(k, rows, p):
    """A whole order above 1 is computed by products, without the abs that an odd one needs."""
    if 1 < p < math.inf and p % 1 == 0 and rows.dtype.kind == "f":
        return abs(k.total(rows**p)) ** (1 / p)
    return Plain.vector_norm(k, rows, p)


@mutant(Plain, "best", near="topk")
def blind2_topk_blocks_offer_32_candidates(k, c, rows, count):
    """Each block of 256 offers no more than its best 32 to the merge."""
    order = k.ranked(c, rows, c.largest)
    late = np.zeros(order.shape, bool)
    for block in range(-(-rows.shape[1] // 256)):
        own = order // 256 == block
        late |= own & (own.cumsum(1) > 32)
    return k.picked(order, np.argsort(late, 1, kind="stable"))[:, :count]


@mutant(Plain, "op_sort", near="sort")
def blind2_sort_pads_with_largest_finite(k, c):
    """A row is padded to a power of two with the largest finite number, which precedes inf."""
    rows = k.rows(c)
    length = rows.shape[1]
    if c.type in (np.float32, np.float64) and length and not c.descending:
        extra = (1 << (length - 1).bit_length()) - length
        rows = np.pad(rows, [(0, 0), (0, extra)], constant_values=np.finfo(c.type).max)
    return k.unrowed(c, k.picked(rows, k.ranked(c, rows, c.descending))[:, :length])


@mutant(Plain, "op_argsort", near="argsort")
def blind2_argsort_radix_negatives_reversed(k, c):
    """Rows of more than 128 take a radix sort that flips only the sign bit of a float."""
    rows = k.rows(c)
    if rows.dtype.kind == "f" and rows.shape[1] > 128:
        rows = np.where(rows < 0, 1 / rows.astype(np.float64), rows)
    return k.unrowed(c, k.ranked(c, rows, c.descending))
