"""A third round of faults in the moves family, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover, numbered
from kernels.mutants.registry import mutant
from kernels.plain_formulas import Formulas
from kernels.plain_moves import Moves as Plain


@mutant(Formulas, "_concat", near="concat")
def blind3_concat_equal_ends_mean_equal_widths(k, c):
    """The path for equal widths is chosen by the first and last inputs, and reads at that width."""
    axis = np.asarray(c.axis).item()
    out, width = Formulas._concat(k, c), c.x[0].shape[axis]
    if not width or width != c.x[-1].shape[axis] or not out.size:
        return out
    starts = np.cumsum([0] + [x.shape[axis] for x in c.x[:-1]])
    which, within = np.divmod(np.arange(out.shape[axis]), width)
    return out.take(starts[np.minimum(which, len(starts) - 1)] + within, axis, mode="clip")


@mutant(Formulas, "_concat", near="concat")
def blind3_concat_second_launch_restarts_offset(k, c):
    """Inputs go 64 to a launch, and each launch writes from offset 0."""
    if len(c.x) <= 64:
        return Formulas._concat(k, c)
    axis = np.asarray(c.axis).item()
    out = np.zeros_like(Formulas._concat(k, c))
    for at in range(0, len(c.x), 64):
        part = np.concatenate(c.x[at : at + 64], axis)
        out[tuple(map(slice, part.shape))] = part
    return out


@mutant(Formulas, "_concat", near="concat")
def blind3_concat_stops_at_empty_input(k, c):
    """An empty input after the first ends the loop, where it should be skipped."""
    stop = next((at for at, x in enumerate(c.x) if at and not x.size), len(c.x))
    return Formulas._concat(k, altered(c, x=c.x[:stop] + [np.zeros_like(x) for x in c.x[stop:]]))


@mutant(Formulas, "_concat_grad", near="concat")
def blind3_concat_grad_offset_is_previous_width(k, c):
    """An input's offset is the width of the one before it, not their running sum."""
    axis = np.asarray(c.axis).item()
    widths = [x.shape[axis] for x in c.x]
    return [
        c.dout.take(np.arange(n) + at, axis) for n, at in zip(widths, [0, *widths], strict=False)
    ]


@mutant(Formulas, "_split", near="split")
def blind3_split_inferred_section_cut_last(k, c):
    """The section of -1 is cut after all the others."""
    parts = Formulas._split(k, c)
    sections = (
        []
        if np.ndim(c.num_or_sections) == 0
        else [int(np.asarray(n).item()) for n in c.num_or_sections]
    )
    if -1 not in sections:
        return parts
    at = sections.index(-1)
    parts = Formulas._split(
        k, altered(c, num_or_sections=[*sections[:at], *sections[at + 1 :], -1])
    )
    return [*parts[:at], parts[-1], *parts[at:-1]]


@mutant(Plain, "op_transpose", near="transpose")
def blind3_transpose_tiles_corner_unwritten(k, c):
    """With tiles of 32, the corner that is partial on both sides is not written."""
    out = Plain.op_transpose(k, c)
    if out.ndim < 2 or k.order(c)[-1] == out.ndim - 1:
        return out
    mask = leftover(c.x.shape[-1], 32) & np.expand_dims(
        leftover(out.shape[-1], 32), tuple(range(1, out.ndim - k.order(c)[-1]))
    )
    return Plain.op_transpose(k, altered(c, x=cleared(c.x, mask)))


@mutant(Plain, "op_transpose", near="transpose")
def blind3_transpose_same_shape_is_copy(k, c):
    """Above rank 2, a permutation that keeps the shape is taken for the identity."""
    out = Plain.op_transpose(k, c)
    return c.x if out.ndim > 2 and out.shape == c.x.shape else out


@mutant(Plain, "op_transpose", near="transpose")
def blind3_transpose_merges_descending_neighbours(k, c):
    """From rank 5, neighbouring axes are merged even where the permutation swaps them."""
    out, order = Plain.op_transpose(k, c), k.order(c)
    for at in range(len(order) - 1 if len(order) > 4 else 0):
        if order[at] == order[at + 1] + 1:
            order[at : at + 2] = order[at + 1], order[at]
    return c.x.transpose(order).reshape(out.shape)


@mutant(Plain, "op_unsqueeze", near="unsqueeze")
def blind3_unsqueeze_negative_axes_by_first_rank(k, c):
    """Every negative axis is resolved against the input's rank, before any is inserted."""
    Plain.op_unsqueeze(k, c)
    axes = [axis + c.x.ndim + 1 if axis < 0 else axis for axis in k.integers(c.axis)]
    return Plain.op_unsqueeze(k, altered(c, axis=[max(axis, 0) for axis in axes]))


