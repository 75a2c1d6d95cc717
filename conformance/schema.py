"""JSON Schemas of case files and ledgers, for editors. They describe the clean spelling."""

from collections.abc import Iterable, Mapping

from conformance.judge import entry, ledger
from conformance.ops.operator import Operator, Param
from conformance.ops.registry import Operators
from conformance.suite import fields, files, graphs, origin
from conformance.suite.arguments import KINDS as ARGUMENT_KINDS
from conformance.suite.keys import (
    COMMON,
    FLAG,
    INPUT_KEYS,
    RESERVED,
    TEXT,
    Schema,
    any_of,
    closed,
    explained,
    list_of,
    offered,
    one_or_list,
    ref,
    said,
    structure,
)
from conformance.values import GRAPH, GRAPHS, KINDS, MODEL

DRAFT = "http://json-schema.org/draft-07/schema#"  # the newest that YAML editors all read
INTEGER: Schema = {"type": "integer"}
OBJECT: Schema = {"type": "object"}


def _file(title: str, newest: int, properties: Mapping[str, Schema], *required: str) -> Schema:
    usual = {
        "$schema": TEXT,
        "format": {"enum": list(range(1, newest + 1))},
        "anchors": {"description": "A place to define YAML anchors. It is not read otherwise."},
    }
    return {"$schema": DRAFT, "title": title, **closed({**usual, **properties}, *required)}


_NUMBER = any_of({"type": "number"}, {"type": "string", "pattern": r"^[-+]?\.?(nan|inf)$"})
_VALUES = any_of(ref("number"), FLAG, list_of(ref("values")))
_TENSOR = {
    "tensor": said("Passes the argument as a tensor.", one_or_list(ref("number"))),
    "dtype": ref("dtype"),
    "const": said("A constant of the graph, and not a fed input.", FLAG),
}
_COUNT = {**INTEGER, "minimum": 0}
_ORIGIN = {
    "source": said("The name of the model, the program or the list.", TEXT),
    "unit": said("What is counted.", {"enum": list(origin.UNITS)}),
    "total": said("How many of them the source has.", _COUNT),
    "at_least": said("The source may have more than `total`.", FLAG),
    "counts": said(
        "For each OP/NAME, how many of them the case stands for; none, if it is not listed. A "
        "matrix counts once, if all its points that ran were judged.",
        {"type": "object", "additionalProperties": _COUNT},
    ),
}
_KINDS = {
    "shape": "An output has the wrong shape.",
    "dtype": "An output has the wrong type.",
    "values": "An output has wrong values.",
    "gradient": "A gradient is wrong.",
    "accepted": "An invalid call was answered.",
    "rejected": "A valid call was refused.",
    "error-class": "The refusal was not of the class that the case expects.",
    "crash": "The worker died, or its device faulted.",
    "timeout": "The worker did not answer.",
    "changed-input": "The call wrote to an input.",
    "unrepeatable": "A repeat gave an answer that neither the definition nor the cause of the "
    "first answer allows.",
    "error": "The adapter made a mistake.",
    "type": "The result is no array of numbers.",
    "declared-shape": "The graph declares a shape that is neither right nor the one it returns.",
    "overrun": "A C kernel left its buffers.",
    "unwritten": "A C kernel left part of its output unwritten.",
    "uncleared": "A C kernel added to an output that it had not cleared.",
    "device": "The result is on the wrong device.",
    "missing-output": "A board sent nothing for the case.",
    "broken-output": "A board sent something unreadable.",
    "stale-output": "A board sent the answer to other inputs.",
    "lost-coverage": "The check is unsupported, and was judged when the ledger was measured.",
}
_DEFINITIONS = {
    "flag": FLAG,
    "text": TEXT,
    "integer": INTEGER,
    "number": _NUMBER,
    "integers": one_or_list(any_of(INTEGER, ref("tensor"))),
    "numbers": one_or_list(any_of(ref("number"), ref("tensor"))),
    "tensor": closed(_TENSOR, "tensor"),
    "values": _VALUES,
    "shape": list_of({**INTEGER, "minimum": 0}, maxItems=fields.MOST_RANK),
    "input": said("A shape, or a mapping.", any_of(ref("shape"), closed(INPUT_KEYS))),
    **COMMON,
}


def _argument(param: Param) -> Schema:
    choices = [ref(param.kind) if param.kind in ARGUMENT_KINDS else {}]
    choices += [ref("tensor")] * (param.tensor == "optional")
    choices += [{"enum": list(param.spellings)}] * bool(param.spellings)
    if param.required:
        return any_of(*choices)
    default = {"default": param.default} if isinstance(param.default, str | int) else {}
    return {**any_of(*choices, {"type": "null"}), **default}


