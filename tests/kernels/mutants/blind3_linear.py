"""A third round of faults in the linear family, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover
from kernels.mutants.registry import mutant
from kernels.plain_formulas import Formulas
from kernels.plain_linear import Linear as Plain


@mutant(Formulas, "_matmul", near="matmul")
def blind3_matmul_split_k_drops_remainder(k, c):
    """A depth from 512 with a small result is split 8 ways, and the remainder is lost."""
    a, b = k.matrices(c)
    depth = a.shape[-1]
    if depth < 512 or a.shape[-2] * b.shape[-1] > 1024 or depth != b.shape[-2]:
        return Formulas._matmul(k, c)
    out = k.product(a[..., : depth // 8 * 8], b[..., : depth // 8 * 8, :])
    return out.reshape(Formulas._matmul(k, c).shape)


@mutant(Formulas, "matrices", near="matmul")
def blind3_matmul_folded_batch_ignores_transpose(k, c):
    """When y is one matrix, the batch of x is folded into its rows before it is transposed."""
    a, b = Formulas.matrices(k, c)
    if c.transpose_x and a.ndim > 2 and b.ndim == 2 and a.size:
        a = c.x.reshape(a.shape[-1], -1).T.reshape(a.shape)
    return a, b


@mutant(Formulas, "matrices", near="matmul")
def blind3_matmul_partial_batch_broadcast_by_modulo(k, c):
    """The batch of y is found as the flat batch index modulo its count."""
    a, b = Formulas.matrices(k, c)
    if b.ndim > 3 and b.size and not hasattr(c, "dout"):
        b = np.resize(b, np.broadcast_shapes(a.shape[:-2], b.shape[:-2]) + b.shape[-2:])
    return a, b


@mutant(Formulas, "_matmul", near="matmul")
def blind3_matmul_edge_panel_overwrites_depth_blocks(k, c):
    """In the last, partial panel of 16 columns, each block of 256 in depth overwrites the last."""
    out, (a, b) = Formulas._matmul(k, c), k.matrices(c)
    start = max(a.shape[-1] - 1, 0) // 256 * 256
    edge = k.product(a[..., start:], b[..., start:, :]).reshape(out.shape)
    return np.where(leftover(b.shape[-1], 16), edge, out) if c.y.ndim > 1 else out


@mutant(Formulas, "_matmul_grad", near="matmul")
def blind3_matmul_grad_both_flags_y_untransposed(k, c):
    """With both flags set, the gradient of y is not transposed back."""
    found = Formulas._matmul_grad(k, c)
    if c.transpose_x and c.transpose_y and c.y.ndim > 1:
        found["y"] = found["y"].swapaxes(-1, -2).reshape(c.y.shape)
    return found


@mutant(Formulas, "_conv2d", near="conv2d")
def blind3_conv2d_pointwise_path_ignores_stride(k, c):
    """An unpadded 1x1 filter is one product, which reads the first pixels whatever the stride."""
    out = Formulas._conv2d(k, c)
    if c.weight.shape[2:] != (1, 1) or c.last or c.padding not in (0, "VALID", [0, 0]):
        return out
    dense = Formulas._conv2d(k, altered(c, stride=1))
    return dense.reshape(*out.shape[:2], c.x.shape[2] * c.x.shape[3])[
        ..., : out.shape[2] * out.shape[3]
    ].reshape(out.shape)


@mutant(Formulas, "_conv2d", near="conv2d")
def blind3_conv2d_depthwise_multiplier_by_modulo(k, c):
    """In a depthwise convolution, filter i reads channel i modulo the count."""
    out = Formulas._conv2d(k, c)
    if c.weight.shape[1] != 1 or c.groups == 1:
        return out
    order = np.arange(len(c.weight)).reshape(-1, c.groups).T.ravel()
    moved = altered(c, weight=c.weight[order], bias=None if c.bias is None else c.bias[order])
    return Formulas._conv2d(k, moved).take(np.argsort(order), 3 if c.last else 1)


@mutant(Formulas, "_conv2d", near="conv2d")
def blind3_conv2d_winograd_odd_edge_unwritten(k, c):
    """The 3x3 path for 16 channels or more makes 2x2 tiles, and leaves an odd last column."""
    out = Formulas._conv2d(k, c)
    dense = all(np.all(np.equal(each, 1)) for each in (c.stride, c.dilation, c.groups))
    if not dense or c.weight.shape[2:] != (3, 3) or c.weight.shape[1] < 16:
        return out
    late = leftover(c.lengths[1], 2)
    return cleared(out, late[:, None] if c.last else late)


@mutant(Formulas, "_conv2d", near="conv2d")
def blind3_conv2d_bias_added_for_each_channel_block(k, c):
    """Input channels go in blocks of 64, and each block adds the bias."""
    blocks = max(-(-c.weight.shape[1] // 64), 1) if c.weight.ndim == 4 else 1
    return Formulas._conv2d(k, c if c.bias is None else altered(c, bias=c.bias * blocks))


@mutant(Formulas, "patches", near="conv2d")
def blind3_conv2d_right_padding_reads_next_row(k, c):
    """Only the flat index is checked on the right, so the padding there reads the next row."""
    padded, inside, taps = Formulas.patches(k, c)
    rows, columns = inside[1:]
    width = min(padded.shape[3] - columns.stop, columns.stop - columns.start)
    if rows.stop > rows.start:
        below = padded[..., rows.start + 1 : rows.stop, columns.start : columns.start + width]
        padded[..., rows.start : rows.stop - 1, columns.stop : columns.stop + width] = below
    return padded, inside, taps


@mutant(Formulas, "_conv2d_grad", near="conv2d")
def blind3_conv2d_weight_grad_last_images_dropped(k, c):
    """The weight's gradient takes 4 images a step, and forgets the last few."""
    found = Formulas._conv2d_grad(k, c)
    dout = cleared(c.dout, leftover(len(c.dout), 4)[:, None, None, None])
    return found | {"weight": Formulas._conv2d_grad(k, altered(c, dout=dout))["weight"]}