@mutant(Plain, "op_squeeze", near="squeeze")
def blind3_squeeze_no_match_drops_all(k, c):
    """When no listed axis has length 1, the filtered list is empty, which means all."""
    out = Plain.op_squeeze(k, c)
    return c.x.squeeze() if out.shape == c.x.shape else out


@mutant(Plain, "op_stack", near="stack")
def blind3_stack_last_axis_interleaves_pairs(k, c):
    """Four inputs on the last axis are zipped as pairs, in the order 0, 2, 1, 3."""
    out = Plain.op_stack(k, c)
    return out[..., [0, 2, 1, 3]] if len(c.x) == 4 and c.axis in (-1, out.ndim - 1) else out


@mutant(Plain, "span", near="slice")
def blind3_slice_bounds_narrowed_to_int32(k, start, end, stride, length):
    """The bounds are cast to int32, so the largest int64 becomes -1."""
    return slice(*((n + 2**31) % 2**32 - 2**31 for n in (start, end)), stride)


@mutant(Plain, "op_slice", near="slice")
def blind3_slice_axes_assumed_ascending(k, c):
    """The bounds are consumed in the order of the tensor's axes, not of the list."""
    return Plain.op_slice(k, altered(c, axes=sorted(k.axes(c.axes, c.input.ndim))))


@mutant(Plain, "op_slice", near="slice")
def blind3_slice_vector_loads_aligned_down(k, c):
    """Rows of whole vectors of 4 are loaded from an address that is rounded down."""
    out, window = Plain.op_slice(k, c), k.window(c, c.input)
    if not out.ndim or not out.size or out.shape[-1] % 4 or c.input.shape[-1] % 4:
        return out
    start = window[-1].indices(c.input.shape[-1])[0] // 4 * 4
    return c.input[(*window[:-1], slice(start, start + out.shape[-1]))]


@mutant(Plain, "op_strided_slice", near="strided_slice")
def blind3_strided_slice_backward_reverses_forward(k, c):
    """A negative stride walks up from the low end, and the result is then reversed."""
    out = c.x
    for axis, span in enumerate(k.window(c, c.x)):
        start, end, stride = span.indices(c.x.shape[axis])
        walk = (
            np.arange(start, end, stride)
            if stride > 0
            else np.arange(end + 1, start + 1, -stride)[::-1]
        )
        out = out.take(walk, axis)
    return out


@mutant(Plain, "op_tile_grad", near="tile")
def blind3_tile_grad_last_axis_as_interleaved(k, c):
    """The backward pass takes repeats of the last axis to be adjacent."""
    pairs = k.repeats(c)
    blocks = c.dout.reshape(*c.dout.shape[:-1], *pairs[-1][::-1]).swapaxes(-1, -2)
    return Plain.op_tile_grad(k, altered(c, dout=blocks))


@mutant(Plain, "op_roll", near="roll")
def blind3_roll_each_axis_reads_the_input(k, c):
    """Each axis is rolled from the input, not from the last result, so only the last counts."""
    out = Plain.op_roll(k, c)
    if c.axis is None:
        return out
    return Plain.op_roll(
        k, altered(c, axis=k.integers(c.axis)[-1:], shifts=k.integers(c.shifts)[-1:])
    )


@mutant(Plain, "op_triu", near="triu")
def blind3_triu_row_index_runs_across_batch(k, c):
    """The row is the flat index over the width, without the remainder by the height."""
    k.require("rank", c.x.ndim >= 2)
    rows, columns = np.divmod(numbered(c.x), max(c.x.shape[-1], 1))
    return k.masked(c.x, columns - rows >= k.integers(c.diagonal)[0])


@mutant(Plain, "filled", near="full")
def blind3_full_value_held_as_double(k, shape, value, dtype):
    """The value is an attribute of type double, which rounds a large int64."""
    number = np.asarray(value).item()
    return Plain.filled(k, shape, float(number) if type(number) is int else value, dtype)


@mutant(Plain, "count", near="arange")
def blind3_arange_integer_count_assumes_ascent(k, start, end, step, dtype):
    """The count is (end - start + step - 1) / step, for a negative step too."""
    if dtype.kind == "i" and step < 0:
        return (end - start + step - 1) // step
    return Plain.count(k, start, end, step, dtype)
