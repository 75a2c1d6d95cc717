"""grid_sample: read an image or a volume at the points that a grid names."""

from conformance.ops.grid import definition, describe, generate, text
from conformance.ops.grid.causes import CAUSES
from conformance.ops.grid.validity import MODES, PADDING_MODES, RULES
from conformance.ops.operator import Operator, Param, Slot

OPERATORS = (
    Operator(
        "grid_sample",
        definition.forward,
        definition=text.DEFINITION,
        inputs={"x": Slot(), "grid": Slot()},
        params={
            "mode": Param("bilinear", "text", spellings=MODES),
            "padding_mode": Param("zeros", "text", spellings=PADDING_MODES),
            "align_corners": Param(True, "flag"),
        },
        gradient=definition.gradient,
        has_choice=definition.has_choice,
        rules=RULES,
        causes=CAUSES,
        generate=generate.generate,
        resolved=("out_shape",),
        resolve=describe.resolve,
        features=describe.features,
        trace=describe.trace,
        smaller=generate.smaller,
        trivial=lambda: {"x": [1, 1, 2, 2], "grid": [1, 2, 2, 2]},
    ),
)
