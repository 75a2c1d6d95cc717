"""A further round of faults in products and convolutions, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover, numbered, rounded_to
from kernels.mutants.registry import mutant
from kernels.plain_formulas import Formulas
from kernels.plain_linear import Linear as Plain

ATTENTION = "scaled_dot_product_attention"


@mutant(Formulas, "_matmul", near="matmul")
def blind2_matmul_split_k_drops_remainder(k, c):
    """An inner length from 1024 is split in four equal parts, and the remainder is lost."""
    out, (a, b) = Formulas._matmul(k, c), k.matrices(c)
    length = a.shape[-1] // 4 * 4
    return (a[..., :length] @ b[..., :length, :]).reshape(out.shape) if length >= 1024 else out


@mutant(Formulas, "_matmul", near="matmul")
def blind2_matmul_folded_batch_ignores_transpose(k, c):
    """A batch times one matrix is folded into rows, as if x were not transposed."""
    if c.x.ndim > 2 and c.y.ndim == 2 and c.transpose_x:
        c = altered(c, x=c.x.reshape(c.x.swapaxes(-1, -2).shape), transpose_x=False)
    return Formulas._matmul(k, c)


@mutant(Formulas, "_matmul", near="matmul")
def blind2_matmul_batch_offset_by_modulo(k, c):
    """The matrix of y is found as `batch % count`, which broadcasts only leading axes."""
    out, (a, b) = Formulas._matmul(k, c), k.matrices(c)
    if min(c.x.ndim, c.y.ndim) < 3 or not b.size or not out.size:
        return out
    return a @ np.resize(b, (*out.shape[:-2], *b.shape[-2:]))


@mutant(Formulas, "_matmul", near="matmul")
def blind2_matmul_edge_tile_overwrites_panels(k, c):
    """The columns after the last tile of 16 keep only the last panel of 256 inner steps."""
    out, (a, b) = Formulas._matmul(k, c), k.matrices(c)
    start = (a.shape[-1] - 1) // 256 * 256
    if start <= 0:
        return out
    last = a[..., start:] @ b[..., start:, :]
    return np.where(leftover(b.shape[-1], 16), last, a @ b).reshape(out.shape)


@mutant(Formulas, "_matmul", near="matmul")
def blind2_matmul_one_row_path_ignores_transpose(k, c):
    """A matrix of one row takes a matrix-vector path, which reads y as if not transposed."""
    if c.x.ndim == c.y.ndim == 2 and c.transpose_y and len(k.matrices(c)[0]) == 1:
        c = altered(c, y=c.y.reshape(c.y.shape[::-1]), transpose_y=False)
    return Formulas._matmul(k, c)


@mutant(Formulas, "_matmul_grad", near="matmul")
def blind2_matmul_grad_both_flags_wrong_layout(k, c):
    """With both flags, the gradient of y is written in the layout of its transpose."""
    found = Formulas._matmul_grad(k, c)
    if c.transpose_x and c.transpose_y and min(c.x.ndim, c.y.ndim) > 1:
        found["y"] = found["y"].swapaxes(-1, -2).reshape(c.y.shape)
    return found


@mutant(Formulas, "_conv2d", near="conv2d")
def blind2_conv2d_pointwise_path_ignores_stride(k, c):
    """The path for 1 x 1 filters reads the first pixels of a plane, whatever the stride."""
    out = Formulas._conv2d(k, c)
    if c.weight.shape[2:] != (1, 1) or not out.size:
        return out
    dense = Formulas._conv2d(k, altered(c, stride=1))
    if c.last:
        return dense.reshape(len(out), -1)[:, : out[0].size].reshape(out.shape)
    return dense.reshape(*out.shape[:2], -1)[..., : out[0, 0].size].reshape(out.shape)


@mutant(Formulas, "_conv2d", near="conv2d")
def blind2_conv2d_depthwise_multiplier_by_modulo(k, c):
    """A depthwise filter reads channel `o % C`, and not `o // multiplier`."""
    out, count = Formulas._conv2d(k, c), len(c.weight)
    if c.weight.shape[1] != 1 or count <= c.groups:
        return out
    x = c.x.take(np.arange(count) % c.groups, 3 if c.last else 1)
    return Formulas._conv2d(k, altered(c, x=x, groups=count))


@mutant(Formulas, "_conv2d", near="conv2d")
def blind2_conv2d_winograd_odd_edge_unwritten(k, c):
    """3 x 3 filters at stride 1, from 16 channels, go by tiles of 2 and lose an odd last row."""
    out = Formulas._conv2d(k, c)
    dense = np.all(np.equal(c.stride, 1)) and np.all(np.equal(c.dilation, 1)) and c.groups == 1
    if not dense or c.weight.shape[2:] != (3, 3) or c.weight.shape[1] < 16:
        return out
    return cleared(out, leftover(c.lengths[0], 2).reshape(-1, *[1] * (2 if c.last else 1)))


@mutant(Formulas, "_conv2d", near="conv2d")
def blind2_conv2d_bias_for_each_channel_block(k, c):
    """The bias is added once for every block of 64 input channels."""
    Formulas._conv2d(k, c)
    blocks = max(-(-c.weight.shape[1] // 64), 1)
    return Formulas._conv2d(k, c if c.bias is None else altered(c, bias=c.bias * blocks))


@mutant(Formulas, "factors", near="conv2d")
def blind2_conv2d_group_start_aligned_to_blocks(k, c, padded, taps):
    """With more than 8 channels to a group, a group starts at the block of 8 that holds it."""
    width = c.weight.shape[1]
    if width > 8:
        starts = np.arange(c.groups)[:, None] * width // 8 * 8
        padded = padded[:, (starts + np.arange(width)).ravel()]
    return Formulas.factors(k, c, padded, taps)


@mutant(Formulas, "same", near="conv2d")
def blind2_conv2d_same_front_ignores_length(k, n, reach, stride):
    """SAME pads the front by (reach - stride) // 2, as if the stride divided the length."""
    before, after = Formulas.same(k, n, reach, stride)
    first = max(reach - stride, 0) // 2
    return first, before + after - first


