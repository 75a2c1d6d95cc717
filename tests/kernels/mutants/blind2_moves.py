"""A further round of faults in the moves and makers, written without sight of the cases."""

import math

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover, numbered
from kernels.mutants.registry import mutant
from kernels.plain_formulas import Formulas
from kernels.plain_moves import Moves as Plain
from kernels.plain_moves import scalar


@mutant(Plain, "op_transpose", near="transpose")
def blind2_transpose_corner_tile_skipped(k, c):
    """A swap of the last two axes, in tiles of 32, does both edges but not the corner."""
    out, rank = Plain.op_transpose(k, c), c.x.ndim
    if rank < 2 or k.order(c) != [*range(rank - 2), rank - 1, rank - 2]:
        return out
    return cleared(out, leftover(out.shape[-2], 32)[:, None] & leftover(out.shape[-1], 32))


@mutant(Plain, "op_transpose", near="transpose")
def blind2_transpose_same_shape_is_copy(k, c):
    """Above rank 2, a permutation that leaves the shape as it is counts as the identity."""
    out = Plain.op_transpose(k, c)
    return c.x if c.x.ndim > 2 and out.shape == c.x.shape else out


@mutant(Plain, "op_transpose", near="transpose")
def blind2_transpose_generic_path_inverts(k, c):
    """The generic path, from rank 6, moves the data by the inverse permutation."""
    out = Plain.op_transpose(k, c)
    return c.x.transpose(np.argsort(k.order(c))).reshape(out.shape) if c.x.ndim > 5 else out


@mutant(Plain, "op_flatten", near="flatten")
def blind2_flatten_negative_start_counts_from_stop(k, c):
    """A negative start is counted back from the stop axis, and not from the end."""
    Plain.op_flatten(k, c)
    stop = k.axes(c.stop_axis, max(c.x.ndim, 1))[0]
    start = max(stop + 1 + c.start_axis, 0) if c.start_axis < 0 else c.start_axis
    return Plain.op_flatten(k, altered(c, start_axis=start))


@mutant(Plain, "op_squeeze", near="squeeze")
def blind2_squeeze_no_match_squeezes_all(k, c):
    """When no listed axis has length 1, the filtered list is empty and means all axes."""
    out = Plain.op_squeeze(k, c)
    return out.squeeze() if out.shape == c.x.shape else out


@mutant(Plain, "op_unsqueeze", near="unsqueeze")
def blind2_unsqueeze_negative_axes_by_input_rank(k, c):
    """Every negative axis is resolved against the input's rank, and not the growing one."""
    Plain.op_unsqueeze(k, c)
    axes = [max(axis + c.x.ndim + 1, 0) if axis < 0 else axis for axis in k.integers(c.axis)]
    return Plain.op_unsqueeze(k, altered(c, axis=axes))


@mutant(Formulas, "_concat", near="concat")
def blind2_concat_ends_decide_equal_widths(k, c):
    """If the first and last inputs are as wide as the mean, all are read at that row pitch."""
    out, axis = Formulas._concat(k, c), scalar(c.axis)
    first = c.x[0]
    if first.shape != c.x[-1].shape or first.size * len(c.x) != out.size:
        return out
    return np.concatenate([np.resize(x, first.shape) for x in c.x], axis)


@mutant(Formulas, "_concat", near="concat")
def blind2_concat_offset_restarts_with_launch(k, c):
    """Inputs go 32 to a launch, and every launch writes from offset 0."""
    whole, axis = Formulas._concat(k, c), scalar(c.axis)
    out = np.zeros_like(whole)
    for at in range(0, len(c.x), 32):
        part = np.concatenate(c.x[at : at + 32], axis).swapaxes(0, axis)
        out.swapaxes(0, axis)[: len(part)] = part
    return out


