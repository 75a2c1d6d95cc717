"""Bugs in the operators that read and write by index, and in roi_align."""

import math

import numpy as np

from kernels.mutants.registry import departure, forced, mutant, unchecked
from kernels.plain_indexing import Indexing, numbered

PUT = {"op": "put_along_axis", "arr": [2, 4], "values": [2, 2], "axis": 1, "grad": True}
PUT |= {"indices": {"values": [[1, 1], [0, 3]]}}
NEGATIVE = {"values": [[1, 0], [-1, 2]]}
SCATTER = {"op": "scatter", "x": [3, 2], "index": {"values": [2, 2]}, "updates": [2, 2]}
SCATTER |= {"grad": True}
ROI = {"op": "roi_align", "x": [1, 2, 5, 6], "boxes_num": [1], "output_size": 2, "grad": True}
ROI |= {"boxes": {"values": [[1.2, 2.3, 1.6, 3.9]]}}
WORDS = {"op": "embedding", "x": {"values": [0, 1]}, "weight": [3, 2], "padding_idx": 1}


@departure(Indexing, "wrapped", PUT | {"indices": NEGATIVE, "grad": False}, near="/negative")
def negative_index_clamped(k, index, length):
    return np.maximum(index, 0)


@departure(
    Indexing,
    "op_gather_grad",
    {"op": "gather", "x": [3, 4, 2], "index": [], "axis": 1, "grad": True},
    near="gather/scalar-index",
)
def scalar_index_skips_axis(k, c):
    axis, dx = k.axis(c.x, c.axis), np.zeros(c.x.size, c.x.dtype)
    if c.index.ndim or not axis:
        return Indexing.op_gather_grad(k, c)
    places = numbered(c.x.shape[: axis + 1] + c.x.shape[axis + 2 :]).take(c.index, axis).ravel()
    dx[places] = c.dout.ravel()[: len(places)]
    return dx.reshape(c.x.shape)


@departure(
    Indexing,
    "op_index_select_grad",
    {"op": "index_select", "x": [2, 4], "index": {"values": [-1, 1]}, "axis": 1, "grad": True},
    near="index_select/negative",
)
def negative_index_adds_count(k, c):
    axis, dx = k.axis(c.x, c.axis), np.zeros(c.x.shape, c.x.dtype)
    rows = np.where(c.index < 0, c.index + c.index.size, c.index)
    np.add.at(np.moveaxis(dx, axis, 0), rows, np.moveaxis(c.dout, axis, 0))
    return dx


@departure(Indexing, "op_embedding", WORDS, near="embedding/padding")
def padding_row_read(k, c):
    return k.fetch(c.weight, k.words(c))


@departure(Indexing, "gets_gradient", PUT, SCATTER, near="reduce=assign")
def losers_get_gradient(k, places):
    return np.ones(len(places), bool)


@departure(Indexing, "way", SCATTER | {"overwrite": False}, near="scatter/added")
def adds_to_input(k, c):
    return ("assign", False) if c.overwrite else ("add", True)


@departure(Indexing, "op_scatter_grad", SCATTER | {"updates": [3, 2]}, near="spare-updates")
def spare_rows_unwritten(k, c):
    found = Indexing.op_scatter_grad(k, c)
    found["updates"].reshape(-1)[len(k.rows(c)[1]) :] = 1e30
    return found


forced(
    Indexing,
    "self-always-included",
    PUT | {"reduce": "add", "include_self": False},
    near="include_self=false",
    include_self=True,
)


@departure(
    Indexing,
    "broadcasts",
    PUT | {"arr": [3, 2], "indices": [1, 3], "values": [1, 3], "reduce": "add"},
    near="put_along_axis/shapes",
)
def long_index_not_broadcast(k, c):
    return c.broadcast and c.indices.shape[c.axis] <= c.arr.shape[c.axis]


@departure(
    Indexing,
    "others",
    PUT | {"values": {"values": [[0, 2], [3, 4]]}, "reduce": "mul"},
    near="zero-factors",
)
def gradient_divides_by_factor(k, factors):
    return factors.prod() / factors


TIED = {"arr": {"values": [3, 1]}, "indices": {"values": [0, 1]}, "values": {"values": [3, 2]}}


@departure(
    Indexing,
    "op_put_along_axis_grad",
    PUT | TIED | {"axis": 0, "reduce": "amax", "include_self": False},
    near="tie-with-the-excluded",
)
def excluded_self_ties(k, c):
    found = Indexing.op_put_along_axis_grad(k, c)
    if c.reduce in ("amin", "amax") and not c.include_self:
        places, sources = k.elements(c)
        ties = k.fetch(c.values, sources) == c.arr.ravel()[places]
        found["values"].flat[sources[ties]] /= 2
    return found


