"""The docs' examples run, and their tables are current."""

import re
import shlex

import pytest
from support import ROOT, prepare

import conformance
from conformance import flags, maxima
from conformance.cli.parser import EXITS, build_parser

PAGES = [page for page in sorted((ROOT / "docs").rglob("*.md")) if "```console" in page.read_text()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(project, page):
    """A block that opens with `# NAME` is a file. A command may end in `# exit N: words`."""
    for language, text in re.findall(r"(?s)```(\w+)\n(.*?)```", page.read_text()):
        if language != "console":
            if name := re.match(r"# (\S+\.\w+)\n", text):
                project.write(name[1], text)
            continue
        for line in text.splitlines():
            command, code, words = re.fullmatch(r"\$ (.*?)(?:  # exit (\d): (.*))?", line).groups()
            program, *arguments = shlex.split(command)
            module = [] if program == "python" else ["-m", program]
            done = project.python(*module, *arguments, exits=int(code or 0))
            assert (words or "") in done.output


def test_the_worked_example_of_a_radius():
    case = prepare(x={"values": [[[0, 1]]]}, mode="linear", size=[1])
    assert case.expected.answers["out"].whole.radius.item() == pytest.approx(10 * 2**-24, rel=1e-4)


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r".*pytest -n auto$", (ROOT / "README.md").read_text(), re.M)
    assert command in (ROOT / ".ci/run").read_text()


def test_every_link_leads_somewhere():
    def anchors(page):
        titles = re.findall(r"(?m)^#+ (.*)", page.read_text())
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)


def test_every_commands_help_has_an_example_that_parses(capsys):
    parser = build_parser()
    names = [path.stem for path in (ROOT / "conformance/cli").glob("[a-z]*.py")]
    commands = [name for name in names if re.search(rf"(?m)^    {name} ", parser.format_help())]
    assert {"run", "schema"} <= set(commands)
    for command in [[], *([name] for name in commands)]:
        with pytest.raises(SystemExit):
            parser.parse_args([*command, "--help"])
        (example,) = re.findall(r"example:\n  conformance ([^>\n]*)", capsys.readouterr().out)
        assert parser.parse_args(shlex.split(example)).command == (command or ["run"])[0]


def test_the_help_states_exit_codes_and_every_limit(capsys):
    for command in filter(None, EXITS):
        with pytest.raises(SystemExit):
            build_parser().parse_args([command, "--help"])
        assert f"exit codes:\n  0  {EXITS[command][0]}\n" in capsys.readouterr().out
    assert re.findall(r"[:,] ([\w-]+) \(", flags.MAXIMA["--max"]["help"]) == list(maxima.USUAL)


def test_the_readmes_tables_are_rows_of_the_committed_report():
    (shown,) = re.findall(r"(?s)```text\n(.*?)```", (ROOT / "README.md").read_text())
    assert set(shown.splitlines()) <= set((ROOT / "reports/paddle.txt").read_text().splitlines())


@pytest.mark.runtimes
def test_the_readmes_bugs_of_optimisers_are_real(monkeypatch):
    monkeypatch.setenv("ONEDNN_MAX_CPU_ISA", "AVX2")  # as the ledgers were measured
    rows = re.findall(
        r"(?m)^\| `(\S+)` \| .* \| `(graph/.*)` \|$", (ROOT / "README.md").read_text()
    )
    assert rows
    for backend in dict(rows):
        ids = [case for name, case in rows if name == backend]
        run = conformance.run(conformance.load_cases("shipped:graphs", ids=ids), backend)
        assert {each.case: each.verdict for each in run.results} == dict.fromkeys(ids, "known")


def test_the_readmes_bugs_are_real():
    ids = re.findall(r"(?m)^\| [^|]* \| `(\w+/.*)` \|$", (ROOT / "README.md").read_text())
    run = conformance.run(conformance.load_cases(ids=ids), "paddle")
    assert ids
    assert {each.case: each.verdict for each in run.results} == dict.fromkeys(ids, "known")


def test_the_generated_tables_are_current(project):
    project.python(str(ROOT / "scripts/manual"), "--check")
