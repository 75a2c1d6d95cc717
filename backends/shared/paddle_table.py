"""Every operator of Paddle's Python API, with its inputs and its layer."""

import paddle
import paddle_activations
import paddle_binary
import paddle_indexing
import paddle_linear
import paddle_moves
import paddle_norms
import paddle_reductions
import paddle_unary
from paddle_api import Api, Params, named, taken
from paddle_tensors import Missing

CHANNELS_FIRST = {3: "NCL", 4: "NCHW", 5: "NCDHW"}


def _pad(via: str, params: Params, rank: int) -> tuple[str, Params]:
    name = f"Pad{rank - 2}D" if via == "layer" else "pad"
    if via == "layer" and rank not in CHANNELS_FIRST:
        raise Missing("the layers pad inputs of rank 3 to 5")
    if params["data_format"] is None and (via == "layer" or paddle.__version__.startswith("2.")):
        params = {**params, "data_format": CHANNELS_FIRST.get(rank, "NCHW")}  # what None means
    if via == "layer":
        params = {"padding" if key == "pad" else key: value for key, value in params.items()}
    return name, taken(via, name, params, pad_from_left_axis=True)


_RESIZE = named("interpolate", "Upsample")


def _interpolate(via: str, params: Params, rank: int) -> tuple[str, Params]:
    if params["data_format"] is None and paddle.__version__.startswith("2."):
        since = {3: "NCW", 5: "NCDHW"}.get(rank, "NCHW")  # what None means in later releases
        params = {**params, "data_format": since}
    return _RESIZE(via, params, rank)


WINDOWS = {
    "max_pool": "MaxPool",
    "avg_pool": "AvgPool",
    "adaptive_max_pool": "AdaptiveMaxPool",
    "adaptive_avg_pool": "AdaptiveAvgPool",
}
APIS = {
    **paddle_activations.APIS,
    **paddle_unary.APIS,
    **paddle_binary.APIS,
    **paddle_reductions.APIS,
    **paddle_moves.APIS,
    **paddle_indexing.APIS,
    **paddle_linear.APIS,
    **paddle_norms.APIS,
    "add": Api(named("add"), ("x", "y")),
    "concat": Api(named("concat")),
    "conv2d": Api(named("conv2d"), ("x", "weight", "bias")),
    "grid_sample": Api(named("grid_sample"), ("x", "grid")),
    "interpolate": Api(_interpolate),
    "layer_norm": Api(named("layer_norm"), ("x", "weight", "bias")),
    "matmul": Api(named("matmul"), ("x", "y")),
    "pad": Api(_pad),
    "pixel_shuffle": Api(named("pixel_shuffle", "PixelShuffle")),
    "pixel_unshuffle": Api(named("pixel_unshuffle", "PixelUnshuffle")),
    "sigmoid": Api(named("sigmoid", "Sigmoid")),
    "softmax": Api(named("softmax", "Softmax")),
    "split": Api(named("split")),
    "sum": Api(named("sum")),
}
for dims in (1, 2, 3):
    for function, layer in WINDOWS.items():
        APIS[f"{function}{dims}d"] = Api(named(f"{function}{dims}d", f"{layer}{dims}D"))
    unpool = named(f"max_unpool{dims}d", f"MaxUnPool{dims}D")
    APIS[f"max_unpool{dims}d"] = Api(unpool, ("x", "indices"))
