"""The Paddle operators that a model may consist of and still be run.

Each reads and writes only its own tensors: none names a file, a host, a library or Python code.
An operator that is not listed is taken to do so. Old and new programs' names stand side by side.
"""

RANDOM = ("bernoulli", "gaussian", "gaussian_random", "randint", "uniform", "uniform_random")

_STRUCTURE = """
    data feed fetch builtin.combine builtin.constant builtin.parameter builtin.shadow_output
    builtin.slice builtin.split if while cf.yield conditional_block select_input select_output
    create_array array_length array_read array_to_tensor array_write lod_array_length
    read_from_array write_to_array tensor_array_to_tensor slice_array slice_array_dense
"""
_MAKING = """
    arange assign assign_out assign_value cast eye fill_any_like fill_constant
    fill_constant_batch_size_like fill_zeros_like full full_batch_size_like full_int_array
    full_like full_with_tensor linspace meshgrid numel one_hot one_hot_v2 range shape shape64 size
"""
_MOVING = """
    concat embedding expand expand_as expand_as_v2 expand_v2 flatten flatten2
    flatten_contiguous_range flip gather gather_nd index_put index_sample index_select lookup_table
    lookup_table_v2 masked_fill masked_select nonzero put_along_axis repeat_interleave reshape
    reshape2 roll scatter scatter_nd_add set_value set_value_with_tensor slice split split_with_num
    squeeze squeeze2 stack strided_slice take_along_axis tile transpose transpose2 tril tril_triu
    triu unbind unique unsqueeze unsqueeze2 unstack where where_index
"""
_ELEMENTWISE = """
    abs add add_n atan atan2 bitwise_and bitwise_not bitwise_or bitwise_xor ceil clip cos divide
    elementwise_add elementwise_div elementwise_floordiv elementwise_max elementwise_min
    elementwise_mod elementwise_mul elementwise_pow elementwise_sub equal erf exp floor floor_divide
    greater_equal greater_than increment isfinite isinf isnan less_equal less_than log log1p log2
    logical_and logical_not logical_or logical_xor maximum minimum multiply not_equal pow reciprocal
    remainder round rsqrt scale sign sin sqrt square subtract
"""
_ACTIVATIONS = """
    celu dropout elu gelu hard_sigmoid hard_swish hardsigmoid hardswish hardtanh leaky_relu
    log_softmax logsigmoid mish prelu relu relu6 selu sigmoid silu softmax softplus softsign swish
    tanh
"""
_REDUCING = """
    all any arg_max arg_min argmax argmin argsort cumsum logsumexp max mean min norm p_norm prod
    reduce_all reduce_any reduce_max reduce_mean reduce_min reduce_prod reduce_sum sum top_k
    top_k_v2 topk
"""
_LAYERS = """
    affine_channel batch_norm bmm conv2d conv2d_transpose conv3d conv3d_transpose deformable_conv
    depthwise_conv2d depthwise_conv2d_transpose einsum group_norm instance_norm layer_norm lrn
    matmul matmul_v2 mul rnn dequantize_linear quantize_linear
"""
_VISION = """
    affine_grid bicubic_interp bicubic_interp_v1 bicubic_interp_v2 bilinear_interp
    bilinear_interp_v1 bilinear_interp_v2 box_coder channel_shuffle distribute_fpn_proposals fold
    generate_proposals generate_proposals_v2 grid_sample grid_sampler interp_antialias linear_interp
    linear_interp_v1 linear_interp_v2 matrix_nms max_pool2d_with_index max_pool3d_with_index
    multiclass_nms multiclass_nms2 multiclass_nms3 nearest_interp nearest_interp_v1
    nearest_interp_v2 nms pad pad2d pad3d pixel_shuffle pixel_unshuffle pool2d pool3d prior_box
    roi_align roi_pool shuffle_channel temporal_shift trilinear_interp trilinear_interp_v1
    trilinear_interp_v2 unfold unpool unpool3d yolo_box
"""
_GROUPS = (_STRUCTURE, _MAKING, _MOVING, _ELEMENTWISE, _ACTIVATIONS, _REDUCING, _LAYERS, _VISION)
_PURE = frozenset(" ".join([*_GROUPS, *RANDOM]).split())


def is_pure(kind: str) -> bool:
    return kind.removesuffix("_") in _PURE  # the form that works in place
