"""docs/models.md: the example network differs once deployed, and both ways name the layer."""

import re
import shlex
import shutil
import subprocess

import pytest
from commands import command
from support import ROOT

from conformance.workers.finding import find_backends

PAGE = (ROOT / "docs/models.md").read_text()
STEPS = re.findall(r"(?s)```sh\n(.*?)```\n\n```text\n(.*?)```", PAGE)

# After the page's own run, the same with the one layer changed. They share an import of Paddle.
MENDED = """
import runpy, sys

runpy.run_path("deploy.py")
sys.argv[1] = "model/mended"
runpy.run_path("mended.py", run_name="__main__")
print("mended")
runpy.run_path("deploy.py")
"""


@pytest.mark.runtimes
def test_the_layer_and_the_cause_are_named(project):
    shutil.copytree(ROOT / "examples/segmentation", project.path, dirs_exist_ok=True)
    source = (project.path / "segnet.py").read_text()
    project.write("mended.py", source.replace("align_corners=True", "align_corners=False"))
    (backend,) = find_backends(["paddle-onednn@3.2.2"])
    backend.environment.build()  # what the page's `uv run` would install again
    steps = [shlex.split(line) for script, _ in STEPS for line in script.splitlines()]
    record, deploy, first_diff, load, second_diff = steps
    shown = "".join(text for _, text in STEPS)

    command(project.path, *record[1:], exits=0)
    run = [backend.environment.python, project.write("both.py", MENDED), deploy[-1]]
    done = subprocess.run(run, cwd=project.path, capture_output=True, text=True)
    changed = re.findall(r"oneDNN (\w+): (\d+) of 1024 pixels", done.stdout)
    assert [(switch, int(count) > 100) for switch, count in changed[:2]] == [
        ("off", False),
        ("on", True),
    ], done.stderr
    assert [count for _, count in (changed[0], *changed[2:])] == ["0"] * 3
    assert command(project.path, *load[1:], exits=0).stdout in shown

    # The page's two diffs as one, which starts each Paddle once.
    assert first_diff[:-1] == second_diff[:-1]
    done = project.conformance(*first_diff[1:], second_diff[-1], "--out", "run.jsonl", exits=1)
    assert re.search(r"  cause .*\n", shown)[0] in done.stdout
    assert "2 paddle is right. Besides: 19 agree" in " ".join(done.stdout.split())
    assert done.stdout.splitlines()[-1] == (
        "These cases stand for 10 of the 10 calls of a run of segnet.py and 10 of the 10 nodes of "
        "model/segnet.json --shape image=1,3,32,32."
    )
    wrong = {
        (line["case"], line["backend"], *line["causes"])
        for line in project.lines()
        if line.get("causes") and "case" in line
    }
    layers = re.findall(r"(?m)^(\S+)  forward: paddle is right", shown)
    assert layers == [
        "interpolate/SegNet.decoder.upsample~recorded",
        "interpolate/Decoder.Upsample~saved",
    ]
    assert wrong == {(layer, backend.name, "half-pixel-coordinates") for layer in layers}

    whole, layer = re.search(r"`conformance (run .*?)` blames `(.*?)`", PAGE).groups()
    project.conformance(*whole.split(), "--out", "run.jsonl", exits=1)
    (line,) = (line for line in project.lines() if "case" in line)
    assert (line["nodes"], line["causes"]) == ([layer], ["half-pixel-coordinates"])
