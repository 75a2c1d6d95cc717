"""A case on a backend as a pytest test."""

from collections.abc import Callable, Mapping
from typing import Any

import pytest

from conformance.errors import UsageError
from conformance.report.counts import has_screen
from conformance.report.failures import describe_result
from conformance.report.layout import printable
from conformance.report.models import model_lines
from conformance.values import Case, Result

# A tag is the user's text, and must not act as one of pytest's own marks.
ACTIVE_MARKS = (
    "skip",
    "skipif",
    "xfail",
    "parametrize",
    "usefixtures",
    "filterwarnings",
    "timeout",
)

# Returns the header of the test's backend, and its result.
Judge = Callable[["CaseItem"], tuple[Mapping[str, Any], Result]]


def is_marker(tag: str) -> bool:
    return tag.replace("-", "_").isidentifier() and tag[0] != "_" and tag not in ACTIVE_MARKS


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, backend: str, judge: Judge, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.case, self.backend, self._judge = case, backend, judge
        self.message: dict[str, Any] = {}  # for the controller, on the test's report
        for tag in filter(is_marker, case.tags):
            self.add_marker(tag)

    def has_active_mark(self) -> bool:
        """Whether a conftest has given it a mark that pytest acts on."""
        return any(mark.name in ACTIVE_MARKS for mark in self.iter_markers())

    def runtest(self) -> None:
        try:
            header, result = self._judge(self)
        except UsageError as error:
            self.message["error"] = str(error)
            self.session.shouldstop = "the set-up or a case file is wrong"
            raise _Failed(str(error)) from None
        if result.verdict == "fail" and has_screen(result):
            raise _Failed("\n".join(model_lines(header, result)))
        if result.verdict == "fail":
            raise _Failed(describe_result(header, result))
        if result.verdict == "known":
            ledger = header["backends"][0]["ledger"]
            titles = [ledger[each]["title"] for one in result.failures for each in one.entries]
            self.message["xfail"] = ", ".join(dict.fromkeys(titles))
        elif result.verdict != "pass":
            pytest.skip(printable(f"{result.verdict}: {result.reason}"))

    def complete(self, report: pytest.TestReport) -> None:
        """Put the verdict on the report of the call."""
        message, self.message = self.message, {}
        if "xfail" in message:
            report.outcome, report.wasxfail = "skipped", printable(message.pop("xfail"))
            report.longrepr = (str(self.path), self.reportinfo()[1] + 1, report.wasxfail)
        report.conformance = message  # type: ignore[attr-defined]

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, _Failed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, int(self.case.source.rpartition(":")[2]) - 1, self.name


class _Failed(Exception):
    pass
