"""`conformance ops` and the manual's tables show every operator, and what they show is true."""

import re
import sys

import pytest
from commands import command
from support import OPERATORS, ROOT

from conformance.cli import catalog, ops
from conformance.ops import features

MINE = '''
from conformance import Exact, Operator
from conformance.formulas import Axis, Cause, Tensor, operator

@operator(x=Tensor("batch width"), axis=Axis("x", -1), causes=[Cause("halved", "halves it")])
def relu(x, axis, by=2):
    """Sums along
    the axis.\x1b[2J

        a  table
    """
    return x.sum(axis) * by

def forward(call):
    """Copies x."""
    return Exact(call["x"])

COPY = Operator("copy", forward)
STATED = Operator("stated", forward, definition="Stated in words.")
BARE = Operator("bare", lambda call: Exact(call["x"]))
'''


@pytest.fixture(scope="module")
def shown():
    return {name: "\n".join(ops.operator_lines(op, OPERATORS)) for name, op in OPERATORS.items()}


def test_every_operator_has_a_definition_of_its_own():
    summaries = [catalog.definition(op)[0] for op in OPERATORS.values()]
    assert catalog.NO_DEFINITION not in summaries
    assert [each for each in summaries if len(each) > 100 or not each.endswith(".")] == []
    alike = {catalog.definition(op)[0] for op in OPERATORS.values() if op.name.endswith("1d")}
    rest = [each for each in summaries if each not in alike and "beneath `reshape`" not in each]
    assert len(set(rest)) == len(rest)


def test_every_parameter_rule_and_cause_is_shown_within_100_columns(shown):
    for name, op in OPERATORS.items():
        own = [each.text for each in op.causes if not catalog.is_common(each)]
        names = [*op.inputs, *op.params, *op.rules, *(each.name for each in op.causes)]
        words = " ".join(shown[name].split())
        assert [each for each in (*names, *op.rules.values(), *own) if each not in words] == []
        assert max(map(len, shown[name].splitlines())) <= 100, name


def test_the_tables_have_every_operator_and_cause():
    operators, causes = ((ROOT / f"docs/{k}.md").read_text() for k in ("operators", "causes"))
    for name, op in OPERATORS.items():
        assert f"| `{name}(" in operators
        assert [each.name for each in op.causes if f"| `{each.name}` |" not in causes] == []


def test_a_definition_names_no_argument_that_its_operator_lacks():
    """In its summary. A shared paragraph may speak of a sibling's."""
    every = {name for op in OPERATORS.values() for name in op.params if "_" in name}
    for op in OPERATORS.values():
        named = set(re.findall(r"\w+", catalog.definition(op)[0]))
        assert named & every <= op.params.keys(), op.name


def test_a_feature_without_a_meaning_of_its_own_is_a_named_length():
    for op in OPERATORS.values():
        lengths = re.findall(r"\w+", " ".join(slot.axes for slot in op.inputs.values()))
        found = catalog.own_features(op, OPERATORS)
        assert {k for k in found if found[k] == features.NAMED_LENGTH} <= set(lengths), op.name


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("batch_norm", "x, weight, bias"),
        ("embedding", "weight"),
        ("roi_align", "x"),
        ("max_unpool2d", "x"),
        ("cast", "x"),
        ("topk", "x"),
        *((name, "none") for name in ("argmax", "argsort", "any", "equal", "full", "onnx_resize")),
    ],
)
def test_the_inputs_that_have_a_gradient(shown, name, inputs):
    assert f"\ngradient  {inputs}\n" in shown[name]


def test_the_listing_a_family_and_a_cause(tmp_path):
    assert set(re.findall(r"\w+", command(tmp_path, "ops", exits=0).stdout)) >= OPERATORS.keys()
    assert "softmax `exp(x - max)` over" in command(tmp_path, "ops", "norms", exits=0).words
    cause = command(tmp_path, "ops", "kernel-flipped", exits=0).words
    assert "convolves where it should correlate operators conv1d, conv2d," in cause


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("sofmax", "did you mean 'softmax'?"),
        ("kernel-fliped", "did you mean 'kernel-flipped'?"),
        ("entropy_w", "see binary_cross_entropy_with_logits"),
        ("xyzzy", "`conformance ops` lists the operators"),
    ],
)
def test_an_unknown_name_gets_a_suggestion(tmp_path, name, words):
    assert words in command(tmp_path, "ops", name, exits=2).words


def test_a_users_operators_show_in_the_same_way(project, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    project.write("mine.py", MINE)
    project.write("pyproject.toml", '[tool.conformance]\noperators = ["mine.py"]\n')
    assert "your own bare, copy, relu, stated" in command(project.path, "ops", exits=0).words
    own = command(project.path, "ops", "your own", exits=0).words
    assert f"bare {catalog.NO_DEFINITION} copy Copies x." in own
    assert "stated Stated in words." in own
    relu = command(project.path, "ops", "relu", exits=0)
    assert "Sums along the axis.\\x1b[2J\n\n      a  table\n" in relu.stdout
    for words in ("relu(x, axis=-1, by=2)", "halved halves it", "width a length", "mine.py:4"):
        assert words in relu.words
    assert "gradient none" in command(project.path, "ops", "copy", exits=0).words
