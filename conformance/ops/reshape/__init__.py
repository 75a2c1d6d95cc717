"""reshape, and the operators `reshape` and `reshape2` beneath it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from conformance.arrays import DTYPES
from conformance.ops.formula import operator
from conformance.ops.notes import joined, noted
from conformance.ops.operator import Operator, Param
from conformance.ops.reshape import definition, generate
from conformance.ops.signature import Tensor


def _reshaping(formula: Callable[..., Any], **stated: Any) -> Operator:
    derived = operator(rules=definition.RULES, copies=True, shaped_by=definition.SOURCES, **stated)
    return replace(
        op := noted(definition.LENGTHS)(derived(formula)),
        gradient=partial(definition.gradient, op.gradient),
        generate=generate.generate,
        restates=lambda call: (),
        features=definition.features,
        smaller=generate.smaller,
        memory=None,
        working_bytes=(0, 0),
        trivial=lambda: {next(iter(op.inputs)): [2, 3], "shape": [3, 2]},
    )


RESHAPE = _reshaping(
    definition.reshape,
    x=Tensor(dtypes=DTYPES),
    shape=Param(None, "integers", required=True),
    causes=definition.CAUSES,
)
OP_RESHAPE = replace(
    _reshaping(
        definition.op_reshape,
        X=Tensor(dtypes=DTYPES),
        ShapeTensor=Param(None, "integers", tensor="each"),
        Shape=Param(None, "integers", tensor="whole"),
        shape=Param([], "integers"),
        inplace=Param(False, "flag"),
        causes=definition.CAUSES + definition.OPERATOR_CAUSES,
    ),
    generate=generate.generate_operator,
    optional=definition.optional,
)
OP_RESHAPE2 = replace(
    OP_RESHAPE,
    name="op_reshape2",
    definition=joined(OP_RESHAPE.definition, definition.XSHAPE),
    forward=partial(definition.with_xshape, OP_RESHAPE.forward),
    shape_outputs=("XShape",),
    plain=None,
)
OPERATORS = (RESHAPE, OP_RESHAPE, OP_RESHAPE2)
