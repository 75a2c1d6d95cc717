"""`conformance backends NAME` and `--keys`."""

from commands import command
from support import linear_adapter

from conformance.workers.finding import by_name
from conformance.workers.manifest import shipped_names

MANIFEST = """
about: Mine.
description: >-
  It runs on
  a bench.

  It has never met a board.
extends: reference
options: {workers: 3, rtol: 0.5}
limits:
  - {where: {rank: 4}, reason: only lines}
  - {where: {rank: 5}, reason: only lines}
"""


def test_one_backend_is_shown_in_full_and_a_run_shows_no_description(project):
    project.write("mine/backend.yaml", MANIFEST)
    project.write("mine/adapter.py", linear_adapter())
    shown = command(project.path, "backends", "./mine", exits=0)
    assert shown.stdout.startswith("./mine: ready")
    assert "extends reference option workers=3 option fork=true option rtol=0.5" in shown.words
    assert shown.words.count("limit only lines") == 1
    assert shown.stdout.endswith("\n\nIt runs on a bench.\n\nIt has never met a board.\n")
    assert "bench" not in command(project.path, "run", "cases.yaml", "-b", "./mine", exits=0).words


def test_a_backend_with_an_argument_is_shown_without_one(project):
    assert "ready, as outputs:DIR" in command(project.path, "backends", "outputs", exits=0).words


def test_an_unknown_name_is_an_error(project):
    assert "did you mean 'paddle'" in command(project.path, "backends", "padle", exits=2).words


def test_the_keys_and_options_are_explained(project):
    said = command(project.path, "backends", "--keys", exits=0).words
    assert "proof A case" in said
    assert "calls_per_worker Replaces a worker" in said


def test_each_shipped_backend_has_a_description_of_its_own():
    descriptions = {by_name(name, name).description for name in shipped_names()}
    assert len(descriptions - {""}) == len(shipped_names())