@mutant(Formulas, "_conv2d_grad", near="conv2d")
def blind2_conv2d_grad_weight_last_batch_chunk(k, c):
    """Images go 16 at a time, and each chunk overwrites the weight's gradient."""
    found, start = Formulas._conv2d_grad(k, c), (len(c.x) - 1) // 16 * 16
    if start > 0:
        last = altered(c, x=c.x[start:], dout=c.dout[start:])
        found["weight"] = Formulas._conv2d_grad(k, last)["weight"]
    return found


@mutant(Plain, "right_factor", near="bmm")
def blind2_bmm_batch_stride_of_aligned_rows(k, c):
    """float16 matrices of y are taken to start at multiples of 8 elements."""
    if c.type != np.float16 or not c.y.size:
        return c.y
    pitch = -(-c.y[0].size // 8) * 8
    return c.y.take(np.arange(len(c.y))[:, None, None] * pitch + numbered(c.y[0]), mode="wrap")


@mutant(Plain, "op_linear", near="linear")
def blind2_linear_one_row_path_lacks_bias(k, c):
    """A single row takes a matrix-vector path, which has no bias."""
    out = Plain.op_linear(k, c)
    return Plain.op_linear(k, altered(c, bias=None)) if len(k.rows(c.x)) == 1 else out


@mutant(Plain, "op_linear_grad", near="linear")
def blind2_linear_grad_rows_in_unlike_orders(k, c):
    """For the weight, a 3-D x is folded time first and dout batch first."""
    return Plain.op_linear_grad(
        k, altered(c, x=c.x.swapaxes(0, 1).reshape(c.x.shape)) if c.x.ndim == 3 else c
    )


@mutant(Plain, "contracted", near="einsum")
def blind2_einsum_summed_labels_in_own_order(k, terms, out, arrays):
    """Each of two operands folds its summed axes in its own order."""
    found = Plain.contracted(k, terms, out, arrays)
    if len(terms) != 2 or any(len(set(term)) < len(term) for term in terms):
        return found
    ours, theirs = (
        [n for n in term if n not in out and all(n in t for t in terms)] for term in terms
    )
    source, target = ([terms[1].index(n) for n in order] for order in (theirs, ours))
    front = range(len(ours))
    moved = np.moveaxis(arrays[1], source, front).reshape(
        np.moveaxis(arrays[1], target, front).shape
    )
    return Plain.contracted(k, terms, out, [arrays[0], np.moveaxis(moved, front, target)])


@mutant(Plain, "op_conv1d", near="conv1d")
def blind2_conv1d_padding_reads_neighbours(k, c):
    """Only the ends of the whole batch are tested, so that padding reads the next sample."""

    def padded(c, image):
        before, after = c.pads[0]
        line = np.pad(image.swapaxes(0, 1).reshape(image.shape[1], -1), [(0, 0), (before, after)])
        length = image.shape[2]
        places = np.arange(len(image))[:, None] * length + np.arange(before + length + after)
        return line[:, places].swapaxes(0, 1)

    kernel = Plain()
    kernel.padded = padded if c.x.size else kernel.padded
    return kernel.op_conv1d(c)


@mutant(Plain, "dilation", near="conv3d")
def blind2_conv3d_depth_has_dilation_of_height(k, c):
    """The depth takes the height's dilation where that is the smaller."""
    gaps = Plain.dilation(k, c)
    return [min(gaps[:2]), *gaps[1:]] if c.dims == 3 else gaps


@mutant(Plain, "uncropped", near="conv2d_transpose")
def blind2_conv2d_transpose_added_edge_is_blank(k, c, windows, least, added):
    """What output_padding adds is zeros, and not the cropped part of the image."""
    return np.pad(k.scattered(c, windows, least), [(0, 0), (0, 0), *((0, n) for n in added)])


@mutant(Plain, "op_conv2d_transpose", near="conv2d_transpose")
def blind2_conv2d_transpose_stores_without_overlap_test(k, c):
    """Filters no longer than the stride are stored and not added, though dilation overlaps them."""

    def deposit(target, terms):
        apart = np.less_equal(c.kernel, c.stride).all()
        target[...] = terms if apart else target + terms

    kernel = Plain()
    kernel.deposit = deposit
    return kernel.op_conv2d_transpose(c)


@mutant(Plain, "scale", near=ATTENTION)
def blind2_attention_scale_of_padded_head(k, c):
    """Heads wider than 32 are padded to a multiple of 32, and the scale uses that width."""
    width = c.query.shape[-1]
    return (-(-width // 32) * 32) ** -0.5 if c.scale is None and width > 32 else Plain.scale(k, c)


@mutant(Plain, "weights", near=ATTENTION)
def blind2_attention_accumulator_not_rescaled(k, c):
    """Keys go by blocks of 128, and a new maximum rescales the sum but not the accumulator."""
    logits, weights = k.logits(c), Plain.weights(k, c)
    top = logits.max(-1, keepdims=True)
    for end in range(128, logits.shape[-1], 128):
        seen = logits[..., :end].max(-1, keepdims=True)
        weights[..., end - 128 : end] *= np.exp(np.where(np.isfinite(seen), top - seen, 0))
    return weights


@mutant(Plain, "causal", near=ATTENTION)
def blind2_attention_causal_only_in_diagonal_tiles(k, logits):
    """With 64 queries and 32 keys to a tile, only a tile's last block of keys is masked."""
    rows, columns = np.ogrid[: logits.shape[-2], : logits.shape[-1]]
    last = np.minimum(rows // 64 * 2 + 1, (logits.shape[-1] - 1) // 32)
    return np.where((columns <= rows) | (columns // 32 < last), logits, -np.inf)


@mutant(Plain, "masked", near=ATTENTION)
def blind2_attention_mask_of_first_head(k, logits, mask):
    """A 4-D mask has no stride for its heads."""
    return Plain.masked(k, logits, mask[:, :1] if mask.ndim == 4 else mask)


@mutant(Plain, "logits", near=ATTENTION)
def blind2_attention_scores_stored_before_scaling(k, c):
    """For float16, q k^T is stored in float16 before it is scaled, and overflows."""
    logits = Plain.logits(k, c)
    if c.type != np.float16:
        return logits
    stored = rounded_to(c.q @ c.k.swapaxes(-1, -2), np.float16)
    return np.where(np.isinf(stored), logits + stored, logits)


@mutant(Plain, "of_shared_heads", near=ATTENTION)
def blind2_attention_grad_groups_summed_by_modulo(k, c, g, like):
    """The gradients of shared heads are gathered by `h % own`, and not by `h // group`."""
    return Plain.of_shared_heads(
        k, altered(c, heads=np.arange(len(c.heads)) % like.shape[-2]), g, like
    )
