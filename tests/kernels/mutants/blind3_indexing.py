"""A third round of faults in the indexing family, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, numbered
from kernels.mutants.registry import mutant
from kernels.plain_indexing import Indexing as Plain


@mutant(Plain, "op_gather", near="gather")
def blind3_gather_run_detected_by_its_ends(k, c):
    """Indexes whose ends are count - 1 apart are copied as one run."""
    out, index = Plain.op_gather(k, c), c.index
    if index.size > 2 and index[0] >= 0 and index[-1] - index[0] == index.size - 1:
        return Plain.op_gather(k, altered(c, index=index[0] + np.arange(index.size)))
    return out


@mutant(Plain, "op_gather", near="gather")
def blind3_gather_outer_stride_from_index_count(k, c):
    """The input's outer stride uses the number of indexes, where they are fewer than its rows."""
    places, axis = k.slices(c, (0, 1)), k.axis(c.x, c.axis)
    if not places.size or not 1 < c.index.size < c.x.shape[axis]:
        return k.fetch(c.x, places)
    inner = int(np.prod(c.x.shape[axis + 1 :]))
    outer, rest = np.divmod(places, inner * c.x.shape[axis])
    return k.fetch(c.x, outer * inner * c.index.size + rest)


@mutant(Plain, "op_gather_grad", near="gather")
def blind3_gather_grad_segments_unsorted(k, c):
    """Runs of equal indexes are summed and stored, without sorting the indexes first."""
    places = k.slices(c, (0, 1))
    if c.index.size < 2:
        return k.accumulated(c.x, places, c.dout)
    axis = k.axis(c.x, c.axis)
    run = np.cumsum(np.diff(c.index, prepend=c.index[0]) != 0)
    last = dict(zip(c.index.tolist(), run, strict=True))
    kept = np.flatnonzero(run == [last[n] for n in c.index.tolist()])
    return k.accumulated(c.x, places.take(kept, axis), c.dout.take(kept, axis))


@mutant(Plain, "op_index_select", near="index_select")
def blind3_index_select_full_length_is_copy(k, c):
    """Sorted indexes as many as the rows are taken for the identity, though some repeat."""
    out = Plain.op_index_select(k, c)
    return (
        c.x
        if out.shape == c.x.shape and (np.diff(c.index) >= 0).all() and (c.index >= 0).all()
        else out
    )


@mutant(Plain, "coordinates", near="gather_nd")
def blind3_gather_nd_strides_not_accumulated(k, c):
    """A coordinate's stride is the next axis's length, not the product of the later ones."""
    places, depth = Plain.coordinates(k, c), c.index.shape[-1]
    if not places.size or depth < 3:
        return places
    lengths = np.array(c.x.shape[:depth])
    flat = (c.index % lengths) @ np.append(lengths[1:], 1) % lengths.prod()
    return numbered(c.x).reshape(-1, *c.x.shape[depth:])[flat]


@mutant(Plain, "op_index_sample", near="index_sample")
def blind3_index_sample_columns_past_block_skipped(k, c):
    """One block of 1024 threads serves a row, with no loop for more indexes."""
    out = Plain.op_index_sample(k, c)
    return cleared(out, np.arange(out.shape[1]) >= 1024)


@mutant(Plain, "op_take_along_axis", near="take_along_axis")
def blind3_take_along_axis_smaller_index_own_strides(k, c):
    """Without broadcasting, the input is addressed with the index's lengths on the other axes."""
    out = Plain.op_take_along_axis(k, c)
    if c.broadcast or not out.size:
        return out
    shape, axis = list(c.indices.shape), k.axis(c.arr, c.axis)
    shape[axis] = c.arr.shape[axis]
    return Plain.op_take_along_axis(k, altered(c, arr=np.resize(c.arr, shape)))


@mutant(Plain, "op_embedding", near="embedding")
def blind3_embedding_padding_zero_means_none(k, c):
    """A padding index of 0 is taken as absent."""
    return Plain.op_embedding(k, altered(c, padding_idx=c.padding_idx or None))


@mutant(Plain, "words", near="embedding")
def blind3_embedding_ids_narrowed_to_int16(k, c):
    """The ids are held in 16 signed bits, and clamped at 0."""
    Plain.words(k, c)
    return Plain.words(k, altered(c, x=np.maximum(c.x.astype(np.int16), 0)))


