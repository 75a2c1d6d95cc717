"""A third round of faults in the reductions family, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover, numbered, rounded_to
from kernels.mutants.registry import mutant
from kernels.plain_formulas import Formulas
from kernels.plain_reductions import Reductions as Plain


@mutant(Formulas, "_sum", near="sum")
def blind3_sum_separate_axes_merged_as_range(k, c):
    """Two reduced axes with others between them are read as if they were adjacent."""
    axes = sorted(k.axes(c))
    if len(axes) != 2:
        return Formulas._sum(k, c)
    shape = np.moveaxis(c.x, axes[1], axes[0] + 1).shape
    return Formulas._sum(k, altered(c, x=np.moveaxis(c.x.reshape(shape), axes[0] + 1, axes[1])))


@mutant(Formulas, "_sum", near="sum")
def blind3_sum_second_stage_takes_32_partials(k, c):
    """A whole sum makes a partial for each 1024 elements, and one warp adds only 32 of them."""
    whole = len(k.axes(c)) == c.x.ndim
    return Formulas._sum(k, altered(c, x=cleared(c.x, numbered(c.x) >= 32768)) if whole else c)


@mutant(Formulas, "_sum", near="sum")
def blind3_sum_columns_unrolled_by_four(k, c):
    """A sum over the first of several axes takes 4 rows a step, and forgets the last few."""
    if c.x.ndim < 2 or k.axes(c) != (0,):
        return Formulas._sum(k, c)
    return Formulas._sum(k, altered(c, x=c.x[~leftover(len(c.x), 4)]))


@mutant(Formulas, "_sum", near="sum")
def blind3_sum_mask_counted_in_bytes(k, c):
    """Zeros and ones are counted in 16 byte lanes, which wrap at 256."""
    if c.x.dtype.kind != "i" or c.axis is not None or not np.isin(c.x, (0, 1)).all():
        return Formulas._sum(k, c)
    lanes = np.pad(c.x.ravel(), (0, -c.x.size % 16)).reshape(-1, 16).sum(0) % 256
    return np.full_like(Formulas._sum(k, c), lanes.sum())


@mutant(Formulas, "_sum_grad", near="sum")
def blind3_sum_grad_aligns_right_when_it_fits(k, c):
    """The axes are not put back when dout already fits the trailing ones."""
    if not c.keepdim and c.dout.shape == c.x.shape[c.x.ndim - c.dout.ndim :]:
        return np.broadcast_to(c.dout, c.x.shape)
    return Formulas._sum_grad(k, c)


@mutant(Plain, "average", near="mean")
def blind3_mean_of_block_means(k, rows):
    """The means of blocks of 256 are averaged, though the last block is shorter."""
    if rows.shape[1] <= 256 or rows.dtype.kind != "f":
        return Plain.average(k, rows)
    blocks = np.split(rows, range(256, rows.shape[1], 256), 1)
    return Plain.average(k, np.hstack([Plain.average(k, block) for block in blocks]))


@mutant(Plain, "op_mean_grad", near="mean")
def blind3_mean_grad_count_in_half(k, c):
    """The count is converted to float16, where it is infinite from 65520."""
    dx = Plain.op_mean_grad(k, c)
    return np.zeros_like(dx) if c.type == np.float16 and k.rows(c).shape[1] >= 65520 else dx


@mutant(Plain, "others", near="prod")
def blind3_prod_grad_any_zero_clears_row(k, rows):
    """The quotient prod / x is guarded by giving 0 where x is 0."""
    return cleared(Plain.others(k, rows), rows == 0)


@mutant(Plain, "largest", near="max")
def blind3_max_partial_warp_reads_zero(k, rows):
    """The idle lanes of a long row's last warp hold 0."""
    top = Plain.largest(k, rows)
    return np.maximum(top, np.zeros_like(top)) if rows.shape[1] > 32 and rows.shape[1] % 32 else top


@mutant(Plain, "least", near="min")
def blind3_min_int64_starts_at_int32_max(k, rows):
    """The running minimum of int64 starts at the largest int32."""
    low = Plain.least(k, rows)
    return np.minimum(low, 2**31 - 1) if rows.dtype == np.int64 else low


@mutant(Plain, "op_all", near="all")
def blind3_all_last_block_decides(k, c):
    """Each block of 1024 stores its own answer over that of the last."""
    rows = k.truth(k.rows(c))
    return k.shaped(c, rows[:, max(rows.shape[1] - 1, 0) // 1024 * 1024 :].all(1))


@mutant(Plain, "op_argmin", near="argmin")
def blind3_argmin_index_carried_in_half(k, c):
    """For float16, the index travels beside the value in the same type."""
    out = Plain.op_argmin(k, c)
    return rounded_to(out, np.float16) if c.type == np.float16 else out


@mutant(Plain, "scan", near="cumsum")
def blind3_cumsum_carry_from_one_block_only(k, rows):
    """A block of 512 gets the total of the block before it, not of all before it."""
    out = Plain.scan(k, rows)
    for at in range(1024, rows.shape[1], 512):
        out[:, at : at + 512] = Plain.scan(k, rows[:, at - 512 : at + 512])[:, 512:]
    return out


@mutant(Plain, "shift", near="logsumexp")
def blind3_logsumexp_shift_never_negative(k, rows):
    """The search for the maximum starts at 0, so very negative rows underflow."""
    return np.maximum(Plain.shift(k, rows), 0)


@mutant(Plain, "squares", near="var")
def blind3_var_merge_omits_shift_of_means(k, rows):
    """Blocks of 128 are merged without the term for the distance between their means."""
    return sum(
        Plain.squares(k, block) for block in np.split(rows, range(128, rows.shape[1], 128), 1)
    )


@mutant(Plain, "vector_norm", near="norm")
def blind3_norm_odd_order_without_abs(k, rows, p):
    """A whole order above 2 is done by multiplying, without the absolute value."""
    if p in (3, 5, 7) and rows.dtype.kind == "f":
        return abs(k.total(rows**p)) ** (1 / p)
    return Plain.vector_norm(k, rows, p)


@mutant(Plain, "best", near="topk")
def blind3_topk_blocks_keep_at_most_32(k, c, rows, count):
    """Each block of 1024 passes on at most 32 candidates."""
    if rows.shape[1] <= 1024 or count <= 32:
        return Plain.best(k, c, rows, count)
    order = k.ranked(c, rows, c.largest)
    late = np.zeros(order.shape, bool)
    for block in range(-(-rows.shape[1] // 1024)):
        own = order // 1024 == block
        late |= own & (own.cumsum(1) > 32)
    return k.picked(order, np.argsort(late, 1, kind="stable"))[:, :count]


@mutant(Plain, "ranked", near="sort")
def blind3_sort_descending_by_negation(k, c, rows, descending):
    """Descending order negates the keys, and the least integer stays least."""
    if descending and rows.dtype.kind in "iu":
        return Plain.ranked(k, c, -rows, False)
    return Plain.ranked(k, c, rows, descending)


@mutant(Plain, "op_argsort", near="argsort")
def blind3_argsort_double_keys_narrowed(k, c):
    """Keys of float64 are packed with their index as float32."""
    return Plain.op_argsort(
        k, altered(c, x=c.x.astype(np.float32)) if c.x.dtype == np.float64 else c
    )
