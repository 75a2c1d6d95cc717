"""From a run or a view, and the name of a format, to text."""

import importlib
from collections.abc import Iterable, Sequence

from conformance.report import baseline, sweep, terminal
from conformance.report.diff import diff_view
from conformance.report.phrases import conclusion
from conformance.report.verdicts import run_view
from conformance.report.view import View
from conformance.values import Run

_MODULES = {
    "table": "text",
    "markdown": "markdown",
    "html": "page",
    "junit": "junit",
    "csv": "spreadsheet",
}


def pieces_of(view: View, name: str) -> Iterable[str]:
    """The text; piece by piece, in a format that has a line for each case."""
    return importlib.import_module(f"conformance.report.{_MODULES[name]}").render(view)


def render_run(
    run: Run, name: str, again: Sequence[str] = (), show_known: bool = False
) -> tuple[Iterable[str], str, int]:
    """The text, the conclusion in a sentence, and the exit code. See `terminal.summary`."""
    plain = conclusion(run), run.footer["exit"] if run.footer else 2
    if name == "table" and "diff" not in run.header:
        if sweep.is_sweep(run):
            return sweep.summary(run) + "\n", *plain
        return terminal.summary(run, again, show_known) + "\n", *plain
    if name == "baseline":
        said = diff_view(run).conclusion if "diff" in run.header else plain[0]
        return baseline.render(run), said, plain[1]
    view = diff_view(run) if "diff" in run.header else run_view(run)
    return pieces_of(view, name), view.conclusion, view.exit
