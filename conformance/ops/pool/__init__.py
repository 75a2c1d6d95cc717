"""Max and average pooling, with sliding or adaptive windows, over one to three axes."""

from functools import partial

from conformance.arrays import DTYPES
from conformance.ops.formula import Formula
from conformance.ops.operator import Operator, Param, once_per_call
from conformance.ops.pool import definition, describe, generate, text
from conformance.ops.pool.average import average
from conformance.ops.pool.causes import causes
from conformance.ops.pool.plan import Kind, optional, partly_open
from conformance.ops.signature import Tensor
from conformance.ops.windows import PADDINGS


def _params(kind: Kind) -> dict[str, Param]:
    params = {"output_size": Param(required=True)}
    if not kind.adaptive:
        params = {
            "kernel_size": Param(None, "integers", required=True),
            "stride": Param(None, "integers"),
            "padding": Param(0, spellings=PADDINGS),
            "ceil_mode": Param(False, "flag"),
        }
    if kind.maximum:
        params["return_mask"] = Param(False, "flag")
    elif not kind.adaptive:
        params["exclusive"] = Param(True, "flag")
        if kind.dims > 1:
            params["divisor_override"] = Param(None, "number")
    if kind.has_layout:
        params["data_format"] = Param(kind.layouts[0], "text", spellings=kind.layouts)
    return params


def _operator(kind: Kind) -> Operator:
    mean = Formula(partial(average, kind), {"x": Tensor(dtypes=DTYPES)})
    return Operator(
        kind.name,
        partial(definition.forward, kind) if kind.maximum else mean.forward,
        definition=text.definition(kind),
        params=_params(kind),
        gradient=partial(definition.gradient, kind) if kind.maximum else mean.gradient,
        has_choice=once_per_call(partial(definition.has_choice, kind)),
        rules=kind.rules,
        causes=causes(kind),
        generate=partial(generate.generate, kind),
        optional=partial(optional, kind),
        partly_open=partial(partly_open, kind),
        readings=() if kind.adaptive else ("last-window-dropped",),
        restates=partial(describe.restates, kind),
        resolved=("out_shape",) if kind.adaptive else ("out_shape", "pads"),
        resolve=partial(describe.resolve, kind),
        features=partial(describe.features, kind),
        trace=partial(describe.trace, kind),
        smaller=generate.smaller,
        trivial=lambda: {
            "x": [1, 1, *[4] * kind.dims],
            "output_size" if kind.adaptive else "kernel_size": 2,
        },
    )


OPERATORS = tuple(
    _operator(Kind(dims, maximum, adaptive))
    for adaptive in (False, True)
    for maximum in (True, False)
    for dims in (1, 2, 3)
)