def _keys(operators: Iterable[Operator]) -> dict[str, Schema]:
    """Those that a point may set. Where the operators differ on a key, any of theirs will do."""
    choices: dict[str, list[Schema]] = {}
    for op in operators:
        arguments = {name: _argument(param) for name, param in op.params.items()}
        own = {
            key: list_of(ref("input"), minItems=1) if slot.many else ref("input")
            for name, slot in op.inputs.items()
            for key in (name, name.lower())
        }
        own |= {
            name: any_of(own[name], each) if name in own else each
            for name, each in arguments.items()
            if name not in RESERVED
        }
        own["params"] = closed(
            {name: arguments[name] if name in RESERVED else {} for name in arguments}
        )
        for key, schema in own.items():
            choices.setdefault(key, [])
            choices[key] += [schema] * (schema not in choices[key])
    shared = {key: ref(key) for key in ("op", *COMMON)}
    return shared | {key: any_of(*each) if each[1:] else each[0] for key, each in choices.items()}


def _case(name: str, operators: Iterable[Operator]) -> dict[str, Schema]:
    """The definitions of a case of these operators, and of a point of its matrix."""
    keys, point = _keys(operators), ref(f"{name}.point")
    each = {key: ref(f"{name}.point/properties/{key}") for key in keys}
    axes = {key: list_of(each[key], minItems=1) for key in keys}
    whole = structure(point, axes) | each
    return {f"{name}.point": closed(keys), f"{name}.case": closed(whole, "name")}


def _graphs(operators: Operators) -> dict[str, Schema]:
    """The definitions of a graph and of a model. A node may have any operator's keys."""
    word = said("An input of the graph, or an earlier node.", TEXT)
    slots = {name for op in operators.values() for name in op.inputs}
    node = {key: ref(f"any.point/properties/{key}") for key in _keys(operators.values())}
    node |= {k: any_of(node[k], one_or_list(any_of(word, ref("input")))) for k in sorted(slots)}
    node = {key: each for key, each in node.items() if key not in graphs.NOT_OF_A_NODE}
    inputs = {"type": "object", "additionalProperties": ref("input")}
    keys = {
        **{key: ref(key) for key in COMMON},
        "inputs": said("Each input by name. Some node must read it.", inputs),
        "nodes": said(
            "Calls, each with a `name` and an `op`. An input that is a word names an input of the "
            "graph or an earlier node, and `NAME[1]` is that node's second output. Any other input "
            "is a constant. A node may have its own `dtype`.",
            list_of(closed({**node, "name": TEXT}, "name", "op"), minItems=1),
        ),
        "outputs": said(
            "Names of nodes; by default, the nodes that nothing reads.", one_or_list(TEXT)
        ),
        "file": said("An .onnx, Paddle's .json or .pdmodel, or the folder that holds one.", TEXT),
    }
    found = {}
    for name, names in graphs.KEYS.items():
        own = {"op": {"enum": [name]}, **{key: keys[key] for key in names}}
        if name == MODEL:
            own["inputs"] = said(
                "Each input by name, or one .npz of all. An input's `file` may be an .npz with an "
                "array of its name. The model decides their types. One that is left out gets "
                "seeded data, unless it is dynamic.",
                any_of(inputs, TEXT),
            )
        dotted: Schema = {"patternProperties": {r"^[^.]+\.": {}}} if name == GRAPH else {}
        found[f"{name}.point"] = {**closed(own), **dotted}
        each = {key: ref(f"{name}.point/properties/{key}") for key in own}
        axes = {key: list_of(each[key], minItems=1) for key in own}
        whole = structure(ref(f"{name}.point"), axes) | each
        whole["matrix"] |= dotted
        found[f"{name}.case"] = {**closed(whole, "name"), **dotted}
    return found


def _states(names: list[str]) -> Schema:
    return {"required": ["op"], "properties": {"op": {"enum": names}}}


def _varies(key: str, held: Schema) -> Schema:
    return {"required": [key], "properties": {key: held}}


