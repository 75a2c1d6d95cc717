"""The published schemas are current, take the shipped files, and catch slips."""

import json

import pytest
from commands import command
from jsonschema import Draft7Validator, Draft202012Validator
from jsonschema.validators import extend, validator_for
from support import ROOT

from conformance.yamlfile import read_documents


def all_of(check, branches, instance, schema):
    """Draft 7's `allOf`, but quick to pass the hundreds of branches for other operators."""

    def is_idle(branch):
        if branch.keys() != {"if", "then"} or "op" not in branch["if"].get("required", ()):
            return False
        return instance.get("op") not in branch["if"]["properties"]["op"]["enum"]

    if isinstance(instance, dict):
        branches = [each for each in branches if not is_idle(each)]
    return Draft7Validator.VALIDATORS["allOf"](check, branches, instance, schema)


def validator(kind, made=Draft7Validator):
    return made(json.loads((ROOT / f"schemas/{kind}.json").read_text()))


def quick_validator(kind):
    return validator(kind, extend(Draft7Validator, {"allOf": all_of}))


@pytest.mark.parametrize("kind", ["cases", "ledger", "run"])
def test_the_published_schema_is_what_the_command_prints(tmp_path, kind):
    printed = command(tmp_path, "schema", kind, exits=0).stdout
    assert printed == (ROOT / f"schemas/{kind}.json").read_text()
    schema = json.loads(printed)
    validator_for(schema).check_schema(schema)


def test_a_run_file_fits_and_each_of_its_keys_is_explained(project):
    project.write("k.py", "def reshape(x, out_shape):\n    return x.reshape(out_shape) + 1\n")
    project.write("few.yaml", "cases: [{name: a, op: reshape, x: [2, 3], shape: [6]}]")
    command(project.path, "run", "few.yaml", "-b", "k.py", "--out", "run.jsonl", exits=1)
    header, result, footer = map(json.loads, (project.path / "run.jsonl").read_text().splitlines())
    schema = json.loads((ROOT / "schemas/run.json").read_text())
    check, types = Draft202012Validator(schema), schema["$defs"]
    assert all(map(check.is_valid, (header, result, footer)))
    assert not check.is_valid({**result, "verdict": "fine"})
    (failure,) = result["failures"]
    seen = {"Header": header, "Result": result, "Failure": failure, "Footer": footer, "Timing": {}}
    for name, line in seen.items():
        keys = types[name]["properties"]
        assert [key for key in {*line, *keys} if "description" not in keys.get(key, {})] == []


@pytest.mark.parametrize(
    ("kind", "pattern"),
    [
        ("cases", "cases/*/*.yaml"),
        ("ledger", "backends/*/ledger.yaml"),
        ("ledger", "*/*/ledgers/*"),
    ],
)
def test_the_shipped_files_fit(kind, pattern):
    check, paths = quick_validator(kind), list(ROOT.glob(pattern))
    documents = [(path, each) for path in paths for each in read_documents(path, "no mapping")]
    assert documents
    assert [(path, e.message) for path, each in documents for e in check.iter_errors(each)] == []


@pytest.mark.parametrize(
    ("case", "fits"),
    [
        ({"size": [{"tensor": 3}, 4], "mode": "lanczos", "grad": "only"}, True),
        ({"op": "reshape", "shape": [-1]}, True),
        ({"matrix": {"op": ["reshape"], "shape": [[-1]]}}, True),
        ({"sise": [2]}, False),
        ({"shape": [-1]}, False),
        ({"op": "reshape", "size": [2]}, False),
        ({"op": "reshap"}, False),
        ({"size": [2.5]}, False),
        ({"x": {"shape": [2], "fil": "ones"}}, False),
        ({"matrix": {"size": []}}, False),
        ({"matrix": {"align_corners": ["maybe"]}}, False),
        ({"together": [{"dtype": "float33"}]}, False),
    ],
    ids=str,
)
def test_a_case_is_held_to_its_own_operator(case, fits):
    document = {"op": "interpolate", "cases": [{"name": "a", "x": [1, 1, 2], **case}]}
    assert validator("cases").is_valid(document) == fits
    assert quick_validator("cases").is_valid(document) == fits


@pytest.mark.parametrize(
    "entry", [{"cause": "a"}, {"reason": "a"}, {"reason": "a", "cause": "a", "kinds": "values"}]
)
def test_a_wrong_entry_does_not_fit(entry):
    assert not validator("ledger").is_valid({"known": [entry]})


def test_an_operator_of_ones_own_is_in_the_schema(project):
    text = "OP = Operator('scale', print, params={'by': Param(1, 'number')})"
    project.write("mine.py", f"from conformance import Operator, Param\n{text}")
    printed = command(project.path, "schema", "--operator", "mine.py", exits=0).stdout
    check = Draft7Validator(json.loads(printed))
    fits = [check.is_valid({"cases": [{"op": "scale", "name": "a", "by": by}]}) for by in (2, "a")]
    assert fits == [True, False]
