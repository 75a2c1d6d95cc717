"""What a call is given: a type, fills, strides and a gradient."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.arrays import FLOATS, INTEGERS, STRIDES, grouped, slot_of
from conformance.cover.calls import inputs_of
from conformance.ops.operator import Draft, Operator
from conformance.seeded import PATTERNS

FILLS: tuple[str, ...] = (*PATTERNS, "integers", "integers", "wide", "wide", "positive", "arange")
FILLS += ("mixed", "mixed", "finite") * 2
FILLS += ("special", "huge", "tiny", "sparse")
INDEX_FILLS = ("zeros", "tiny", "integers", "arange")  # repeated, negative, and in a run
MASK_FILLS = ("masked", "ends", "rare", "sparse")
DOUT_FILLS = ("integers", "integers", "positive", "ones", "wide")


@dataclass(frozen=True)
class Data:
    dtype: str
    inputs: dict[str, Draft]  # a fill and strides for each input, and for `dout`
    grad: tuple[str, ...]

    @property
    def is_mixed(self) -> bool:
        return any(own.get("fill") in ("mixed", "finite") for own in self.inputs.values())


def _fills(op: Operator, name: str) -> Sequence[str]:
    slot = op.inputs[name]
    if slot.draw or slot.derive:
        return INDEX_FILLS if slot.dtype in INTEGERS else ()
    if slot.fill == "positive":  # others may be outside its domain
        return ()
    return MASK_FILLS if slot.dtype == "bool" else FILLS


def drawn(op: Operator, dtypes: Sequence[str], rng: random.Random) -> Data:
    def stated(fills: Sequence[str], unusual: float) -> Draft:
        fill = {"fill": rng.choice(fills)} if fills and rng.random() < unusual else {}
        return fill | ({"strides": rng.choice(STRIDES)} if rng.random() < 0.25 else {})

    dtype = rng.choice(dtypes)
    inputs = {
        name: stated(_fills(op, name), 0.4 if place else 0.75)
        for place, name in enumerate(op.data_first)
    }
    if len(inputs) > 1 and rng.random() < 0.35:  # data of one kind, so that ties and sums meet
        first = inputs[op.data_first[0]].get("fill")
        for name in inputs:
            inputs[name] |= {"fill": first} if first in _fills(op, name) else {}
    if not (op.gradient and dtype.startswith((*FLOATS, "complex")) and rng.random() < 0.7):
        return Data(dtype, inputs, ())
    names = [name for name, slot in op.inputs.items() if slot.differentiable and not slot.draw]
    if len(names) > 1 and rng.random() < 0.25:
        names = [name for name in names if rng.random() < 0.5]
    return Data(dtype, inputs | ({"dout": stated(DOUT_FILLS, 0.5)} if names else {}), tuple(names))


def given(draft: Draft, data: Data, op: Operator) -> Draft:
    """The call with these data. In a list, every second input is strided."""
    inputs = inputs_of(draft, op)
    for place, (name, stated) in enumerate(inputs.items()):
        if stated.get("dtype") == draft.get("dtype") and "dtype" in stated:
            stated["dtype"] = data.dtype
        if "shape" in stated and "values" not in stated:
            stated |= data.inputs[slot_of(name)]
        rank = len(stated.get("shape", ()))
        in_order = rank < 1 + (stated.get("strides") == "transposed")
        if in_order or (name != slot_of(name) and len(inputs) > 1 and place % 2 == 0):
            stated.pop("strides", None)
    if not inputs:
        return draft
    grad = [name for name in data.grad if name in map(slot_of, inputs)]
    asked = {"grad": grad, "dout": data.inputs["dout"] or None} if grad else {}
    return {**draft, **grouped(inputs), "dtype": data.dtype, **asked}
