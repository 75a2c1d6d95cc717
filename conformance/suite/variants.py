"""Points of a matrix that differ only in arguments, made from one that was read in full."""

from collections.abc import Callable
from typing import Any

from conformance.ops.operator import Operator
from conformance.ops.registry import Operators
from conformance.suite import arguments, fields
from conformance.suite.drafts import RESERVED
from conformance.suite.ids import joined_id, spell, spelt_point
from conformance.suite.matrix import Matrix
from conformance.values import Case

MOST_MODELS = 256


class Variants:
    """`read` gives the case of a point."""

    def __init__(self, matrix: Matrix, read: Callable[[int], Case], operators: Operators) -> None:
        self.matrix, self.read, self.operators = matrix, read, operators
        # An axis of arguments sets one key, which is a parameter if it is no input.
        inputs = {name.lower() for op in operators.values() for name in op.inputs}
        params = {name.lower() for op in operators.values() for name in op.params}
        stated = fields.mapping(matrix.case, "matrix")
        self.keys = {
            place: key
            for place, axis in enumerate(matrix.axes)
            for key in axis[0].keys() & stated.keys()
            if key.lower() in params - inputs and key not in RESERVED
        }
        self._others = [place for place in range(len(matrix.axes)) if place not in self.keys]
        self._models: dict[tuple[int, ...], tuple[Case, dict[str, str]]] = {}
        self._arguments: dict[tuple[str, int, int], tuple[Any, bool, str]] = {}

    def build(self, number: int) -> Case:
        choice = self.matrix.choice(number)
        kind = tuple([choice[place] for place in self._others])
        if kind not in self._models:
            if len(self._models) == MOST_MODELS:
                self._models.clear()
            self._models[kind] = self.read(number), spelt_point(self.matrix.point(number))
            return self._models[kind][0]
        model, spelt = self._models[kind]
        op, params, spelt = self.operators[model.op], dict(model.params), dict(spelt)
        for place, key in self.keys.items():
            if (found := self._arguments.get((op.name, place, choice[place]))) is None:
                found = self._argument(op, place, choice[place])
            params[key], is_stated, spelt[key] = found
            if not is_stated:
                del params[key]
        params = {name: params[name] for name in op.params if name in params}
        name = joined_id(op.name, self.matrix.case.get("name", ""), spelt)
        return Case(**{**vars(model), "id": name, "params": params})

    def _argument(self, op: Operator, place: int, index: int) -> tuple[Any, bool, str]:
        """Its value, whether that is more than the default, and its spelling."""
        key, single = self.keys[place], self.matrix.axes[place][index]
        param = op.params[key]
        value = arguments.read_argument(single, key, param)
        found = value, arguments.is_stated(value, param), spell(single[key])
        self._arguments[op.name, place, index] = found
        return found
