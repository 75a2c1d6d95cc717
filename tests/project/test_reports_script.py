"""scripts/reports.py, which remakes reports/."""

import subprocess
from dataclasses import replace

import pytest
from commands import command, failure, result, run_of, save, unsupported

from scripts import kept_runs, reports
from scripts.kept_runs import Job, KeptRuns, code_digest

FAMILIES = {"moves": ["op"], "norms": ["other"]}


def remake(folder, jobs, *words):
    return reports.main(["--runs", f"{folder}/runs", "-o", f"{folder}/out", *words], jobs)


def pages_in(folder):
    files = (path for path in (folder / "out").rglob("*") if path.is_file())
    return {str(path.relative_to(folder / "out")): path.read_text() for path in files}


def test_it_runs_what_needs_no_gpu_and_no_argument():
    names = [job.name for job in reports.wanted()]
    assert {"reference", "paddle", "paddle@2.6.2", "paddle@3.2.2", "sweep"} <= set(names)
    assert not {"paddle-gpu", "torch-cuda", "c", "outputs"} & set(names)
    assert len(set(names)) == len(names)


@pytest.fixture
def stored(tmp_path):
    """The jobs of four finished runs."""
    kept, jobs = KeptRuns(tmp_path / "runs"), []

    def write(name, version, *results, **facts):
        results = [replace(each, backend=name) for each in results]
        run = run_of(
            *results, facts={"version": version, **facts}, started="2020-02-02", families=FAMILIES
        )
        jobs.append(Job(name, ["run", "-b", name]))
        save(kept.path(jobs[-1], "jsonl"), run)
        kept.stamp(jobs[-1], "0123456789ab")

    error = "cannot open /home/me/lib.so"
    refused = failure("refusal", kind="rejected", pin=error, message=error)
    write("paddle@3.10.0", "3.10.0", result())
    write("paddle@3.9.0", "3.9.0", result("a", failure(causes=["same-size-copy"])))
    write("paddle", "3.11.0", result("a", refused), spec="paddle@/home/me/python")
    write(
        "npu",
        "1",
        result(gradient="unsupported", reason="no backward kernel"),
        result("b", failure("gradient", entries=("known.yaml:3",))),
        unsupported("c"),
        replace(unsupported("d"), op="other"),
        notes=["A model, not the hardware."],
    )
    return jobs


def test_the_pages_come_from_run_files_and_name_no_machine(tmp_path, stored):
    assert remake(tmp_path, [*stored, Job("absent", ["run"])], "--render") == 0
    pages = pages_in(tmp_path)
    board, versions, npu = (
        pages[name] for name in ("scoreboard.md", "paddle-versions.md", "backends/npu.md")
    )
    assert "A model, not the hardware." in board
    assert "A model, not the hardware." in npu
    assert "paddle@" not in board
    assert "`0123456789ab`" in board
    assert "There was no run of absent." in board
    cases, gradients = board.split("## Gradients")
    assert "| [npu](backends/npu.md) | 1 | 1 | 1 | 0 | 2 |" in cases
    assert "| [npu](backends/npu.md) | 0 | 1 | 0 | 1 |" in gradients
    assert "No gradient was judged on paddle." in gradients
    assert "| moves | 0% (1) | 33% (1) |" in board
    assert "| norms | *not judged* | *not judged* |" in board
    assert "| 1 | old bug | It is old |" in npu
    assert "| 0 | 1 | no backward kernel |" in npu
    assert "| same-size-copy | 1 | 0 | 0 |" in versions
    assert "| mended | same-size-copy |" in versions.split("3.9.0 to 3.10.0")[1]
    assert "| newly failing |" in versions.split("3.10.0 to 3.11.0")[1].split("3.9.0 to")[0]
    assert "The gate fails" in pages["paddle.txt"]
    assert not [text for text in pages.values() if "/home" in text or "2020" in text]
    command(tmp_path, "regress", "out/paddle-baseline.jsonl", "runs/paddle.jsonl", exits=0)


