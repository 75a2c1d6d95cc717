"""The screen that a run ends in."""

import shlex
from dataclasses import replace

import pytest
from commands import command, failure, result, run_of, unsupported

from conformance.ops.families import families
from conformance.report.layout import width_of
from conformance.report.terminal import summary

FAMILIES = families([])
AGAIN = ["conformance", "run", "--show-known"]
LEDGER = {
    f"k.yaml:{n}": {"title": f"bug-{n}", "reason": f"Reason {n} is {'long ' * 30}enough. More."}
    for n in range(30)
}


def suite(*more, backends=("k",), **facts):
    """Each operator has a pass, a known case, and a case and a gradient that are not judged."""
    ops = [op for names in FAMILIES.values() for op in names if op != "model"]
    results = [
        replace(each, op=op, backend=backend, threads=3)
        for backend in backends
        for n, op in enumerate(ops)
        for each in (
            result(gradient="unsupported", reason="no backward kernel"),
            result("b", failure(entries=(f"k.yaml:{n % 30}",))),
            unsupported("c", f"no kernel number {n % 7}"),
        )
    ]
    run = run_of(*results, *more, facts={"ledger": LEDGER, **facts}, families=FAMILIES)
    return run, len(ops)


def screen(run, height=24):
    lines = summary(run, AGAIN).splitlines()
    assert len(lines) <= height
    assert max(map(width_of, lines)) <= 100
    assert lines[-1].startswith("The gate holds: ")
    return "\n".join(lines)


def test_a_green_gate_ends_in_one_screen():
    run, count = suite()
    text = screen(run)
    rows = {line.split()[0]: line.split()[1:] for line in text.splitlines() if line}
    assert FAMILIES.keys() <= rows.keys()
    norms = str(len(FAMILIES["norms"]))
    assert rows["norms"] == ["k", norms, norms, "0", norms]
    assert f"\n{count} cases not judged: no kernel number 0 (" in text
    assert f"\n{count} gradients not judged: no backward kernel ({count})\n" in text
    assert ": conformance run --show-known\n" in text
    assert "bug-" not in text


def test_a_verdict_that_is_too_wide_keeps_its_share_above_it():
    many = [result(gradient="pass"), unsupported(), result("b", failure(entries=("k.yaml:1",)))]
    run, _ = suite(*many * 10_000, replace(unsupported(), verdict="open"))
    assert screen(run).splitlines()[-2] == "66% judged, gradients 98%."


@pytest.mark.parametrize("backends", [("k",), ("k", "other")])
def test_what_qualifies_a_green_stays_on_the_screen(backends):
    odd = result("odd", override="atol=0.5", mended=("bug-1",), incident="was killed")
    run, _ = suite(odd, backends=backends, notes=["It never ran on hardware."])
    text = screen(
        replace(run, footer={**run.footer, "stale": ["k.yaml:2"]}), 19 + 5 * len(backends)
    )
    for words in ("never ran on", "atol=0.5", "are mended", "was killed", "k.yaml:2: bug-2"):
        assert words in text
    assert text.count("gradients not judged") == len(backends)


def test_a_note_does_not_cost_the_families():
    assert "\nnorms " in screen(suite(notes=["It never ran on hardware."])[0])


def test_a_small_run_shows_operators_and_known_divergences():
    run = run_of(result(), result("b", failure(entries=("known.yaml:3",))), unsupported("c"))
    words = " ".join(screen(run).split())
    assert "op k 1 1 0 1" in words
    assert "1 old bug It is old" in words
    assert "1 0 no kernel" in words
    assert "--show-known" not in words


def test_a_red_gate_leads_with_what_is_new():
    text = summary(suite(result("new", failure(message="it is off")))[0], AGAIN)
    assert text.index("it is off") < text.index("\nnorms ") < text.index("The gate fails")
    assert text.split("\n\n")[1].startswith("op/new")
    assert text.splitlines()[-1].startswith("The gate fails")
    assert "bug-" not in text


def test_all_is_shown_on_request_and_nothing_is_clipped():
    run, _ = suite(limits=["no kernel number 1", "a limit that no case meets"])
    text = summary(run, AGAIN, show_known=True)
    assert max(map(width_of, text.splitlines())) <= 100
    words = " ".join(text.split())
    assert all(f"bug-{n} Reason {n} is {'long ' * 30}enough" in words for n in range(30))
    assert all(f"no kernel number {n}" in words for n in range(7))
    assert "0 0 a limit that no case meets" in words
    assert "layer_norm k 1 1 0 1" in words


def test_entries_that_share_a_title_keep_their_own_reasons():
    reasons = ["It pools. Badly.", "It unpools.", "It unpools.", "It pools. Worse.", "Unused."]
    ledger = {f"k:{n}": {"title": "bug", "reason": each} for n, each in enumerate(reasons)}
    results = [result(f"{n}", failure(entries=(f"k:{n}",))) for n in range(4)]
    words = " ".join(screen(run_of(*results, facts={"ledger": ledger})).split())
    assert "2 bug It unpools 1 bug It pools. Badly. 1 bug It pools. Worse." in words
    assert "Unused" not in words


@pytest.fixture
def red(project):
    """Its hint is due, since a red gate never lists the reasons."""
    project.write(
        "my cases.yaml",
        "cases: [{name: a, op: reshape, x: [2], shape: [2]}, {name: b, op: relu, x: [2]}]",
    )
    project.write("k.py", "def reshape(x, shape):\n    return x + 1\n")
    return project


def hinted(text):
    words = shlex.split(text.partition("all reasons:")[2].strip().splitlines()[0])
    assert "not judged on k" not in text
    return words


@pytest.mark.parametrize(("out", "name"), [([], "run"), (["--out", "a run.jsonl"], "report")])
def test_the_hint_is_a_command_for_this_very_run(red, out, name):
    done = command(red.path, "run", "-b", "k.py", *out, "my cases.yaml", exits=1)
    program, *words = hinted(done.stdout)
    assert (program, words[0]) == ("conformance", name)
    shown = command(red.path, *words, exits=1).stdout
    assert "not judged on k" in shown
    assert shown.splitlines()[-1] == done.stdout.splitlines()[-1]


def test_the_hint_under_pytest_is_a_command_of_pytest(red):
    program, *words = hinted(red.pytest("my cases.yaml", "--backend", "k.py", exits=1).stdout)
    assert "not judged on k" in red.python("-m", program, *words, exits=1).stdout