@mutant(Plain, "right_factor", near="bmm")
def blind3_bmm_square_right_read_by_columns(k, c):
    """The packed path for square matrices of 16 or more in multiples of 8 reads y by columns."""
    n = c.y.shape[1]
    return c.y.swapaxes(1, 2) if n == c.y.shape[2] >= 16 and n % 8 == 0 else c.y


@mutant(Plain, "op_linear", near="linear")
def blind3_linear_one_row_path_omits_bias(k, c):
    """A single row goes to the matrix-vector routine, which has no bias."""
    return Plain.op_linear(k, altered(c, bias=None) if c.x.ndim and len(k.rows(c.x)) == 1 else c)


@mutant(Plain, "implied", near="einsum")
def blind3_einsum_implicit_output_in_order_seen(k, left):
    """Without an arrow, the free labels keep the order in which they appear."""
    return "".join(label for label in left if label.isalpha() and left.count(label) == 1)


@mutant(Plain, "op_conv1d", near="conv1d")
def blind3_conv1d_uneven_padding_made_even(k, c):
    """A pair of paddings is kept as its total, which is then shared evenly."""
    if isinstance(c.padding, list) and np.shape(c.padding) == (2,):
        total = sum(c.padding)
        c = altered(c, padding=[total // 2, total - total // 2])
    return Plain.op_conv1d(k, c)


@mutant(Plain, "dilation", near="conv3d")
def blind3_conv3d_depth_dilation_used_for_height(k, c):
    """The height takes the depth's dilation, where that does not widen the window."""
    gaps = Plain.dilation(k, c)
    return [gaps[0], min(gaps[:2]), gaps[2]] if c.dims == 3 else gaps


@mutant(Plain, "uncropped", near="conv2d_transpose")
def blind3_conv2d_transpose_output_padding_split(k, c, windows, least, added):
    """The output padding is shared between both sides, the larger half in front."""
    front = (np.array(added) + 1) // 2
    out = k.scattered(c, windows, least + added)
    return np.pad(out, [(0, 0), (0, 0), *((n, 0) for n in front)])[
        ..., : out.shape[2], : out.shape[3]
    ]


@mutant(Plain, "weights", near="scaled_dot_product_attention")
def blind3_attention_earlier_blocks_not_rescaled(k, c):
    """With keys in blocks of 64, earlier blocks are not rescaled when the maximum rises."""
    logits = k.logits(c)
    length = logits.shape[-1]
    ends = np.minimum(np.arange(length) // 64 * 64 + 63, length - 1)
    top = np.maximum.accumulate(logits, -1)[..., ends]
    e = np.exp(logits - np.where(top == -np.inf, 0, top))
    return e / e.sum(-1, keepdims=True)


@mutant(Plain, "scale", near="scaled_dot_product_attention")
def blind3_attention_scale_from_padded_head(k, c):
    """The default scale uses the head size after it is padded to a multiple of 8."""
    return (-(-c.query.shape[-1] // 8) * 8) ** -0.5 if c.scale is None else c.scale


@mutant(Plain, "masked", near="scaled_dot_product_attention")
def blind3_attention_mask_of_first_head(k, logits, mask):
    """The mask's stride over heads is 0."""
    return Plain.masked(k, logits, mask[..., :1, :, :] if mask.ndim > 2 else mask)