@mutant(Plain, "op_embedding_grad", near="embedding")
def blind3_embedding_grad_duplicates_across_warps_lost(k, c):
    """Equal ids are merged within 32 tokens, and later groups overwrite earlier ones."""
    ids = c.x.ravel()
    group = np.arange(ids.size) // 32
    last = dict(zip(ids.tolist(), group, strict=True))
    lost = (group != [last[n] for n in ids.tolist()]).reshape(*c.x.shape, 1)
    return Plain.op_embedding_grad(k, altered(c, dout=cleared(c.dout, lost)))


@mutant(Plain, "op_one_hot", near="one_hot")
def blind3_one_hot_compared_in_half(k, c):
    """Labels are compared with a float16 ramp, whose steps merge above 2048."""
    ramp = np.arange(Plain.op_one_hot(k, c).shape[-1]).astype(np.float16)
    return (c.x.astype(np.float16)[..., None] == ramp).astype(np.float32)


@mutant(Plain, "is_set", near="nonzero")
def blind3_nonzero_tests_bits(k, x):
    """An element is set when any of its bits is, as in minus zero."""
    return (x != 0) | np.signbit(x) if x.dtype.kind == "f" else x != 0


@mutant(Plain, "selected", near="masked_select")
def blind3_masked_select_small_mask_cycled(k, c):
    """A smaller mask is read at the flat index modulo its size."""
    places, mask = k.broadcast(numbered(c.x), c.mask)
    return places[np.resize(c.mask, mask.shape)]


@mutant(Plain, "op_scatter", near="scatter")
def blind3_scatter_sum_clears_first_column_only(k, c):
    """Before summing, only the first element of each target row is cleared."""
    out = Plain.op_scatter(k, c)
    if c.overwrite or c.x.ndim < 2 or not c.x.size:
        return out
    places, sources = k.rows(c)
    kept = k.combined(c.x, places, k.fetch(c.updates, sources), "add", True)
    return np.where(numbered(c.x[0]) == 0, out, kept)


@mutant(Plain, "op_put_along_axis", near="put_along_axis")
def blind3_put_along_axis_amax_identity_zero(k, c):
    """Without include_self, the targets of amax start at 0."""
    if c.reduce != "amax" or c.include_self:
        return Plain.op_put_along_axis(k, c)
    places, sources = k.elements(c)
    base = c.arr.copy()
    base.flat[places] = 0
    return k.combined(base, places, k.fetch(c.values, sources), "amax", True)


@mutant(Plain, "op_put_along_axis", near="put_along_axis")
def blind3_put_along_axis_mul_reads_original(k, c):
    """Each product reads the original element, so only one factor of a repeated index counts."""
    if c.reduce not in ("mul", "multiply") or not c.include_self:
        return Plain.op_put_along_axis(k, c)
    places, sources = k.elements(c)
    return k.combined(
        c.arr, places, k.fetch(c.arr, places) * k.fetch(c.values, sources), "assign", True
    )


@mutant(Plain, "op_slice_scatter_grad", near="slice_scatter")
def blind3_slice_scatter_grad_clears_whole_span(k, c):
    """The gradient of x is cleared over the whole span, and not only at the strided places."""
    found = Plain.op_slice_scatter_grad(k, c)
    strides = [int(np.sign(np.ravel(each)[0])) for each in c.strides]
    dense = altered(c, strides=strides, value=np.zeros((), c.x.dtype))
    return found | {"x": Plain.op_slice_scatter_grad(k, dense)["x"]}


@mutant(Plain, "images", near="roi_align")
def blind3_roi_align_image_advances_by_one(k, c):
    """The image index advances by one at a boundary, and so passes no image without boxes."""
    return np.unique(Plain.images(k, c), return_inverse=True)[1]


@mutant(Plain, "sample_count", near="roi_align")
def blind3_roi_align_adaptive_samples_capped(k, c, step):
    """The table of adaptive samples holds at most 8 for a bin's side."""
    count = Plain.sample_count(k, c, step)
    return count if c.sampling_ratio > 0 else min(count, 8)


@mutant(Plain, "corners", near="roi_align")
def blind3_roi_align_box_clipped_to_image(k, c, box):
    """The box is clipped to the image before it is divided into bins."""
    limits = np.array(c.x.shape[:1:-1] * 2, box.dtype)
    return np.clip(Plain.corners(k, c, box), -0.5 * c.aligned, limits)
