"""A further round of faults in reading and writing by index, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover, numbered
from kernels.mutants.registry import mutant
from kernels.plain_indexing import Indexing as Plain


@mutant(Plain, "op_gather", near="gather")
def blind2_gather_run_judged_by_its_ends(k, c):
    """Indices whose ends are count - 1 apart are taken for a run, and copied as one slice."""
    out, index = Plain.op_gather(k, c), c.index
    if index.size > 2 and index[-1] - index[0] == index.size - 1:
        return Plain.op_gather(k, altered(c, index=index[0] + np.arange(index.size)))
    return out


@mutant(Plain, "op_gather", near="gather")
def blind2_gather_slice_copied_by_one_block(k, c):
    """One block of 1024 threads copies each slice, with no loop for a longer one."""
    out = Plain.op_gather(k, c)
    inner = c.x.shape[k.axis(c.x, c.axis) + 1 :]
    return cleared(out, numbered(np.empty(inner, bool)) >= 1024)


@mutant(Plain, "op_gather_grad", near="gather")
def blind2_gather_grad_segments_unsorted(k, c):
    """Runs of equal indices are summed and stored, so that a later run replaces an earlier."""
    if c.index.size < 2:
        return Plain.op_gather_grad(k, c)
    runs = np.cumsum(np.diff(c.index, prepend=c.index[:1]) != 0)
    last = dict(zip(c.index.tolist(), runs, strict=True))
    stale, axis = runs != [last[at] for at in c.index.tolist()], k.axis(c.x, c.axis)
    dout = cleared(c.dout.swapaxes(axis, -1), stale).swapaxes(axis, -1)
    return Plain.op_gather_grad(k, altered(c, dout=dout))


@mutant(Plain, "op_gather_nd", near="gather_nd")
def blind2_gather_nd_strides_not_cumulative(k, c):
    """An indexed axis's stride is the next length alone, which is right up to depth 2."""
    out, depth = Plain.op_gather_nd(k, c), c.index.shape[-1]
    if depth < 3 or not out.size:
        return out
    index = k.wrapped(c.index, np.array(c.x.shape[:depth]))
    return c.x.reshape(-1, *c.x.shape[depth:])[index @ [*c.x.shape[1:depth], 1]]


@mutant(Plain, "op_gather_nd_grad", near="gather_nd")
def blind2_gather_nd_grad_slices_overwrite(k, c):
    """Single elements are added, but whole slices are copied."""
    if c.index.shape[-1] == c.x.ndim:
        return Plain.op_gather_nd_grad(k, c)
    dx = np.zeros(c.x.size, c.dout.dtype)
    dx[k.coordinates(c).ravel()] = c.dout.ravel()
    return dx.reshape(c.x.shape)


@mutant(Plain, "op_index_select", near="index_select")
def blind2_index_select_indices_as_int16(k, c):
    """Indices are staged as int16, and those from 32768 count from the end."""
    Plain.op_index_select(k, c)
    return Plain.op_index_select(k, altered(c, index=c.index.astype(np.int16)))


@mutant(Plain, "op_index_select_grad", near="index_select")
def blind2_index_select_grad_full_length_as_permutation(k, c):
    """As many indices as the axis is long are taken for a permutation, and stored."""
    if c.index.size != c.x.shape[k.axis(c.x, c.axis)]:
        return Plain.op_index_select_grad(k, c)
    dx = np.zeros(c.x.size, c.dout.dtype)
    dx[k.slices(c, (1,)).ravel()] = c.dout.ravel()
    return dx.reshape(c.x.shape)


