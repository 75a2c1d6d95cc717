"""A `.json` model as it is stored, and smaller ones made of its operators."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from conformance.graph.structure import Port
from conformance.importers.paddle_files import Excerpt, ModelFile

Json = Any
_TYPES = {
    **{f"float{bits}": f"0.t_f{bits}" for bits in (16, 32, 64)},
    **{f"int{bits}": f"0.t_i{bits}" for bits in (8, 16, 32, 64)},
    **{f"complex{bits}": f"0.t_c{bits}" for bits in (64, 128)},
    **{"bool": "0.t_bool", "uint8": "0.t_ui8", "bfloat16": "0.t_bf16"},
}
_DTYPES = {stored: name for name, stored in _TYPES.items()}


class JsonFile(ModelFile):
    def __init__(self, document: Json) -> None:
        self._document = document
        self._region = document["program"]["regions"][0]
        self._ops = self._region["blocks"][0]["ops"]
        self.places = len(self._ops)
        results = {
            f"{place}.{k}": each
            for place, op in enumerate(self._ops)
            for k, each in enumerate(_results(op))
        }
        self._variables = {each["%"]: name for name, each in results.items()}
        self._types = {name: each["TT"] for name, each in results.items()}
        named = {f"{place}.0": _weight_name(op) for place, op in enumerate(self._ops)}
        self.variables = {variable: name for variable, name in named.items() if name}
        self.weights = {name: _port(self._types[k]) for k, name in self.variables.items()}
        self._parameters = {op["A"][3]: op for op in self._ops if op["#"] == "p"}
        self._fetched = {_stated(op)["name"] for op in self._ops if op["#"] == "1.fetch"}
        self._free = 1 + max((v["%"] for op in _within(self._ops) for v in _results(op)), default=0)

    def written(self, excerpt: Excerpt) -> bytes:
        numbers: dict[object, int] = defaultdict(count(self._free).__next__)
        types = {k: _type(port) for k, port in (*excerpt.weights.items(), *excerpt.inputs.items())}

        def result(name: str) -> Json:
            return {"%": numbers[name], "TT": types[name]}

        ops = [
            {**(self._parameters.get(name) or _parameter(name)), "O": result(name)}
            for name in excerpt.weights
        ]
        ops += [_data(name, port, result(name)) for name, port in excerpt.inputs.items()]
        done: set[int] = set()
        for unit in excerpt.units:
            types |= {name: self._types[variable] for variable, name in unit.writes.items()}
            for variable, old in unit.copies.items():
                types[copy := unit.reads[variable]] = types[old]
                ops.append(_op("assign", {}, [numbers[old]], result(copy)))
            renamed = {k: numbers[name] for k, name in {**unit.reads, **unit.writes}.items()}
            ops += [self._renumbered(self._ops[k], renamed) for k in unit.places if k not in done]
            done.update(unit.places)
        twins = self._twins(excerpt)
        for column, name in enumerate(excerpt.outputs):
            attributes = {"name": ("0.a_str", name), "col": ("0.a_i32", column)}
            source = numbers[name]
            if name in twins:  # the attribute keeps the copies from being merged in their turn
                copied = {"%": numbers[name, column], "TT": types[name]}
                ops.append(_op("assign", {"col": attributes["col"]}, [source], copied))
                source = copied["%"]
            fetched = {"%": numbers[column], "TT": types[name]}
            ops.append(_op("fetch", attributes, [source], fetched, "persistable"))
        region = {**self._region, "blocks": [{**self._region["blocks"][0], "ops": ops}]}
        program = {**self._document["program"], "regions": [region]}
        return json.dumps({**self._document, "program": program}, separators=(",", ":")).encode()

    def _twins(self, excerpt: Excerpt) -> set[str]:
        """Inner tensors that are fetched, and are computed just as another output is.

        The predictor merges the two and then lacks one, which says nothing of the user's model.
        """
        ways: dict[object, int] = defaultdict(count().__next__)
        way: dict[str, int] = {}
        for unit in excerpt.units:
            ops = [self._ops[place] for place in unit.places]
            said = str([(op["#"], [v for v in op["A"] if v["N"] != "struct_name"]) for op in ops])
            read = frozenset(way.get(name, name) for name in unit.inputs)
            way |= {name: ways[said, read, k] for k, name in enumerate(unit.results)}
        counts = Counter(way[name] for name in excerpt.outputs)
        return {name for name in excerpt.outputs if counts[way[name]] > 1} - self._fetched

    def _renumbered(self, op: Json, numbers: Mapping[str, int]) -> Json:
        def value(stored: Json) -> Json:
            return {**stored, "%": numbers.get(self._variables.get(stored["%"], ""), stored["%"])}

        def block(stored: Json) -> Json:
            return {**stored, "ops": [self._renumbered(each, numbers) for each in stored["ops"]]}

        found = {**op, **{key: list(map(value, op[key])) for key in "IO" if op["#"] != "p"}}
        if "regions" in op:
            found["regions"] = [
                {**r, "blocks": list(map(block, r["blocks"]))} for r in op["regions"]
            ]
        return found


def _within(ops: list[Json]) -> Iterator[Json]:
    for op in ops:
        yield op
        for region in op.get("regions", ()):
            for block in region["blocks"]:
                yield from _within(block["ops"])


def _results(op: Json) -> list[Json]:
    return [op["O"]] if op["#"] == "p" else list(op["O"])


def _stated(op: Json) -> dict[str, Any]:
    return {each["N"]: each["AT"].get("D") for each in (*op["A"], *op.get("OA", ()))}


def _weight_name(op: Json) -> str | None:
    if op["#"] == "p":
        return str(op["A"][3])
    if op["#"] != "1.data":
        return None
    stated = _stated(op)
    return str(stated["name"]) if any(v["D"] for v in stated.get("persistable", ())) else None


def _port(stored: Json) -> Port:
    element, lengths = stored["D"][:2]
    shape = tuple(None if n < 0 else n for n in lengths)
    return Port(_DTYPES.get(element["#"], element["#"]), shape)


def _lengths(port: Port) -> list[int]:
    return [-1 if n is None else n for n in port.shape or ()]


def _type(port: Port) -> Json:
    return {"#": "0.t_dtensor", "D": [{"#": _TYPES[port.dtype]}, _lengths(port), "NCHW", [], 0]}


def _parameter(name: str) -> Json:
    return {"#": "p", "A": [0, 1, 1, name], "DA": [], "OA": [1, 1, 0], "QA": []}


def _data(name: str, port: Port, result: Json) -> Json:
    attributes = {
        "name": ("0.a_str", name),
        "shape": ("1.a_intarray", _lengths(port)),
        "dtype": ("1.a_dtype", port.dtype),
        "place": ("1.a_place", [0, 0, ""]),
    }
    return _op("data", attributes, [], result)


def _op(
    kind: str, attributes: Mapping[str, tuple[str, Any]], read: list[int], result: Json, *flags: str
) -> Json:
    true = {"#": "0.a_array", "D": [{"#": "0.a_bool", "D": True}]}
    return {
        "#": f"1.{kind}",
        "A": [{"AT": {"#": of, "D": value}, "N": k} for k, (of, value) in attributes.items()],
        "I": [{"%": number} for number in read],
        "O": [result],
        "OA": [{"AT": true, "N": name} for name in (*flags, "stop_gradient")],
    }