@mutant(Formulas, "_concat", near="concat")
def blind2_concat_vector_width_from_first(k, c):
    """On the last axis, copies go by fours if the first input allows, and others lose a tail."""
    Formulas._concat(k, c)
    if scalar(c.axis) in (-1, c.x[0].ndim - 1) and c.x[0].shape[-1] in range(4, 2**31, 4):
        c.x = [cleared(x, np.arange(x.shape[-1]) >= x.shape[-1] // 4 * 4) for x in c.x]
    return Formulas._concat(k, c)


@mutant(Formulas, "_concat_grad", near="concat")
def blind2_concat_grad_stops_at_empty_input(k, c):
    """An empty input ends the loop, and those after it get zeros."""
    parts = Formulas._concat_grad(k, c)
    stopped = np.cumsum([part.size == 0 for part in parts]) > 0
    return [cleared(part, late) for part, late in zip(parts, stopped, strict=True)]


@mutant(Formulas, "_split", near="split")
def blind2_split_offsets_before_inference(k, c):
    """The offsets are summed while the inferred section is still -1, and counts as 0."""
    parts = Formulas._split(k, c)
    if np.ndim(c.num_or_sections) == 0:
        return parts
    starts = np.cumsum([0, *(max(scalar(n), 0) for n in c.num_or_sections[:-1])])
    pairs = zip(starts, parts, strict=True)
    return [c.x.take(at + np.arange(part.shape[c.axis]), c.axis) for at, part in pairs]


@mutant(Plain, "op_stack", near="stack")
def blind2_stack_unit_batch_copied_whole(k, c):
    """With a first axis of length 1, inputs are copied whole, as is right only up to axis 1."""
    out = Plain.op_stack(k, c)
    return np.stack(c.x).reshape(out.shape) if c.x[0].shape[:1] == (1,) else out


@mutant(Plain, "span", near="slice")
def blind2_slice_end_narrowed_to_int32(k, start, end, stride, length):
    """The end is narrowed to 32 bits, so that int64's largest number is -1."""
    return slice(start, (end + 2**31) % 2**32 - 2**31, stride)


@mutant(Plain, "op_slice", near="slice")
def blind2_slice_axes_sorted_alone(k, c):
    """The axes are sorted, and the starts and ends are not."""
    return Plain.op_slice(k, altered(c, axes=sorted(k.axes(c.axes, c.input.ndim))))


@mutant(Plain, "op_slice", near="slice")
def blind2_slice_vector_load_aligned_down(k, c):
    """Rows and cuts that are multiples of 4 long are read by vectors, from an aligned start."""
    out, window = Plain.op_slice(k, c), k.window(c, c.input)
    if not out.size or not out.ndim or out.shape[-1] % 4 or c.input.shape[-1] % 4:
        return out
    start = window[-1].indices(c.input.shape[-1])[0] // 4 * 4
    return c.input[(*window[:-1], slice(start, start + out.shape[-1]))]


@mutant(Plain, "op_strided_slice", near="strided_slice")
def blind2_strided_slice_backward_as_flipped_forward(k, c):
    """A negative stride steps forward from the range's low end, and the result is reversed."""
    out = c.x
    for axis, span in enumerate(k.window(c, c.x)):
        start, end, stride = span.indices(c.x.shape[axis])
        places = np.arange(end + 1, start + 1, -stride)[::-1] if stride < 0 else None
        out = out.take(np.arange(start, end, stride) if places is None else places, axis)
    return out


@mutant(Plain, "op_expand", near="expand")
def blind2_expand_doubling_copy_stops_short(k, c):
    """The first axis is filled by doubling, and from 8 copies the last part is forgotten."""
    out = Plain.op_expand(k, c)
    if not out.ndim or len(out) < 8 or (c.x.ndim == out.ndim and len(c.x) > 1):
        return out
    return cleared(out.T, np.arange(len(out)) >= 1 << (len(out).bit_length() - 1)).T


@mutant(Plain, "op_tile_grad", near="tile")
def blind2_tile_grad_inner_axes_as_repeat(k, c):
    """On all axes but the first, neighbours are summed, as for repeat_interleave."""
    first, *rest = k.repeats(c)
    blocks = c.dout.reshape([*first, *(n for pair in rest for n in pair[::-1])])
    return k.total(blocks, [0, *range(3, blocks.ndim, 2)]).reshape(c.x.shape)


@mutant(Plain, "flipped", near="flip")
def blind2_flip_merges_axes_between(k, x, axes):
    """Flipped axes are merged into one run, with any that lie between them."""
    return np.flip(x, tuple(range(min(axes), max(axes) + 1)) if axes else axes)


@mutant(Plain, "shifted", near="roll")
def blind2_roll_negative_shift_unsigned(k, x, shift, axis):
    """A shift below minus the length is still negative after one wrap, and is read as unsigned."""
    shift += x.shape[axis] if shift < 0 else 0
    return Plain.shifted(k, x, shift % 2**64, axis)


@mutant(Plain, "op_tril", near="tril")
def blind2_tril_batch_row_modulo_width(k, c):
    """In a batch, the row is the running row number modulo the width, and not the height."""
    if c.x.ndim < 3 or not c.x.size:
        return Plain.op_tril(k, c)
    rows = numbered(c.x[..., :1]) % c.x.shape[-1]
    return k.masked(c.x, np.arange(c.x.shape[-1]) - rows <= k.integers(c.diagonal)[0])


@mutant(Plain, "op_diag", near="diag")
def blind2_diag_length_as_if_square(k, c):
    """A diagonal has min(rows, columns) - |offset| elements, too few for an oblong matrix."""
    out = Plain.op_diag(k, c)
    return out[: max(min(c.x.shape) - abs(k.integers(c.offset)[0]), 0)] if c.x.ndim == 2 else out


@mutant(Plain, "op_full_like", near="full_like")
def blind2_full_like_value_in_type_of_input(k, c):
    """The value is converted to the input's type on its way to the type asked for."""
    value = k.filled((), c.fill_value, c.x.dtype)
    return Plain.op_full_like(k, altered(c, fill_value=value)).astype(k.made_as(c, c.x.dtype))


@mutant(Plain, "count", near="arange")
def blind2_arange_ceiling_for_positive_steps(k, start, end, step, dtype):
    """Integers count by (span + step - 1) / step, which is a ceiling only for a positive step."""
    if dtype.kind == "i" and step < 0 and end < start:
        return math.trunc((end - start + step - 1) / step)
    return Plain.count(k, start, end, step, dtype)


@mutant(Plain, "spaced", near="linspace")
def blind2_linspace_single_point_is_stop(k, start, stop, num, dtype):
    """The last element is set to the stop, even when it is the only one."""
    return Plain.spaced(k, stop if num == 1 else start, stop, num, dtype)
