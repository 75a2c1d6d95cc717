"""The Paddle operators that a model may consist of and still be run.

Each reads and writes only its own tensors: none names a file, a host, a library or Python code.
Those that we import are pure, and so are those listed here. No other is taken to be.
Old and new programs' names stand side by side.
"""

from conformance.importers.paddle_fields import KINDS

RANDOM = ("bernoulli", "gaussian", "gaussian_random", "randint", "uniform", "uniform_random")

_STRUCTURE = """
    data feed fetch builtin.combine builtin.constant builtin.parameter builtin.shadow_output
    builtin.slice builtin.split if while cf.yield conditional_block select_input select_output
    create_array array_length array_read array_to_tensor array_write lod_array_length
    read_from_array write_to_array tensor_array_to_tensor slice_array slice_array_dense
"""
_OTHERS = """
    acos acosh addmm affine_channel affine_grid amax amin asin asinh assign_out assign_value atan
    atan2 atanh bitwise_xor box_coder brelu celu channel_shuffle conv3d_transpose cosh cumprod
    deformable_conv dequantize_linear distribute_fpn_proposals dot eye fill_constant_batch_size_like
    fold full full_batch_size_like full_int_array generate_proposals generate_proposals_v2
    hard_shrink hardshrink hardtanh increment index_add index_put isclose kthvalue logical_xor
    logsigmoid lrn matrix_nms maxout multiclass_nms multiclass_nms2 multiclass_nms3 mv nms norm
    prior_box quantize_linear reduce_amax reduce_amin repeat_interleave reverse rnn roi_pool
    scatter_nd_add searchsorted selu share_data shuffle_channel sinh softshrink softsign stanh tan
    tanh_shrink temporal_shift thresholded_relu trunc unbind unfold unique unstack yolo_box
"""
_PURE = frozenset([*KINDS, *RANDOM, *_STRUCTURE.split(), *_OTHERS.split()])


def is_pure(kind: str) -> bool:
    return kind.removesuffix("_") in _PURE  # the form that works in place
