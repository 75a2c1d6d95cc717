"""One pytest session's run: the runner in each process, and the results in the controller."""

import json
import platform
from collections.abc import Generator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from conformance.errors import UsageError
from conformance.ops.registry import load_operators
from conformance.report.layout import printable
from conformance.report.origins import origin_line
from conformance.report.runfile import encoded, to_line
from conformance.report.terminal import summary
from conformance.runner import gate
from conformance.runner.process_pool import most_processes
from conformance.runner.run_log import RunLog
from conformance.runner.runner import Runner
from conformance.runner.settings import Settings, settings_for
from conformance.suite.files import name_clashes
from conformance.suite.models import check_wanted
from conformance.suite.select import HEAVY, Selection, kernel_notes, require_ids, select
from conformance.testing import DEAD_WORKERS, SETUP_IS_WRONG, SUITE, given_options, protocol
from conformance.testing.batching import Batcher
from conformance.testing.items import CaseItem
from conformance.testing.merging import ResultMerger, ledger_facts
from conformance.testing.paths import PathMap, worker_input
from conformance.values import Case, Result, Run
from conformance.workers.starting import prepare


def settings_of(config: pytest.Config) -> Settings:
    paths, given = PathMap(config), given_options(config)
    given["strict"] = given["strict"] or "--strict" in config.invocation_params.args
    return settings_for(paths.translate(given), paths.start)


def most_workers(config: pytest.Config, count: int) -> int:
    """`-n auto`, held to what the backends' devices can take."""
    return most_processes(settings_of(config).find_backends(), count)


def suite_of(config: pytest.Config) -> "SuiteSession":
    """Made when it is first needed, and then kept."""
    found = config.pluginmanager.get_plugin(SUITE)
    if found is None:
        config.pluginmanager.register(found := SuiteSession(config), SUITE)
    assert isinstance(found, SuiteSession)
    return found


