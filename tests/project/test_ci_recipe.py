"""The files of examples/ci, run on a small git repository."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from commands import GRADIENT_CASES, adapter
from support import ROOT, Project

WORKFLOW = ROOT / "examples/ci/conformance.yml"
STATED = yaml.safe_load(WORKFLOW.read_text())
SCRIPTS = {step["name"]: step["run"] for step in STATED["jobs"]["gate"]["steps"] if "run" in step}
FIRST = ("Build", "Find the changed kernels")


@pytest.fixture
def repository(tmp_path):
    project = Project(tmp_path / "kernels")
    project.write("cases.yaml", GRADIENT_CASES)
    project.write("pyproject.toml", '[tool.conformance]\npaths = "cases.yaml"\nbackends = "k.py"')
    env = {
        **{key: value for key, value in os.environ.items() if not key.startswith("GIT_")},
        **STATED["env"],
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GITHUB_WORKSPACE": str(project.path),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
        "RUNNER_TEMP": str(tmp_path),
    }

    def shell(script, exits=0):
        done = subprocess.run(
            ["bash", "-e", "-c", script], cwd=project.path, env=env, capture_output=True, text=True
        )
        assert done.returncode == exits, done.stdout + done.stderr
        return done.stdout

    def commit(title, source, build="cp source.py k.py"):
        project.write("source.py", f"# {title}\n{source}")
        (project.path / "Makefile").write_text(f"all:\n\t{build}\n")
        shell(f"git add source.py Makefile cases.yaml pyproject.toml; git commit -qm {title}")

    def steps(*names, exits=0):
        for name in names:
            shell(SCRIPTS[name], exits)

    shell("git init -q; git config user.name test; git config user.email test@example.invalid")
    project.shell, project.commit, project.steps = shell, commit, steps
    return project


def test_git_bisect_finds_the_commit_and_skips_builds_that_cannot_start(repository):
    # git tries the middle first, where the two commits without a verdict lie.
    repository.commit("first", adapter())
    repository.commit("sound", adapter())
    repository.commit("unbuilt", adapter(), build="false")
    repository.commit("unloadable", "import no_such_module")
    repository.commit("still-sound", adapter())
    repository.commit("culprit", adapter(gradient_shift=0))
    repository.commit("last", adapter(gradient_shift=0))
    script = ROOT / "examples/ci/bisect.sh"
    log = repository.shell(
        "git bisect start HEAD HEAD~6\n"
        f"git bisect run sh '{script}' 'interpolate/a[size=[7]]' -b ./k.py --git broke\n"
        "git bisect log"
    )
    assert log.splitlines()[-1].startswith("# first bad commit")
    assert log.rstrip().endswith("culprit")
    assert [line for line in log.splitlines() if line.startswith("# skip")]
    assert "skip: this build gave no verdict" in log


def test_the_workflows_steps_put_a_regression_in_the_job_summary(repository):
    repository.commit("main", adapter())
    repository.commit("change", adapter(shift=0))
    repository.steps(*FIRST, "Gate the changed kernels", "Build main")
    assert not (repository.path / "run.jsonl").exists()  # the gate of everything is next
    repository.steps("Make the baseline, if main left none")
    repository.steps("Gate", exits=1)
    repository.steps("Regressions", exits=1)
    repository.steps("Pages")
    summary = (repository.path.parent / "summary.md").read_text()
    assert "source.py: cannot be placed, so every case is selected" in summary
    assert "### Newly failing" in summary
    assert "| asymmetric-coordinates | 3 | forward |" in summary
    assert sorted(os.listdir(repository.path / "pages")) == ["regress.html", "run.html"]


def change_a_kernel(repository, kernel, main, change):
    """The build makes the adapter from the comments of the kernel's source file."""
    build = "sed -n 's|^// ||p' 'my kernel.cc' > k.py"
    repository.write("cases.yaml", f"{GRADIENT_CASES}  - {{name: b, op: relu, x: [2]}}\n")
    for title, source in {"main": main, "change": change}.items():
        lines = "".join(f"// {line}\n" for line in source.splitlines())
        repository.write("my kernel.cc", f"PD_REGISTER_KERNEL({kernel}, CPU, F) {{}}\n{lines}")
        repository.write("README.md", title)
        repository.shell("git add 'my kernel.cc' README.md")
        repository.commit("same", "", build)
    repository.steps(*FIRST)
    return (repository.path.parent / "summary.md").read_text()


def test_a_change_is_gated_on_its_own_kernels_first(repository):
    summary = change_a_kernel(repository, "linear_interp", adapter(), adapter(shift=0))
    assert "my kernel.cc: selects linear_interp" in summary
    repository.steps("Gate the changed kernels", exits=1)
    assert [line["op"] for line in repository.lines()[1:-1]] == ["interpolate"] * 3


def test_a_kernel_that_no_case_reaches_is_said_and_left_to_the_whole_gate(repository):
    summary = change_a_kernel(repository, "erfinv", adapter(), adapter(shift=0))
    assert "no case reaches its kernels (erfinv)" in summary
    repository.steps("Gate the changed kernels")
    repository.steps("Gate", exits=1)


def taking(seconds, shift=0.5):
    """By a clock of its own."""
    clock = "import time\n_now = [0.0]\ntime.perf_counter = lambda: _now[0]\n"
    return clock + adapter(shift, first=f"_now[0] += {seconds}").replace(
        "    weights =", "    _now[0] += 0.01\n    weights ="
    )


@pytest.mark.parametrize(
    ("main", "change", "exits", "words"),
    [
        (taking(0.01), taking(0.03), 1, "Some calls take over 1.2 times as long"),
        (taking(0.01, shift=0), taking(0.01), 0, "is right"),
        (taking(0.01), taking(0.01, shift="0.5 * (size[0] != 7)"), 1, "### Newly failing"),
        (taking(0.01), taking(0.01).replace("interpolate_grad", "gone"), 1, "### Coverage lost"),
    ],
    ids=["slower", "mended", "broken", "lost"],
)
def test_the_speed_step_fails_on_all_but_a_mend(repository, main, change, exits, words):
    change_a_kernel(repository, "linear_interp", main, change)
    repository.steps("Build main")
    repository.steps("Speed", exits=exits)
    assert words in (repository.path.parent / "summary.md").read_text()
    assert {line["op"] for line in repository.lines("timed.jsonl")[1:-1]} == {"interpolate"}


@pytest.mark.runtimes
def test_actionlint_accepts_the_workflow():
    done = subprocess.run(["actionlint", WORKFLOW], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