@departure(
    Indexing,
    "op_put_along_axis_grad",
    PUT | {"indices": NEGATIVE, "reduce": "add"},
    near="put_along_axis/negative",
)
def gradient_keeps_negative_index(k, c):
    places, sources = k.elements(c)
    step = math.prod(c.arr.shape[k.axis(c.arr, c.axis) :])
    places = places - step * (np.resize(c.indices, len(places)) < 0)
    items = k.fetch(c.values, sources)
    dx, terms = k.combined_grad(c.arr, places, items, c.reduce, c.include_self, c.dout)
    return {"arr": dx, "values": k.accumulated(c.values, sources, terms)}


@departure(
    Indexing,
    "op_put_along_axis_grad",
    PUT | {"values": [3, 3], "broadcast": False},
    near="values=[3,5]",
)
def gradient_has_index_shape(k, c):
    found = Indexing.op_put_along_axis_grad(k, c)
    if c.broadcast or not c.values.ndim:
        return found
    return found | {"values": k.corner(found["values"], c.indices.shape)}


@departure(Indexing, "extent", ROI, near="under-a-pixel")
def small_boxes_widened(k, c, size):
    return max(size, size.dtype.type(1))


@departure(Indexing, "corners", ROI, near="roi_align/on-paper")
def boxes_not_shifted(k, c, box):
    return box * box.dtype.type(c.spatial_scale)


unchecked(Indexing, "padding-index", "padding-unchecked", "Any row is padding.", "no-such-padding")


@mutant(Indexing, "position", near="4294967297")
def index_cut_to_int32(k, index, length):
    """An index is narrowed before it is checked."""
    return Indexing.position(k, index.astype(np.int32), length)


@mutant(Indexing, "fetch", near="far-")
def offsets_of_sixteen_bits(k, x, places):
    """An offset passes through uint16."""
    return Indexing.fetch(k, x, places % 2**16)


@mutant(Indexing, "accumulated", near="one-row-often")
def repeated_gradients_overwrite(k, like, places, terms):
    """The gradient of a repeated index is stored, not added."""
    total = np.zeros(like.size, terms.dtype)
    total[places.ravel()] = terms.ravel()
    return total.reshape(like.shape)


@mutant(Indexing, "corner", near="broadcast=false")
def corner_read_as_contiguous(k, array, shape):
    """An input that is longer than the index is read with the index's strides."""
    own = Indexing.corner(k, array, shape)
    return array.ravel()[: own.size].reshape(shape)


@mutant(Indexing, "masked", near="padding-hides-nan")
def padding_by_product(k, rows, hidden):
    """The padding row is multiplied by 0."""
    return (rows * ~hidden + 0).astype(rows.dtype)


@mutant(Indexing, "frequencies", near="by-frequency")
def frequency_of_the_first_row(k, c):
    """Words are counted only in the first sentence."""
    return np.maximum(np.bincount(c.x[0].ravel(), minlength=len(c.weight)), 1)[:, None]


@mutant(Indexing, "classes", near="one_hot/inferred")
def classes_from_the_count(k, c):
    """Without num_classes, there is one class more than there should be."""
    return Indexing.classes(k, c) + (np.ravel(c.num_classes)[0] == -1)


@mutant(Indexing, "is_set", near="near-zero")
def nan_taken_as_zero(k, x):
    """The test is for a positive magnitude."""
    return np.abs(x) > 0


@mutant(Indexing, "selected", near="masked_select/shapes")
def mask_repeated_flat(k, c):
    """A mask is repeated in flat order, and not broadcast."""
    places, mask = k.broadcast(numbered(c.x.shape), c.mask)
    return places[np.resize(c.mask, mask.shape)]


@mutant(Indexing, "counts", near="reduce=mean")
def mean_always_counts_self(k, base, places, include_self):
    """A mean divides by one more, even without the input's element."""
    return Indexing.counts(k, base, places, True)


@mutant(Indexing, "span", near="slice_scatter/limits")
def slice_end_cut_to_int32(k, start, end, stride):
    """The end of a slice is narrowed."""
    return slice(start, int(np.int64(end).astype(np.int32)), stride)


@mutant(Indexing, "sample_count", near="whole-bins")
def one_sample_too_many(k, c, step):
    """The ceiling is taken as the floor plus 1."""
    return c.sampling_ratio if c.sampling_ratio > 0 else math.floor(step) + 1


@mutant(Indexing, "is_inside", near="past-the-edges")
def no_margin_around_the_image(k, at, length):
    """A sample in the pixel before the first is dropped."""
    return (at >= 0) & (at <= length)


@mutant(Indexing, "images", near="image-without-boxes")
def image_without_boxes_skipped(k, c):
    """An image without boxes is not counted."""
    counts = c.boxes_num[c.boxes_num > 0]
    return np.repeat(np.arange(len(counts)), counts)