def test_runs_of_different_code_or_unfinished_ones_are_not_assembled(tmp_path, stored, capsys):
    assert remake(tmp_path, stored, "--render") == 0
    pages, kept = pages_in(tmp_path), KeptRuns(tmp_path / "runs")
    kept.stamp(stored[-1], "another")
    assert remake(tmp_path, stored, "--render") == 2
    assert "different code" in capsys.readouterr().err
    assert pages_in(tmp_path) == pages

    path = kept.path(stored[-1], "jsonl")
    path.write_text(path.read_text()[:-20])
    assert not kept.made_from(stored[-1])
    assert remake(tmp_path, stored, "--render") == 0
    assert "There was no run of npu." in pages_in(tmp_path)["scoreboard.md"]
    assert "backends/npu.md" not in pages_in(tmp_path)


def test_it_resumes_backend_by_backend(tmp_path, monkeypatch, capsys):
    (tmp_path / "c.yaml").write_text("cases: [{name: a, op: reshape, x: [2], shape: [2]}]")
    jobs = [
        Job(name, ["run", "-b", f"{name}=reference", str(tmp_path / "c.yaml")])
        for name in ("paddle", "second")
    ]
    jobs.append(Job("sweep", ["sweep", "-b", "reference", "--up-to", "1", "-k", "area"]))
    ran, trouble, code = [], {}, ["one"]

    def in_process(words, cwd, stdout):
        name = next(job.name for job in jobs if list(job.words) == words[3 : 3 + len(job.words)])
        ran.append(name)
        if name in trouble:
            return trouble.pop(name)()
        stdout.write(command(tmp_path, *words[3:], exits=0).stdout)
        return subprocess.CompletedProcess(words, 0)

    def interrupt():
        raise KeyboardInterrupt

    def runs(*words, exits=0):
        ran.clear()
        assert remake(tmp_path, jobs, *words) == exits
        return ran

    monkeypatch.setattr(kept_runs, "run_program", in_process)
    for module in (kept_runs, reports):
        monkeypatch.setattr(module, "code_digest", lambda: code[0])
    trouble["second"] = interrupt
    assert runs(exits=130) == ["paddle", "second"]
    assert runs("sweep") == ["sweep"]
    assert "Still to run: second" in capsys.readouterr().out
    assert not (tmp_path / "out").exists()
    assert runs() == ["second"]
    assert "The gate holds" in pages_in(tmp_path)["paddle-sweep.txt"]
    assert runs() == []
    assert runs("secnod", exits=2) == []

    (ledger := tmp_path / "ledger.yaml").write_text("old")
    jobs[1] = replace(jobs[1], ledgers=[ledger])
    assert runs() == ["second"]
    ledger.write_text("new")
    assert runs() == ["second"]

    code[0] = "two"
    trouble["paddle"] = lambda: subprocess.CompletedProcess([], 1)  # as after a traceback
    assert runs(exits=2) == ["paddle", "second", "sweep"]
    assert "`one`" in pages_in(tmp_path)["scoreboard.md"]
    assert runs() == ["paddle"]
    assert "`two`" in pages_in(tmp_path)["scoreboard.md"]


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        ("cases/a.yaml", True),
        ("backends/k/backend.yaml", True),
        ("backends/k/ledgers/a.yaml", False),
        ("conformance/ops/a.py", True),
        ("conformance/report/runfile.py", True),
        ("conformance/report/page/main.js", False),
        ("conformance/ops/__pycache__/a.pyc", False),
        ("examples/c/libkernels.so", False),
        ("docs/a.md", False),
        ("tests/test_a.py", False),
    ],
)
def test_the_digest_covers_what_can_change_a_result(tmp_path, name, matters):
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text("old")
    before = code_digest(tmp_path)
    (tmp_path / name).write_text("new")
    assert (code_digest(tmp_path) != before) == matters
