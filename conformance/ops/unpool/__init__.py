"""max_unpool1d, max_unpool2d and max_unpool3d: scatter each value to its index."""

from functools import partial

from conformance.ops.arguments import window_restates
from conformance.ops.operator import Operator, Param, Slot
from conformance.ops.unpool import describe, generate, text
from conformance.ops.unpool.causes import CAUSES
from conformance.ops.unpool.definition import LAYOUTS, RULES, forward, gradient, pooling_indices

OPERATORS = tuple(
    Operator(
        f"max_unpool{dims}d",
        partial(forward, dims),
        definition=text.DEFINITION,
        working_bytes=(150, 0),
        inputs={"x": Slot(), "indices": Slot("int32", partial(pooling_indices, dims))},
        params={
            "kernel_size": Param(None, "integers", required=True),
            "stride": Param(None, "integers"),
            "padding": Param(0, "integers"),
            "data_format": Param(layout, "text", spellings=(layout,)),
            "output_size": Param(None, "integers"),
        },
        gradient=partial(gradient, dims),
        rules=RULES,
        causes=CAUSES,
        generate=partial(generate.generate, dims),
        restates=partial(window_restates, dims),
        resolved=("out_shape",),
        resolve=partial(describe.resolve, dims),
        features=partial(describe.features, dims),
        trace=partial(describe.trace, dims),
        smaller=generate.smaller,
        trivial=partial(dict, x=[1, 1, *[2] * dims], kernel_size=2),
    )
    for dims, layout in LAYOUTS.items()
)