class SuiteSession:
    def __init__(self, config: pytest.Config) -> None:
        self.config, self._name_of = config, cache(PathMap(config).for_controller)
        self.given = given = given_options(config)
        self.is_worker = bool(worker_input(config))
        self.selection = Selection(
            (), given["where"], given["tags"], given["ids"], given["shard"], given["kernels"]
        )
        concludes = not self.is_worker and not config.option.collectonly
        try:
            self.settings = settings_of(config)
            self.operators = load_operators(self.settings.operators)
            self.needed = self.selection.needed(self.operators)
            self.runner = Runner(self.settings, self.operators, not self.settings.thorough)
            if concludes and _runs_here(config):
                for backend in self.runner.backends.values():
                    prepare(backend)  # here, where what it installs is seen
            self.log = RunLog(given["out"] if concludes else None)
        except UsageError as error:
            if self.is_worker:  # whose exit would pass for an interruption, with no message
                raise
            pytest.exit(str(error), SETUP_IS_WRONG)
        config.add_cleanup(self.runner.close)
        config.add_cleanup(self.log.close)  # type: ignore[arg-type]

        # Known wherever tests are collected and run.
        self.files: dict[Path, Sequence[Case]] = {}
        self.first_paths: dict[Path, Path] = {}  # by real path: where a file was first met
        self.named: dict[str, Case] = {}
        self.required: set[str] = set()
        self.collected: dict[str, Any] = {}
        self.headers: dict[str, Mapping[str, Any]] = {}
        self.batcher = Batcher(self.runner, ())  # which judges each case alone
        self.short_call: Any = None  # the hook for tests that run without set-up and tear-down
        # Known in the controller.
        self.merger = ResultMerger(self.runner.backends, self.settings)
        self.run: Run | None = None
        self.left = ""  # where an unfinished run is
        if most := self.settings.max_failures:
            _stop_after(config, most)

    def add_file(self, path: Path, loaded: Sequence[Case]) -> Sequence[Case]:
        """The cases of a file that are to be tests."""
        cases = list(loaded)
        if path not in self.files:  # pytest may collect a file twice
            if others := [self.named[case.id] for case in cases if case.id in self.named]:
                raise UsageError("\n".join(name_clashes([*others, *cases])))
            self.named |= {case.id: case for case in cases}
        self.files[path] = cases
        asked = HEAVY in self.config.option.markexpr.replace(f"not {HEAVY}", "")
        chosen = select(cases, self.selection, self.operators, heavy=asked)
        if chosen and not self.config.option.collectonly:
            self.runner.launch()  # the runtimes load while the collection goes on
        return chosen

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        items = [item for item in session.items if isinstance(item, CaseItem)]
        loaded = [case for cases in self.files.values() for case in cases]
        whole = len(select(loaded, Selection(), self.operators)) * len(self.runner.backends)
        last_failed = self.config.getoption("lf", False)
        narrowed = self.selection.narrows or len(items) < whole or last_failed
        collected = {
            "tests": len({(item.case.id, item.backend) for item in items}),
            "files": None if narrowed else list(map(self._name_of, self.files)),
            "suite": gate.suite_digest(self.files),
            "machine": platform.node(),
        }
        collected["notes"] = kernel_notes((i.case for i in items), self.selection, self.operators)
        self.collected = {"collected": collected}
        if not protocol.is_observed(self.config):
            self.batcher = Batcher(self.runner, session.items)
            self.short_call = protocol.call_hook(self.config)
        try:
            check_wanted(self.given, self.files)
            require_ids(loaded, self.selection.ids)
            cases = [item.case for item in items]
            required = gate.required(cases, self.settings, self.operators, self.given, narrowed)
            self.required = set(required)
        except UsageError as error:
            self.collected["error"] = str(error)
        if not self.is_worker:
            self.merger.record(self.collected)

    def judge(self, item: CaseItem) -> tuple[Mapping[str, Any], Result]:
        """Also puts what the controller must know in the test's message."""
        backend, message = item.backend, item.message
        if "error" in self.collected:
            raise UsageError(self.collected["error"])
        if backend not in self.headers:
            message |= {
                **self.collected,
                "backend": self.runner.session(backend).describe(),
            }
            message["ledgers"] = ledger_facts(self.runner.backends[backend], self.settings)
            self.headers[backend] = self._header([message["backend"]])
        result = self.batcher.judge(item)
        if reason := self.runner.stopped:
            message["stopped"] = reason
            if not self.batcher.holds_failures:
                item.session.shouldfail = reason
        if not result:
            pytest.skip(printable(f"not run, since {reason}"))
        line = to_line(result)
        if result.source:
            line["source"] = f"{self._name_of(item.path)}:{result.source.rpartition(':')[2]}"
        message["result"] = json.dumps(line)  # as text, since xdist sends a mapping slowly
        if item.case.id in self.required:
            message["required"] = True
        return self.headers[backend], result

    def record(self, message: Mapping[str, Any], worker: object) -> None:
        """In the controller. The run file grows at once, so that a kill leaves what was judged."""
        result = self.merger.record(message, worker)
        if not (result and self.log.can_restart):
            return
        try:
            if self.log.header:
                self.log.add(_lines([result]))
            elif len(self.merger.described) == len(self.runner.backends):
                self.log.begin(self._whole_header(), _lines(self.merger.results))
        except UsageError as error:
            self.merger.errors[str(error)] = None
            pytest.exit(str(error), SETUP_IS_WRONG)

    def _whole_header(self) -> dict[str, Any]:
        merger, described = self.merger, self.merger.described
        backends = [described[name] for name in self.runner.backends if name in described]
        header = self._header(backends) | {"suite": merger.collected["suite"]}
        if merger.machines.keys() != {platform.node()}:
            header["machine"] = {**header["machine"], "workers": sorted(merger.machines)}
        return header

    def _header(self, backends: list[Mapping[str, Any]]) -> dict[str, Any]:
        option = self.config.option
        stated = {**self.selection.stated, "keywords": option.keyword and [option.keyword]}
        stated |= {"paths": self.config.args, "markers": option.markexpr}
        # So that a shard which left cases out in these ways does not merge with whole ones.
        stated |= {"deselected": option.deselect, "last failed": getattr(option, "lf", False)}
        stated |= {key: getattr(self.settings, key) for key in ("operators", "inputs", "shapes")}
        return gate.header(backends, stated, self.operators)

    def pytest_runtest_protocol(self, item: pytest.Item, nextitem: pytest.Item | None) -> Any:
        # The last of a file takes the long way, whose tear-down readies pytest for what follows.
        within = nextitem is not None and nextitem.parent is item.parent
        if (
            not (self.short_call and within and isinstance(item, CaseItem))
            or item.has_active_mark()
        ):
            return None
        protocol.run_short(item, self.short_call)
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, CaseItem) and call.when == "call":
            item.complete(report)
        return report

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self.is_worker or self.config.option.collectonly:
            return
        errors = self.merger.errors
        try:
            if results := self.merger.results:
                self._conclude(session, results)
            elif not errors and any(self.given.values()) and not session.testsfailed:
                raise UsageError(
                    "no case was judged. Name your case files, or `shipped:` for the shipped "
                    "suite, and loosen the selection"
                )
        except UsageError as error:
            errors[str(error)] = None
        try:
            self.left = self.log.close()
        except UsageError as error:
            errors[str(error)] = None
        dead = self.config.stash.get(DEAD_WORKERS, [])
        if dead and not errors and not (self.run and self.run.footer):
            errors[f"the run is unfinished: the xdist worker {dead[0]} died"] = None
        if errors:
            session.exitstatus = SETUP_IS_WRONG

    def _conclude(self, session: pytest.Session, results: Sequence[Result]) -> None:
        merger, header, footer = self.merger, self._whole_header(), None
        results = tuple(each for each in results if each.backend in merger.described)
        if len(results) >= merger.collected["tests"] and not merger.errors:
            files = merger.whole_files()
            footer = gate.footer(header["backends"], results, self.settings, files, merger.required)
            session.exitstatus = max(session.exitstatus, footer["exit"])
        elif merger.stopped and not merger.errors:
            footer = gate.stopped_footer(results, merger.stopped)
        if footer and merger.stopped:
            session.exitstatus = 1  # to xdist, a stop is an interruption
        # The file is written again, in an order that does not depend on the workers' pace.
        self.log.begin(header, _lines(results) if self.given["out"] else "")
        self.run = self.log.finish(results, footer)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.run or self.merger.errors:
            terminalreporter.section("conformance")
        if self.run and self.run.results:
            for note in self.merger.collected["notes"]:
                terminalreporter.write_line(printable(note))
            again = [
                "pytest",
                "--conformance-show-known",
                *map(str, self.config.invocation_params.args),
            ]
            terminalreporter.write_line(summary(self.run, again, self.given["show_known"]))
        if self.left:
            terminalreporter.write_line(printable(self.left))
        for error in self.merger.errors:
            terminalreporter.write_line("error: " + "\n".join(map(printable, error.splitlines())))

    def pytest_unconfigure(self) -> None:
        """After pytest's own count of passes, which says nothing of the rest of a model."""
        reporter = self.config.pluginmanager.get_plugin("terminalreporter")
        if reporter and self.run and (line := origin_line(self.run)):
            reporter.write_line(line)


def _stop_after(config: pytest.Config, failures: int) -> None:
    """By pytest's own `--maxfail`, of which xdist's controller keeps a copy."""
    config.option.maxfail = min(failures, config.option.maxfail or failures)
    if controller := config.pluginmanager.get_plugin("dsession"):
        controller.maxfail = config.option.maxfail


def _lines(results: Sequence[Result]) -> str:
    return "".join(encoded(to_line(result)) for result in results)


def _runs_here(config: pytest.Config) -> bool:
    """Whether any test runs on this machine."""
    places = config.getoption("tx", None)
    return not places or any("popen" in each for each in places)
