"""One pytest session's run: the runner in each process, and the results in the controller."""

from collections.abc import Generator, Mapping
from pathlib import Path
from typing import Any

import pytest

from conformance.errors import UsageError
from conformance.ops.registry import load_operators
from conformance.report.runfile import RunWriter, from_line, to_line
from conformance.report.terminal import printable, summary
from conformance.runner import gate
from conformance.runner.runner import Runner
from conformance.runner.settings import settings_for
from conformance.suite.files import name_clashes
from conformance.suite.select import HEAVY, Selection, require_ids, select
from conformance.testing.items import CaseFile, CaseItem
from conformance.values import Case, Result, Run
from conformance.workers.starting import prepare

SETUP_IS_WRONG = 2


def most_workers(config: pytest.Config, given: Mapping[str, Any], count: int) -> int:
    """`-n auto`, held to what the backends' devices can take."""
    try:
        backends = settings_for(given, config.invocation_params.dir).find_backends()
    except UsageError:
        return count  # reported when the session is configured
    return min(count, *(backend.workers or count for backend in backends))


class Gate:
    def __init__(self, config: pytest.Config, given: Mapping[str, Any]) -> None:
        self.config, self.given = config, given
        self.is_worker = hasattr(config, "workerinput")
        self.selection = Selection((), given["where"], given["tags"], given["ids"], given["shard"])
        try:
            strict = given["strict"] or "--strict" in config.invocation_params.args
            self.settings = settings_for({**given, "strict": strict}, config.invocation_params.dir)
            self.operators = load_operators(self.settings.operators)
            self.runner = Runner(self.settings, self.operators)
            if not self.is_worker and not config.option.collectonly:
                for backend in self.runner.backends.values():
                    prepare(backend)  # here, where what it installs is seen
            out = given["out"] if not self.is_worker and not config.option.collectonly else None
            self.writer = RunWriter(Path(out)) if out else None
        except UsageError as error:
            pytest.exit(str(error), SETUP_IS_WRONG)
        config.add_cleanup(self.runner.close)
        if self.writer:
            config.add_cleanup(self.writer.close)  # type: ignore[arg-type]

        # Known wherever tests are collected and run.
        self.files: dict[Path, list[Case]] = {}
        self.required: set[str] = set()
        self.collected: dict[str, Any] = {}
        self.headers: dict[str, Mapping[str, Any]] = {}
        # Known in the controller.
        self.news: dict[str, Any] = {}
        self.backends: dict[str, Mapping[str, Any]] = {}
        self.results: list[Result] = []
        self.demanded: dict[str, None] = {}
        self.errors: dict[str, None] = {}
        self.run: Run | None = None

    def adopt(self, path: Path, cases: list[Case]) -> list[Case]:
        """The cases of a file that are to be tests."""
        self.files[path] = cases
        if clashes := name_clashes(case for each in self.files.values() for case in each):
            del self.files[path]
            raise UsageError("\n".join(clashes))
        asked = HEAVY in self.config.option.markexpr.replace(f"not {HEAVY}", "")
        return select(cases, self.selection, self.operators, heavy=asked)

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, CaseFile) and report.failed:
            report.conformance = {"error": report.longreprtext}  # type: ignore[attr-defined]
        return report

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        items = [item for item in session.items if isinstance(item, CaseItem)]
        loaded = [case for cases in self.files.values() for case in cases]
        whole = len(select(loaded, Selection(), self.operators)) * len(self.runner.backends)
        narrowed = (
            self.selection.narrows or len(items) < whole or self.config.getoption("lf", False)
        )
        self.collected = {
            "tests": len(items),
            "files": None if narrowed else list(map(str, self.files)),
        }
        try:
            require_ids(loaded, self.selection.ids)
            cases = [item.case for item in items]
            in_part = bool(self.selection.shard or (narrowed and not self.given["require"]))
            self.required = set(gate.required(cases, self.settings, self.operators, in_part))
        except UsageError as error:
            self.collected["error"] = str(error)
        if not self.is_worker:
            self.record(self.collected)

    def introduce(self, backend: str, news: dict[str, Any]) -> Mapping[str, Any]:
        """Start the backend if this process has not yet, and tell the controller of it."""
        if "error" in self.collected:
            raise UsageError(self.collected["error"])
        if backend not in self.headers:
            news |= {**self.collected, "backend": self.runner.bench(backend).describe()}
            self.headers[backend] = self._header([news["backend"]])
        return self.headers[backend]

    def _header(self, backends: list[Mapping[str, Any]]) -> Mapping[str, Any]:
        option = self.config.option
        stated = {**vars(self.selection), "keywords": option.keyword and [option.keyword]}
        stated |= {"paths": self.config.args, "markers": option.markexpr}
        return gate.header(
            backends, {**stated, "operators": self.settings.operators}, self.operators
        )

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, CaseItem) and call.when == "call":
            news, item.news = item.news, {}
            if "xfail" in news:
                report.outcome, report.wasxfail = "skipped", printable(news.pop("xfail"))
                report.longrepr = (str(item.path), item.reportinfo()[1] + 1, report.wasxfail)
            report.conformance = news  # type: ignore[attr-defined]
        return report

    def record(self, news: Mapping[str, Any]) -> None:
        self.news |= {key: news[key] for key in ("tests", "files") if key in news}
        if "error" in news:
            self.errors[news["error"]] = None
        if "backend" in news:
            self.backends[news["backend"]["name"]] = news["backend"]
        if "result" in news:
            self.results.append(from_line(news["result"]))
            if news["required"]:
                self.demanded[self.results[-1].case] = None

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self.is_worker or self.config.option.collectonly:
            return
        try:
            if self.results:
                self._conclude(session)
            elif not self.errors and any(self.given.values()) and not session.testsfailed:
                raise UsageError(
                    "no case was judged. Name your case files, or `shipped:` for the shipped "
                    "suite, and loosen the selection"
                )
        except UsageError as error:
            self.errors[str(error)] = None
        if self.errors:
            session.exitstatus = SETUP_IS_WRONG

    def _conclude(self, session: pytest.Session) -> None:
        backends = [self.backends[name] for name in self.runner.backends if name in self.backends]
        results = sorted(self.results, key=lambda each: (each.case, each.backend))
        header, footer = self._header(backends), None
        if len(results) >= self.news["tests"] and not self.errors:
            files = self.news["files"] and list(map(Path, self.news["files"]))
            footer = gate.footer(backends, results, self.settings, files, self.demanded)
            session.exitstatus = max(session.exitstatus, footer["exit"])
        self.run = Run(header, tuple(results), footer)
        if self.writer:
            for line in [header, *map(to_line, results), *filter(None, [footer])]:
                self.writer.write(line)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.run or self.errors:
            terminalreporter.section("conformance")
        if self.run:
            terminalreporter.write_line(summary(self.run))
        for error in self.errors:
            terminalreporter.write_line("error: " + "\n".join(map(printable, error.splitlines())))
