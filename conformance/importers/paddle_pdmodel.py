"""A `.pdmodel` as it is stored, and smaller ones made of its operators."""

from collections.abc import Mapping
from dataclasses import dataclass

from conformance.graph.structure import Port
from conformance.importers.paddle_files import Excerpt, ModelFile
from conformance.importers.paddle_units import Unit
from conformance.importers.paddle_weights import desc_of, port_in
from conformance.importers.paddle_wire import Field, encoded, field, fields, values

# The numbers of fields in Paddle's framework.proto.
_BLOCKS = 1  # of a program
_VARS, _OPS = 3, 4  # of a block
_NAME, _TYPE, _PERSISTABLE, _CHECK_FEED = 1, 2, 3, 4  # of a variable; an attribute starts alike
_INPUTS, _OUTPUTS, _KIND, _ATTRIBUTES = 1, 2, 3, 4  # of an operator
_ARGUMENTS = (2,)  # of an input or an output
_INTEGER, _INNER_BLOCKS, _VARIABLES = 3, (12, 14), (17, 18)  # of an attribute
_DENSE = 3  # of a variable's type
# The types of variables.
_TENSOR, _FEED, _FETCH = 7, 9, 10


@dataclass
class _Renamed:
    """A unit's operators, with the names of its tensors."""

    ops: list[bytes]
    blocks: dict[int, bytes]
    variables: dict[str, str]  # the file's variable, for each name that they use


class PdmodelFile(ModelFile):
    def __init__(self, data: bytes) -> None:
        self._program = fields(data)
        self._blocks = [fields(each) for each in values(self._program, _BLOCKS)]
        self._ops = values(self._blocks[0], _OPS)
        self.places = len(self._ops)
        declared = map(fields, values(self._blocks[0], _VARS))
        self._declared = {values(each, _NAME)[0].decode(): each for each in declared}
        self.weights = {k: port for k, v in self._declared.items() if (port := _weight(v))}
        self.variables = {name: name for name in self.weights}
        self._renamed: dict[int, _Renamed] = {}

    def written(self, excerpt: Excerpt) -> bytes:
        declared = {"feed": _variable("feed", _FEED), "fetch": _variable("fetch", _FETCH)}
        declared |= {k: _variable(k, port, _CHECK_FEED) for k, port in excerpt.inputs.items()}
        for name, port in excerpt.weights.items():
            own = name in self.weights
            declared[name] = encoded(*self._declared[name]) if own else _variable(name, port)
        ops = [_op("feed", "feed", name, column) for column, name in enumerate(excerpt.inputs)]
        blocks: dict[int, bytes] = {}
        for renamed in map(self._rename, excerpt.units):
            ops += renamed.ops
            blocks |= renamed.blocks
            for name, variable in renamed.variables.items():
                if name not in declared and variable in self._declared:
                    kept = (v for v in self._declared[variable] if v.number != _NAME)
                    transient = (v for v in kept if v.number != _PERSISTABLE)
                    declared[name] = encoded(field(_NAME, name), *transient)
        ops += [_op("fetch", name, "fetch", column) for column, name in enumerate(excerpt.outputs)]
        blocks[0] = encoded(
            *self._bare(0),
            *(field(_VARS, each) for each in declared.values()),
            *(field(_OPS, each) for each in ops),
        )
        # Blocks are named by their places, so those that are not needed stay, empty.
        listed = (blocks.get(k) or encoded(*self._bare(k)) for k in range(max(blocks) + 1))
        others = (each for each in self._program if each.number != _BLOCKS)
        return encoded(*(field(_BLOCKS, each) for each in listed), *others)

    def _bare(self, block: int) -> list[Field]:
        return [each for each in self._blocks[block] if each.number not in (_VARS, _OPS)]

    def _rename(self, unit: Unit) -> _Renamed:
        if (place := unit.places[0]) not in self._renamed:
            copies = [_op("assign", old, unit.reads[k]) for k, old in unit.copies.items()]
            found = self._renamed[place] = _Renamed(copies, {}, {})
            # Within a branch or a loop, what is written is also read.
            reads = {**unit.writes, **unit.reads}
            found.ops += [self._with(self._ops[k], reads, unit.writes, found) for k in unit.places]
        return self._renamed[place]

    def _with(
        self, op: bytes, reads: Mapping[str, str], writes: Mapping[str, str], found: _Renamed
    ) -> bytes:
        def renamed(part: Field, numbers: tuple[int, ...], names: Mapping[str, str]) -> Field:
            message = fields(part.value)
            for place, each in enumerate(message):
                if each.number in numbers:
                    name = names.get(variable := each.value.decode(), variable)
                    found.variables[name], message[place] = variable, field(each.number, name)
                elif part.number == _ATTRIBUTES and each.number in _INNER_BLOCKS:
                    self._add_block(each.value, reads, found)
            return field(part.number, encoded(*message))

        ways = {
            _INPUTS: (_ARGUMENTS, reads),
            _OUTPUTS: (_ARGUMENTS, writes),
            _ATTRIBUTES: (_VARIABLES, reads),
        }
        return encoded(
            *(renamed(v, *ways[v.number]) if v.number in ways else v for v in fields(op))
        )

    def _add_block(self, block: int, names: Mapping[str, str], found: _Renamed) -> None:
        if block in range(1, len(self._blocks)) and block not in found.blocks:
            found.blocks[block] = b""  # a damaged file's block may lead to itself
            found.blocks[block] = encoded(
                *(
                    field(_OPS, self._with(v.value, names, names, found)) if v.number == _OPS else v
                    for v in self._blocks[block]
                )
            )


def _weight(variable: list[Field]) -> Port | None:
    if not any(values(variable, _PERSISTABLE)):
        return None
    dense = values(fields(values(variable, _TYPE)[0]), _DENSE)
    return port_in(values(fields(dense[0]), 1)[0]) if dense else None


def _variable(name: str, holds: Port | int, flag: int = _PERSISTABLE) -> bytes:
    if isinstance(holds, Port):
        tensor = encoded(field(1, desc_of(holds.dtype, holds.shape or ())))
        kind = encoded(field(1, _TENSOR), field(_DENSE, tensor))
    else:
        kind = encoded(field(1, holds))
    return encoded(field(_NAME, name), field(_TYPE, kind), field(flag, 1))


def _op(kind: str, source: str, target: str, column: int | None = None) -> bytes:
    message = [
        field(_INPUTS, encoded(field(1, "X"), field(2, source))),
        field(_OUTPUTS, encoded(field(1, "Out"), field(2, target))),
        field(_KIND, kind),
    ]
    if column is not None:
        attribute = field(_NAME, "col"), field(_TYPE, 0), field(_INTEGER, column)
        message.append(field(_ATTRIBUTES, encoded(*attribute)))
    return encoded(*message)
