"""Pooling in Paddle's API."""

from paddle_api import Api, named

LAYERS = {
    "max_pool": "MaxPool",
    "avg_pool": "AvgPool",
    "adaptive_max_pool": "AdaptiveMaxPool",
    "adaptive_avg_pool": "AdaptiveAvgPool",
}
APIS = {
    f"{function}{dims}d": Api(named(f"{function}{dims}d", f"{layer}{dims}D"))
    for function, layer in LAYERS.items()
    for dims in (1, 2, 3)
}