@mutant(Plain, "op_index_sample", near="index_sample")
def blind2_index_sample_grid_sized_by_input(k, c):
    """The grid covers the input's width in warps of 32, though the index may be wider."""
    out = Plain.op_index_sample(k, c)
    return cleared(out, np.arange(out.shape[1]) >= -(-c.x.shape[1] // 32) * 32)


@mutant(Plain, "op_take_along_axis", near="take_along_axis")
def blind2_take_along_axis_strides_of_index(k, c):
    """Without broadcasting, the array is addressed with the index's lengths on other axes."""
    out = Plain.op_take_along_axis(k, c)
    if c.broadcast or not out.size:
        return out
    shape, axis = list(c.indices.shape), k.axis(c.arr, c.axis)
    shape[axis] = c.arr.shape[axis]
    return Plain.op_take_along_axis(k, altered(c, arr=np.resize(c.arr, shape)))


@mutant(Plain, "op_put_along_axis", near="put_along_axis")
def blind2_put_along_axis_extremes_start_at_zero(k, c):
    """Without include_self, amax starts from 0 and not from the first value."""
    if c.reduce != "amax" or c.include_self:
        return Plain.op_put_along_axis(k, c)
    arr = c.arr.copy()
    arr.flat[k.elements(c)[0]] = 0
    return Plain.op_put_along_axis(k, altered(c, arr=arr, include_self=True))


@mutant(Plain, "counts", near="put_along_axis")
def blind2_put_along_axis_mean_count_is_a_flag(k, base, places, include_self):
    """The hits are marked and not counted, so that duplicates are divided as one."""
    return Plain.counts(k, base, np.unique(places), include_self)


@mutant(Plain, "others", near="put_along_axis")
def blind2_put_along_axis_mul_grad_zero_gets_none(k, factors):
    """The gradient of a product is out / factor, and 0 for a factor of 0."""
    return cleared(Plain.others(k, factors), factors == 0)


@mutant(Plain, "op_scatter", near="scatter")
def blind2_scatter_clears_row_before_each_chunk(k, c):
    """Adding goes by chunks of 256 indices, and each clears its rows before it adds."""
    out = Plain.op_scatter(k, c)
    if c.overwrite or c.index.size <= 256:
        return out
    for at in range(0, c.index.size, 256):
        part = altered(c, x=out, index=c.index[at : at + 256], updates=c.updates[at : at + 256])
        out = Plain.op_scatter(k, part)
    return out


@mutant(Plain, "op_scatter_grad", near="scatter")
def blind2_scatter_grad_adding_keeps_rows(k, c):
    """When adding, x gets all of dout, though the indexed rows were cleared first."""
    found = Plain.op_scatter_grad(k, c)
    return found if c.overwrite else found | {"x": c.dout}


@mutant(Plain, "op_slice_scatter", near="slice_scatter")
def blind2_slice_scatter_value_repeated_flat(k, c):
    """A smaller value is read at `i % size`, which broadcasts only along leading axes."""
    places, out = k.window(c)[0], c.x.flatten()
    out[places] = np.resize(c.value, places.size)
    return out.reshape(c.x.shape)


@mutant(Plain, "op_slice_scatter_grad", near="slice_scatter")
def blind2_slice_scatter_grad_clears_gaps(k, c):
    """The gradient of x is cleared over the whole range, between the strides too."""
    strides = [int(np.sign(np.ravel(each)[0])) for each in c.strides]
    dense = altered(c, strides=strides, value=np.zeros((), c.x.dtype))
    return Plain.op_slice_scatter_grad(k, c) | {"x": Plain.op_slice_scatter_grad(k, dense)["x"]}


@mutant(Plain, "is_padding", near="embedding")
def blind2_embedding_last_row_padding_is_sentinel(k, c):
    """A padding index of -1 is taken for the sentinel that means none."""
    return np.array(False) if c.padding_idx == -1 else Plain.is_padding(k, c)


@mutant(Plain, "op_embedding_grad", near="embedding")
def blind2_embedding_grad_feature_tail_lost(k, c):
    """Features go by warps of 32, and those after the last whole warp get nothing."""
    total = Plain.op_embedding_grad(k, c)["weight"]
    return {"weight": cleared(total, leftover(total.shape[1], 32))}


@mutant(Plain, "op_one_hot", near="one_hot")
def blind2_one_hot_compared_in_half(k, c):
    """Labels are compared with the class numbers in float16, which is exact up to 2048."""
    classes = np.arange(Plain.op_one_hot(k, c).shape[-1])
    return (c.x.astype(np.float16)[..., None] == classes.astype(np.float16)).astype(np.float32)


@mutant(Plain, "is_set", near="nonzero")
def blind2_nonzero_tests_bits(k, x):
    """Floating-point numbers are tested as integers, so that -0 counts."""
    return (x != 0) | np.signbit(x) if x.dtype.kind == "f" else x != 0


@mutant(Plain, "selected", near="masked_select")
def blind2_masked_select_mask_repeated_flat(k, c):
    """A smaller mask is read at `i % size`, which broadcasts only along leading axes."""
    places, mask = k.broadcast(numbered(c.x), c.mask)
    return places[np.resize(c.mask, mask.shape)]


@mutant(Plain, "images", near="roi_align")
def blind2_roi_align_image_advances_once(k, c):
    """The image number advances by an `if` and not a `while`, past no image without boxes."""
    return np.unique(Plain.images(k, c), return_inverse=True)[1]


@mutant(Plain, "sample_count", near="roi_align")
def blind2_roi_align_adaptive_grid_capped(k, c, step):
    """The adaptive grid has at most 4 samples along an axis of a bin."""
    count = Plain.sample_count(k, c, step)
    return count if c.sampling_ratio > 0 else min(count, 4)
