"""`conformance bisect`, among builds and under `git bisect run`."""

import pytest
from commands import GRADIENT_CASES, adapter, command
from support import Project

CASE = "interpolate/a[size=[7]]"
BUILDS = {
    "good": adapter(),
    "bad": adapter(0, 0),
    "half": adapter(0.5, 0),
    "crashes": adapter(first="import os; os._exit(1)"),
    "broken": "import no_such_module",
    "bare": "def reshape(x, shape): ...",
}


@pytest.fixture(scope="module")
def bisect(tmp_path_factory):
    """Every build is named k, and the project's ledger knows its bug."""
    project = Project(tmp_path_factory.mktemp("bisect"))
    project.write("cases.yaml", GRADIENT_CASES)
    project.write("known.yaml", "known: [{cause: asymmetric-coordinates, reason: r}]")
    project.write("pyproject.toml", '[tool.conformance]\nknown = ["known.yaml"]')
    for name, text in BUILDS.items():
        project.write(f"{name}/k.py", text)

    def run(builds, *more, exits, case=CASE):
        specs = [f"{name}/k.py" for name in builds.split()]
        args = ["bisect", case, *more, "-b", *specs, "cases.yaml"]
        return command(project.path, *args, exits=exits).words.replace("/k.py", "")

    return run


def test_every_change_is_named_in_the_order_given(bisect):
    said = bisect("good broken bare bad half crashes", exits=0)
    assert "broken cannot start cannot start bare unsupported unsupported" in said
    assert "no_such_module" in said
    cause = "(asymmetric-coordinates)"
    unsure = "It may be in broken, bare, which gave no verdict."
    assert said.endswith(
        f"forward broke: last good good, first bad bad {cause}. {unsure} "
        f"gradient broke: last good good, first bad bad {cause}. {unsure} "
        f"forward was mended: last bad bad {cause}, first good half. "
        "forward broke: last good half, first bad crashes (crash)."
    )


def test_no_change_and_nothing_to_compare(bisect):
    assert "the same on all" in bisect("bad half", "--check", "gradient", exits=1)
    assert "fewer than two" in bisect("good bare", exits=2)
    assert "two or more" in bisect("good", exits=2)
    assert "is 3 cases" in bisect("good bad", case="interpolate/a", exits=2)


@pytest.mark.parametrize(
    ("build", "options", "exits"),
    [
        ("half", "--git broke", 1),
        ("half", "--git broke --check forward", 0),
        ("half", "--git mended --check forward", 1),
        ("bare", "--git broke", 125),
        ("absent", "--git broke", 125),
        ("good bad", "--git broke", 128),
        ("good", "--git never", 128),
    ],
)
def test_exit_codes_for_git(bisect, build, options, exits):
    bisect(build, *options.split(), exits=exits)
