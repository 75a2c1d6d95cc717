"""grid_sample, pad and pixel shuffling in Paddle's API."""

import paddle
from paddle_api import Api, Params, named, taken
from paddle_tensors import Missing

CHANNELS_FIRST = {3: "NCL", 4: "NCHW", 5: "NCDHW"}


def _grid_sample(via: str, params: Params, rank: int) -> tuple[str, Params]:
    """Its signature is not asked for: from 3.3 it is a C function, which has none."""
    if via == "layer":
        raise Missing("grid_sample has no layer")
    return "grid_sample", params


def _pad(via: str, params: Params, rank: int) -> tuple[str, Params]:
    name = f"Pad{rank - 2}D" if via == "layer" else "pad"
    if via == "layer" and rank not in CHANNELS_FIRST:
        raise Missing("the layers pad inputs of rank 3 to 5")
    if params["data_format"] is None and (via == "layer" or paddle.__version__.startswith("2.")):
        params = {**params, "data_format": CHANNELS_FIRST.get(rank, "NCHW")}  # what None means
    if via == "layer":
        params = {"padding" if key == "pad" else key: value for key, value in params.items()}
    return name, taken(via, name, params, pad_from_left_axis=True)


APIS = {
    "grid_sample": Api(_grid_sample, ("x", "grid"), gradients=2),
    "pad": Api(_pad),
    "pixel_shuffle": Api(named("pixel_shuffle", "PixelShuffle")),
    "pixel_unshuffle": Api(named("pixel_unshuffle", "PixelUnshuffle")),
}
