"""What each feature of a case means, for `conformance ops` and the manual."""

import re
from collections.abc import Iterable

# A key may name several features.
# Of every operator, a user's too.
GENERAL = {
    "op via": "as in the case",
    "saved_as.opset saved_as.format": "only where the case states them",
    "dtype rank fill": "of the first input; `fill` is `values` for literal values and files",
    "grad": "whether a gradient is checked",
    "first_input_fixed": "true where only other inputs get a gradient, and absent otherwise",
    "strided": "whether an input or `dout` is not contiguous",
}
MEANINGS = {
    "empty": "whether an input has no elements",
    "empty_output": "whether the result has no elements",
    "empty_plane": "whether a sample or the weight has no elements",
    "batch": "the number of samples in the input",
    "channels": "the number of channels in the input",
    "in_d in_h in_w": "the input's depth (d), height (h) or width (w), if it has that axis",
    "out_d out_h out_w": "the output's depth (d), height (h) or width (w), if it has that axis",
    "channels_last": "whether the channels are the last axis",
    "broadcast": "whether inputs that broadcast differ in shape",
    "axis_count": "how many axes the case states: 1 for a number, and 0 for `null` or `[]`",
    "dtype_given": "the parameter `dtype`",
    "past_int32": "whether an argument is an integer that int32 cannot hold",
    "negative_index": "whether an index is negative",
    "index_dtype indices_dtype": "the type of the indices",
    "label_dtype": "the type of the labels",
    "spare_updates": "whether there are more updates than indices",
    "smoothed": "whether the labels are smoothed",
    "classes_last": "whether the classes are the last axis",
    "has_ellipsis": "whether the equation has `...`",
    "has_diagonal": "whether a label comes twice in an operand",
    "shrinks": "whether any axis shrinks",
    "shrink": "the input's area over the output's",
    "axis_shrink": "the largest factor by which one axis shrinks",
    "axis_growth": "the largest factor by which one axis grows",
    "size_as scale_as shape_as pad_as": (
        "the argument's form: `number`, `list`, `tensor`, `tensors` (a list with some) or null"
    ),
    "size_from": "the source of the size that wins; `out_w` for the attributes",
    "size_sources": "the stated sources that outrank `out_d`, `out_h` and `out_w`, joined by `+`",
    "overruns": "whether a scale that a size overrides would sample past the input's end",
    "shape_from": "the source of the shape that wins",
    "pooling": "`max` or `avg`",
    "adaptive": "whether the pooling is adaptive",
    "masked_window": "whether a window has inputs, but none above float32's lowest number",
    "padding_as": "the form of `padding`: `number`, `word`, `axes`, `sides` or `pairs`",
    "padded": "whether some axis is padded",
    "padding_uneven": "whether some axis is padded unequally at its ends",
    "padding_over_half": "whether some padding is more than half the kernel",
    "kernel_over_input": "whether the kernel is longer than some axis",
    "overhang": "whether `ceil_mode` lets a last window pass the padding",
    "empty_window": "whether some window holds no input",
    "output_size_as": (
        "the form of `output_size`, as for `size_as`; for unpooling `spatial`, `whole` or null"
    ),
    "divides": "whether every output length divides the input's",
    "grows": "whether some output length exceeds the input's",
    "unit_axis": "whether a spatial axis of `x` has length 1",
    "outside": "whether the grid leaves [-1, 1]",
    "grid_finite": "whether the grid is all finite",
    "pad_axes": "whether `pad` is for the `spatial` axes or for `any`",
    "crops": "whether a width is negative",
    "past_length": "whether a width exceeds its axis",
}
OF_AN_INPUT = {
    r"has_(\w+)": "whether `{}` is given as a tensor",
    r"(\w+)_count": "the number of tensors in `{}`",
    r"(\w+)_rank": "the rank of `{}`",
}
NAMED_LENGTH = "a length in the inputs' shapes, by its name in their `axes`"
_BY_NAME = {name: text for names, text in MEANINGS.items() for name in names.split()}


def meaning(feature: str, inputs: Iterable[str]) -> str:
    """Any feature that is not listed is a named length of a formula's signature."""
    for pattern, text in OF_AN_INPUT.items():
        if (match := re.fullmatch(pattern, feature)) and match[1] in inputs:
            return text.format(match[1])
    return _BY_NAME.get(feature, NAMED_LENGTH)
