"""The keys of a case, each with the JSON Schema of its value.

The reader takes from here which keys and words there are, and `conformance schema` prints them.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from conformance.arrays import DTYPES, STRIDES
from conformance.seeded import FILLS

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
FLAG: Schema = {"type": "boolean"}
TIERS = ("smoke", "heavy")
WORDS = {
    "dtype": DTYPES,
    "fill": FILLS,
    "strides": STRIDES,
    "via": ("function", "layer"),
    "cover": ("all", "pairs"),
}


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def any_of(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}


def list_of(item: Schema, **more: Any) -> Schema:
    return {"type": "array", "items": item, **more}


def one_or_list(item: Schema) -> Schema:
    return any_of(item, list_of(item))


def closed(properties: Mapping[str, Schema], *required: str) -> Schema:
    schema = {"type": "object", "properties": dict(properties), "additionalProperties": False}
    return {**schema, "required": list(required)} if required else schema


def offered(words: Iterable[str]) -> Schema:
    """Words to complete, where others are allowed too."""
    return any_of({"enum": list(words)}, TEXT)


def said(text: str, schema: Schema) -> Schema:
    """Draft 7 ignores whatever stands beside a `$ref`."""
    return {"description": text, **({"allOf": [schema]} if "$ref" in schema else schema)}


def explained(meanings: Mapping[str, str]) -> list[Schema]:
    """Words, each with what an editor shows of it."""
    return [{"const": word, "description": text} for word, text in meanings.items()]


def _word(key: str) -> Schema:
    return {"enum": list(WORDS[key])}


_FILLS = {
    "uniform": "The default: [-1, 1). Integers: 12 signed bits, or all 8.",
    "positive": "[0, 1]. Integers: not negative.",
    "arange": "0, 1, 2 and so on.",
    "zeros": "All 0.",
    "ones": "All 1.",
    "wide": "Over eight orders of magnitude. Integers: the whole range.",
    "huge": "Up to the type's maximum. Integers: the whole range.",
    "tiny": "Subnormal. Integers: 0 to 3.",
    "special": "One in eight is NaN, an infinity, a zero or the least subnormal. Integers: one in "
    "four is the minimum, the maximum or 0.",
    "cycle": "`uniform`, repeated every 1,000,003 elements, so quick to make at any size.",
    "sparse": "Zeros, but for four `uniform` values in each slice along the first axis, so that a "
    "long sum has a tight bound.",
    "integers": "-3 to 3, so that every partial sum is exact.",
    "offset": "A small spread far above 0: 1536 ± 1 in float32. Integers: around a quarter of the "
    "range.",
    "negative": "`offset`, but below 0.",
    "near-one": "±1, give or take 1/32, so that a long product stays in range. Integers: ±1.",
    "halves": "-8 to 7.5 in steps of 0.5, for ties and kinks. Integers: 32 values.",
    "masked": "`uniform`, but the first 5/8 of the longest axis are `-inf`, or the least integer.",
    "ends": "`uniform`, and 256 times that at the end of the longest axis. Integers: 0 elsewhere.",
    "rare": "`uniform`, with one NaN, one of each infinity, and 0 at the end. Integers: odd, with "
    "both limits, and 0 at the end.",
    "mixed": "Ordinary, wide, huge and tiny values, the limits of the type, zeros, infinities and "
    "NaN of both signs. Integers: also the limits of narrower types.",
    "finite": "`mixed` without NaN and infinity, and with few zeros.",
}
INPUT_KEYS = {
    "shape": said("As stored. Nested `values`, or a `file`, imply it.", ref("shape")),
    "values": said("Flat or nested.", ref("values")),
    "fill": said(
        "A number, or a kind of seeded data.",
        any_of(*explained({fill: _FILLS[fill] for fill in FILLS}), ref("number")),
    ),
    "file": said(
        "An .npy file, relative to the case file. It keeps its type unless the case or the input "
        "states one.",
        TEXT,
    ),
    "dtype": said("This input's own type.", ref("dtype")),
    "strides": said(
        "`transposed` is Fortran order, and `sliced` every second element of the last axis.",
        _word("strides"),
    ),
}
EXPECT = {
    "shape": ref("shape"),
    "values": ref("values"),
    "error": said("true, or the class of the exception.", any_of(FLAG, TEXT)),
}
TOLERANCES = {key: {"type": "number", "minimum": 0} for key in ("rtol", "atol", "ulps")}
SAVED_AS = {
    "opset": said("Of an ONNX model.", {"type": "integer", "minimum": 1}),
    "format": said("Of a Paddle model.", {"enum": ["json", "pdmodel"]}),
}
# Those that every operator has, and that a matrix may vary.
COMMON = {
    "dtype": said(
        "The type of the data, by default float32. An operator without inputs takes it as its "
        "parameter.",
        _word("dtype"),
    ),
    "tags": said(
        "Any words. `smoke` marks the quick tier, and `heavy` cases run only on request.",
        one_or_list(offered(TIERS)),
    ),
    "grad": said(
        "Check the gradient: true, a list of inputs, or `only` to skip the forward check. "
        "Integer inputs have none.",
        any_of(FLAG, one_or_list(offered(["only"]))),
    ),
    "dout": said("The upstream gradient, stated like an input but without a shape.", ref("input")),
    "via": said("How the operator is called; by default, as a function.", _word("via")),
    "saved_as": said(
        "How the call's model was saved, which selects the kernel: `{opset: 18}` for ONNX, and "
        "`{format: pdmodel}` or `json` for Paddle. A backend that saves such a model follows it "
        "where it can.",
        closed(SAVED_AS),
    ),
    "expect": said(
        "What the reference must give: the first output's `shape` or `values`, or `error` with "
        "true or an exception's class. Values must match to 1e-4 of their largest magnitude. The "
        "class binds only backends with the option `error_classes`. No message is compared.",
        closed(EXPECT),
    ),
    "tolerance": said(
        "`rtol`, `atol` or `ulps`, in the place of the derived interval.", closed(TOLERANCES)
    ),
}


def structure(point: Schema, axes: Mapping[str, Schema]) -> dict[str, Schema]:
    """The keys that make a case's points, so that none of them can vary."""
    return {
        "name": said("Unique within the operator.", {"type": ["string", "number"]}),
        "matrix": said("One case for each combination.", closed(axes)),
        "together": said(
            "One more axis, whose values set several keys.", list_of(point, minItems=1)
        ),
        "exclude": said("Drops the points that match all keys of a rule.", one_or_list(point)),
        "cover": said("`pairs` keeps enough points for every pair of values.", _word("cover")),
    }


STRUCTURE = tuple(structure({}, {}))
# A parameter with one of these names is stated under `params`.
RESERVED = ("op", *STRUCTURE, *COMMON, "params")