def case_schema(operators: Operators) -> Schema:
    # Operators with the same keys share their definitions.
    families: dict[str, list[str]] = {}
    for name, op in operators.items():
        families.setdefault(repr(_keys([op])), []).append(name)
    definitions = {**_DEFINITIONS, "op": {"enum": list(operators)}}
    definitions |= _case("any", operators.values())
    kinds = [name for name in GRAPHS if name not in operators]
    definitions |= {**_graphs(operators), "kind": any_of(ref("op"), {"enum": kinds})}
    has_op = {"required": ["op"]}
    definitions["varies"] = any_of(
        _varies("matrix", has_op), _varies("together", {"contains": has_op})
    )
    by_case, by_file = [], []
    for names in [*families.values(), *([name] for name in kinds)]:
        if names[0] in operators:
            definitions |= _case(names[0], [operators[names[0]]])
        case = ref(f"{names[0]}.case")
        by_case.append({"if": {**_states(names), "not": ref("varies")}, "then": case})
        inherits = {"if": any_of(has_op, ref("varies")), "else": case}
        by_file.append({"if": _states(names), "then": {"properties": {"cases": list_of(inherits)}}})
    by_case.append({"if": ref("varies"), "then": ref("any.case")})
    properties = {
        "op": said("The operator of every case that states none.", ref("kind")),
        "tags": said("Added to those of every case.", ref("tags")),
        origin.KEY: said(
            "The share of a model or a program that these cases stand for.",
            closed(_ORIGIN, "source", "unit", "total"),
        ),
        "cases": list_of(
            {
                "type": "object",
                "required": ["name"],
                "properties": {"op": ref("kind")},
                "allOf": by_case,
            },
            minItems=1,
        ),
    }
    whole = _file("conformance case file", files.FORMAT, properties, "cases")
    return {**whole, "allOf": by_file, "definitions": definitions}


def ledger_schema(operators: Operators) -> Schema:
    causes = {each.name: each.text for op in operators.values() for each in op.causes}
    rules = dict.fromkeys(rule for op in operators.values() for rule in op.rules)
    version = {"type": ["string", "number"]}
    keys = {
        "reason": said("Why this is known. Tables show its first sentence.", TEXT),
        "cause": said(
            "Excuses an output or a declared shape that this cause reproduces, alone or with other "
            "causes of the ledger.",
            offered(causes),
        ),
        "rule": said(
            "Excuses accepting a call that breaks this validity rule. With `kind: [accepted, "
            "crash]`, also crashing on it.",
            offered(rules),
        ),
        "error": said(
            "Excuses a refusal, crash or other failure whose first line is this text, or one of a "
            "list. `*` is any text, and `\\*` a star. It needs `cases`, `op` or `where`. With "
            "`kind: shape` or `dtype`, it matches that message, and the values are not judged.",
            one_or_list(TEXT),
        ),
        "outputs": said(
            "Excuses, for each case id, the one wrong output with this digest. In its place, "
            "`errors:A/B/C` excuses values whose worst, mean and signed mean error are so many "
            "bounds, give or take rounding. `any` excuses all values, but no wrong shape or type: "
            "it is for stray memory, and `accept` never writes it. `outputs: any` says so of every "
            "case in the entry's `op`, `where` and `check`, and needs all three.",
            {"anyOf": [{"type": "object", "additionalProperties": TEXT}, {"enum": ["any"]}]},
        ),
        "op": said("Only this operator, or these.", one_or_list(offered(operators))),
        "kind": said("Only this kind of failure, or these.", one_or_list(ref("kind"))),
        "check": said("Only this check.", {"enum": list(entry.CHECKS)}),
        "needs": said(
            "Only a failure that needs several threads, or earlier calls.",
            {"enum": list(entry.NEEDS)},
        ),
        "backend": said(
            "Only this backend, or these. `paddle` also holds for `paddle@3.2.2`.",
            one_or_list(TEXT),
        ),
        "cases": said("Only these ids, or all the points of OP/NAME.", one_or_list(TEXT)),
        "where": said(
            "Only cases whose features have these values: for each, one or a list.", OBJECT
        ),
        "versions": said("Only this version of the backend, or this range.", version),
        "when": said(
            'Only these versions of `numpy` or `python`, as in `{numpy: ">=2.4"}`.',
            {"type": "object", "properties": dict.fromkeys(entry.SURROUNDINGS, version)},
        ),
        "device": said("Only this kind of device, such as `gpu`.", TEXT),
        "name": said(
            "The title of its row. Entries with one title share a row.",
            {"type": ["string", "number"]},
        ),
        "link": said("An address that `explain` shows.", TEXT),
        "example": said("The id of a case that needs the entry.", TEXT),
    }
    pinned = {"oneOf": [{"required": [pin]} for pin in entry.PINS]}
    properties = {
        "latest": said("The newest release that this was measured on.", version),
        "device": said("The only device that this speaks of.", TEXT),
        "measured": said("What each case came to. `accept` writes it.", list_of(OBJECT)),
        "known": {"type": ["array", "null"], "items": {**closed(keys, "reason"), **pinned}},
    }
    kind = any_of(*explained({name: _KINDS[name] for name in KINDS}), TEXT)
    return {**_file("conformance ledger", ledger.FORMAT, properties), "definitions": {"kind": kind}}
