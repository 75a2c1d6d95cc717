"""Reading back what `import` and `record` wrote."""

from commands import command
from support import OPERATORS

from conformance.importers.harvest import Harvest
from conformance.runner.trial import Trial
from conformance.suite import files
from conformance.suite.cases import from_draft
from conformance.suite.drafts import to_draft


def drafts_in(path):
    """Each case as stated, by id. A case that `run` would refuse fails here."""
    cases = files.load([path], OPERATORS)
    for case in cases:
        if "heavy" not in case.tags:
            Trial(case, OPERATORS[case.op]).check_file()
    return {case.id: {k: v for k, v in to_draft(case).items() if k != "op"} for case in cases}


def imported(project, *args):
    done = command(project.path, "import", *args, "-o", "out.yaml", exits=0)
    done.cases, done.text = (
        drafts_in(project.path / "out.yaml"),
        (project.path / "out.yaml").read_text(),
    )
    return done


def refused(project, *args):
    done = command(project.path, "import", *args, "-o", "out.yaml", exits=2)
    assert not (project.path / "out.yaml").exists()
    return done.words


def trials(harvest: Harvest):
    for entry in harvest.entries:
        case = from_draft(entry.draft, OPERATORS, entry.name)
        yield Trial(case, OPERATORS[case.op])
