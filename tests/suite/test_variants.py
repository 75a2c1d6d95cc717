"""Case files and ledgers as people save and type them read like clean ones."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import yaml
from commands import adapter, command
from hypothesis import given, settings
from hypothesis import strategies as st
from support import OPERATORS, ROOT, gate

from conformance.errors import UsageError
from conformance.judge.entry import Entry
from conformance.judge.excuse import in_scope
from conformance.judge.ledger import Ledger, read_ledger
from conformance.runner.names import check_names
from conformance.runner.prepared_case import PreparedCase
from conformance.suite import files
from conformance.suite.ids import digest
from conformance.textfile import read_lines, read_text
from conformance.yamlfile import read_documents

CASES = """\
# 缩放, and é
op: interpolate
tags: [smoke, '2024']
cases:
  - name: 𠮷-größe
    x: [1, 1, 4, 1000]
    grad: [x]
    via: layer
    matrix:
      size: [[1, 1], [12, 12], {tensor: [4, 9]}]
      mode: [nearest, bilinear]
      dtype: [float16, float64]
      data_format: [NCHW]
    exclude: [{mode: bilinear, size: [1, 1]}]
  - name: by-hand
    x: {shape: [1, 2, 2], values: [[[0.001, .nan], [-.inf, 4]]]}
    mode: linear
    scale_factor: 0.5
    align_corners: true
    antialias: false
    tolerance: {rtol: 0.001}
  - name: stored
    op: reshape
    x: {file: 数据/x.npy}
    shape: [-1]
"""
LEDGER = """\
# 已知, and é
format: 1
latest: '3.10'
device: cpu
known:
  - cause: asymmetric-coordinates
    op: interpolate
    kind: [values, gradient]
    check: forward
    backend: board
    where: {mode: [linear], data_format: NCW, size: [[3], [7]],
      align_corners: false, dtype: float32}
    when: {numpy: '2.10'}
    reason: 'No'
  - error: '(1, 2)'
    op: reshape
    reason: (InvalidArgument) 𠮷
  - outputs: {reshape/a: any}
    reason: '1.50'
"""

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no-last-newline": lambda text: text.rstrip().encode(),
    "trailing-blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "idle-tabs": lambda text: text.replace("\n", "\n\t\n\t# a note\n").encode(),
    "markers": lambda text: f"%YAML 1.2\n---\n{text}...\n---\n".encode(),
    "indented": lambda text: ("  " + text.replace("\n", "\n  ")).encode(),
    "dumped": lambda text: yaml.safe_dump(yaml.safe_load(text), sort_keys=False).encode(),
    "sorted": lambda text: yaml.safe_dump(yaml.safe_load(text)).encode(),
    "canonical": lambda text: yaml.safe_dump(yaml.safe_load(text), canonical=True).encode(),
    "pasted.json": lambda text: json.dumps(yaml.safe_load(text)).encode(),
    "tabbed.json": lambda text: json.dumps(yaml.safe_load(text), indent="\t").encode("utf-16"),
    "schema.json": lambda text: json.dumps({"$schema": "s.json", **yaml.safe_load(text)}).encode(),
}


def cases_of(folder, data, name="c.yaml"):
    folder = folder / "größe 试"
    (folder / "数据").mkdir(parents=True, exist_ok=True)
    np.save(folder / "数据/x.npy", np.arange(4.0))
    (folder / name).write_bytes(data)
    loaded = files.load(files.find([str(folder)]), OPERATORS)
    (folder / name).unlink()
    return sorted((case.id, digest(case), case.tags) for case in loaded)


def entries_of(folder, data, name="known.yaml"):
    """What the ledger excuses, for the backend that it is meant for."""
    (folder / name).write_bytes(data)
    facts = {"version": "3.10", "numpy": "2.10", "device": "cpu"}
    call = {"op": "interpolate", "mode": "linear", "data_format": "NCW", "dtype": "float32"}
    calls = [{**call, "size": [n], "align_corners": a} for n in (3, 4) for a in (False, True)]
    found = []
    for operators in (OPERATORS, None):
        ledger = read_ledger(folder / name, operators)
        assert str(ledger.latest) == "3.10"
        for entry in ledger.entries_for(["board"], facts):
            scope = [in_scope(entry, "interpolate/a", features) for features in calls]
            found.append((replace(entry, source="", where={}, backends=()), scope))
    assert len(found) == 6
    return found


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it(tmp_path, way):
    name = way if way.endswith(".json") else "a.YML"
    assert cases_of(tmp_path, SAVED[way](CASES), name) == cases_of(tmp_path, CASES.encode())
    assert entries_of(tmp_path, SAVED[way](LEDGER), name) == entries_of(tmp_path, LEDGER.encode())


def retyped(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text.encode()


@pytest.mark.parametrize(
    "changes",
    [
        {"0.001": "1e-3", "0.5": "5E-1", "1000": "1e3"},
        {"0.5": ".5", "1000": "1_000", "[-1]": "[\N{MINUS SIGN}1]"},
        {"[12, 12]": "[12.0, +12]"},
        {".nan": "nan", "-.inf": "-inf"},
        {".nan": "NaN", "-.inf": "-Infinity"},
        {".nan": '"nan"', "-.inf": '"-inf"', "0.5": "'0.5'", "12, ": '"12", ', "true": '"true"'},
        {"true": "True", "false": "FALSE"},
        {"true": "yes", "false": "No"},
        {"true": "on", "false": "off"},
        {"[1, 1, 4, 1000]": "(1, 1, 4, 1000)", "[-1]": "(-1,)"},
        {"[1, 1]": "(1, 1)", "[12, 12]": "(12,12)", "[4, 9]": "(4, 9)", "[1, 2, 2]": "(1, 2, 2)"},
        {"[[[0.001, .nan], [-.inf, 4]]]": "(((0.001, nan), (-inf, 4)),)"},
        {"[nearest, bilinear]": "('nearest', 'bilinear')  # (both)"},
        {"[1, 1, 4, 1000]": "(1, 1,\n        4, 1000)"},
        {"[1, 1, 4, 1000]": '"(1, 1, 4, 1000)"'},
        {"[1, 1, 4, 1000]": "!!python/tuple [1, 1, 4, 1000]"},
        {"NCHW": "nchw", "[nearest, bilinear]": "[Nearest, BILINEAR]", "layer": "Layer"},
        {"mode: bilinear": "mode: Bilinear", "interpolate": "Interpolate", "reshape": "RESHAPE"},
        {"interpolate": "".join(chr(ord(letter) + 0xFEE0) for letter in "interpolate")},
        {"float16": "FP16", "float64": "paddle.float64"},
        {"[x]": "X"},
        {"[x]": "true"},
        {"[smoke, '2024']": "[Smoke, 2024]"},
        {"[smoke, '2024']": "smoke, 2024,"},
        {"[smoke, '2024']": "('smoke', '2024')"},
        {"[1, 1, 4, 1000]": "(1, 1, 4, 1_000)"},
        {"  - name: stored": "\ufeff---\ntags: [smoke, '2024']\ncases:\n  - name: stored"},
        {"cases:": "bases: &a linear\ncases:", "mode: linear": "mode: *a"},
        {"数据/": ".\\数据\\"},
        {"layer": "layer\n    scale_factor: None\n    align_mode: 0\n    expect:"},
        {"op: interpolate": "op: interpolate\nformat: '1'"},
        {"  - name: stored": "---\ntags: [smoke, '2024']\ncases:\n  - name: stored"},
        {"[[1, 1],": "[&unit [1, 1],", "size: [1, 1]": "size: *unit"},
        {"cases:": "anchors: [&a {mode: linear}]\ncases:", "    mode: linear\n": "    <<: *a\n"},
        {
            "cases:": "x-a: &a {mode: linear}\nusual: &b {mode: area, antialias: true}\ncases:",
            "    mode: linear\n": "    <<: [*a, *b]\n",
        },
    ],
    ids=lambda changes: ascii(next(iter(changes.values())))[:30],
)
def test_a_case_file_as_people_type_it(tmp_path, changes):
    assert cases_of(tmp_path, retyped(CASES, changes)) == cases_of(tmp_path, CASES.encode())


@pytest.mark.parametrize(
    "changes",
    [
        {"'": ""},
        {"[[3], [7]]": "[(3,), (7,)]", "false": "No"},
        {"linear": "Linear", "NCW": "ncw", "float32": "FP32", "false": '"False"'},
        {"interpolate": "Interpolate", "asymmetric": "Asymmetric", "values": "VALUES"},
        {"forward": "Forward", "board": "Board", "cpu": "CPU", "numpy": "NumPy", "any": "ANY"},
        {"  - error": "---\ndevice: CPU\nlatest: 3.10\nknown:\n  - error"},
        {"known:": "usual: &op {op: reshape}\nknown:", "    op: reshape\n": "    <<: *op\n"},
        {"    op: reshape\n": "    op: reshape\n    link: null\n"},
    ],
    ids=lambda changes: next(iter(changes.values()))[:20],
)
def test_a_ledger_as_people_type_it(tmp_path, changes):
    assert entries_of(tmp_path, retyped(LEDGER, changes)) == entries_of(tmp_path, LEDGER.encode())


def test_every_fault_of_a_ledger_comes_at_once(tmp_path):
    changes = {
        "device: cpu": "devise: cpu",
        "coordinates": "coordinate",
        "check: forward": "check: backward",
        "numpy": "nunpy",
        "    op: reshape\n": "    op: reshape\n    op: pad\n    versions: new\n",
        "reason: '1.50'": "raeson: x\n---\nlatest: 4",
    }
    (tmp_path / "known.yaml").write_bytes(retyped(LEDGER, changes))
    with pytest.raises(UsageError) as raised:
        read_ledger(tmp_path / "known.yaml", OPERATORS)
    lines = [int(each.split(":")[1]) for each in str(raised.value).splitlines()]
    assert lines == [4, 6, 9, 13, 17, 18, 21, 23]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *(
            (f"    {key}:\n      - # gone", ":4: .*empty item")
            for key in ("cases", "op", "backend")
        ),
        ("    where:\n      # mode: area", ":4: where must be a mapping"),
        ("    cases: pad/*", ":4: .*no patterns"),
        ("    check: no", ":4: check must be"),
        ("    name: &a b\nentries: [&b 1, *b]", ":5: unknown key 'entries'"),
        ("versions: &v '<3'\nanchors: *v", ":4: unknown key 'versions'"),
        ("---\n- cause: a", ":5: a ledger is a mapping"),
    ],
)
def test_a_slip_never_widens_an_entry(tmp_path, text, words):
    (tmp_path / "known.yaml").write_text(f"known:\n  - cause: axes-swapped\n    reason: r\n{text}")
    with pytest.raises(UsageError, match=words):
        read_ledger(tmp_path / "known.yaml", None)


def test_an_entry_that_could_never_hold_is_named(project):
    def run(keys, code):
        project.write("known.yaml", f"known:\n  - {{cause: axes-swapped, reason: r, {keys}}}")
        arguments = ("run", "cases.yaml", "-b", "k.py", "--known", "known.yaml")
        return command(project.path, *arguments, exits=code).words

    project.write("k.py", adapter())
    refused = run("where: {mdoe: area, data_format: [ncw, NWHC]}", 2)
    assert "known.yaml:2: `where` has the unknown key 'mdoe'; did you mean 'mode'?" in refused
    assert "unknown data_format 'nwhc'; did you mean 'NHWC'?" in refused
    assert "it states no version" in run("versions: '>=1'", 0)


def test_every_feature_is_documented_and_none_is_taken_for_a_slip():
    cases = {case.source: case for case in gate() if not case.is_graph}
    small = [
        c for c in cases.values() if all(sum(each.shape or ()) < 99 for each in c.inputs.values())
    ]
    features = {key for case in small for key in PreparedCase(case, OPERATORS[case.op]).features}
    entry = Entry("known.yaml:1", "r", where={key: [1] for key in features})
    assert len(features) > 40
    derived = features - {name for op in OPERATORS.values() for name in op.params}
    listed = (ROOT / "docs/features.md").read_text()
    general = re.compile(r"has_\w+|\w+_(count|rank)")  # for each input, as the page says
    assert sorted(k for k in derived if f"`{k}`" not in listed and not general.fullmatch(k)) == []
    shipped = [read_ledger(path, OPERATORS) for path in ROOT.glob("backends/*/ledger.yaml")]
    entries = (entry, *(each for ledger in shipped for each in ledger.entries))
    check_names((), [Ledger(Path("known.yaml"), entries)], OPERATORS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_no_output_replaces_a_run_file_or_a_ledger_in_another_encoding(project, encoding):
    command(project.path, "run", "cases.yaml", "-b", "reference", "--out", "run.jsonl", exits=0)
    kept = {"old.jsonl": (project.path / "run.jsonl").read_text(), "known.json": '{"known": []}'}
    for name, text in kept.items():
        (project.path / name).write_text(text, encoding)
        command(project.path, "report", "run.jsonl", "-o", name, exits=2)
        assert (project.path / name).read_text(encoding) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_no_character_or_line_end_is_cut_between_two_blocks(tmp_path, encoding):
    path, end = tmp_path / "long.txt", "\N{GRINNING FACE}\N{REPLACEMENT CHARACTER}"
    for short in range(13):
        first = "a" * ((1 << 20) // (2 if encoding == "utf-16" else 1) - short) + end
        path.write_bytes(f"{first}\r\nb\r".encode(encoding))
        assert read_text(path) == f"{first}\nb\n"
        assert list(read_lines(path)) == [(1, f"{first}\n"), (2, "b\n"), (3, "")]


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("cp1252", "3: is not UTF-8"),
        ("utf-16-le", "3: is not UTF-8"),
        ("utf-32", "1: holds the control character U.0000"),
    ],
)
def test_a_case_file_in_another_encoding_is_found_and_refused(tmp_path, encoding, message):
    (tmp_path / "c.yaml").write_bytes("op: reshape\ncases:\n  - name: é\n".encode(encoding))
    with pytest.raises(UsageError, match=f"c.yaml:{message}"):
        files.load(files.find([str(tmp_path)]), OPERATORS)


def test_a_range_without_quotes_gets_its_fix(tmp_path):
    (tmp_path / "known.yaml").write_text("known:\n  - versions: >=3.0\n")
    with pytest.raises(UsageError, match=r"known.yaml:2: .*put the value in quotes"):
        read_ledger(tmp_path / "known.yaml", OPERATORS)


@pytest.mark.parametrize("way", ["notepad", "idle-tabs", "markers", "tabbed.json"])
def test_accept_adds_to_a_ledger_as_people_save_it(project, way):
    name = way if way.endswith(".json") else "known.yaml"
    typed = retyped(LEDGER, {} if "json" in way else {"[[3], [7]]": "[(3,), (7,)]", "'": ""})
    ledger = project.path / name
    ledger.write_bytes(SAVED[way](typed.decode().replace("device: cpu\n", "")))
    before = [replace(each, source="") for each in read_ledger(ledger, OPERATORS).entries]
    project.write("k.py", adapter(shift=0))
    run = ("run", "cases.yaml", "-b", "k.py")
    command(project.path, *run, "--out", "run.jsonl", exits=1)
    command(project.path, "accept", "run.jsonl", "--known", name, exits=0)
    command(project.path, *run, "--known", name, exits=0)
    assert [replace(each, source="") for each in read_ledger(ledger, None).entries[:3]] == before
    assert "json" not in way or len(json.loads(ledger.read_bytes())["known"]) == 4


PYTHON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text("ab ()", max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.lists(inner, max_size=3).map(tuple),
    max_leaves=8,
)


@settings(max_examples=200)
@given(PYTHON)
def test_a_value_reads_as_python_prints_it(tmp_path_factory, value):
    path = tmp_path_factory.getbasetemp() / "printed.yaml"
    path.write_text(f"é: {value!r}\nflow: {{a: {value!r}, b: [{value!r}]}}", encoding="utf-8")
    plain = json.loads(json.dumps(value))
    assert read_documents(path, "no mapping") == [{"é": plain, "flow": {"a": plain, "b": [plain]}}]
