"""The pytest plugin's entry point. It loads the engine only when it meets a case file."""

import contextlib
from collections import Counter
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from conformance import flags, shipped

PREFIX = "--conformance-"
FLAGS = {**flags.BACKENDS, **flags.SELECT, **flags.OPERATORS, **flags.GATE}
DATA_SUFFIXES = (".yaml", ".yml", ".json")
RERUNS = 2  # of a case's test whose xdist worker died


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup(
        "conformance", "conformance (--backend works for --conformance-backend)"
    )
    for flag, settings in FLAGS.items():
        group.addoption(
            PREFIX + flag[2:], **{**settings, "dest": f"conformance_{settings['dest']}"}
        )


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    parser: pytest.Parser, args: list[str]
) -> Generator[None, None, None]:
    """Take the short flags only where nobody else has: many projects have their own --backend."""
    for place, word in enumerate(args):
        if word.startswith(shipped.PREFIX):
            args[place] = str(shipped.expand(word))
    yield
    if any(word.split("=")[0] in FLAGS for word in args):
        unknown = parser.parse_known_and_unknown_args(args)[1]
        for place, word in enumerate(args):
            if word in unknown and word.split("=")[0] in FLAGS:
                args[place] = PREFIX + word[2:]


def _given(config: pytest.Config) -> dict[str, Any]:
    return {
        each["dest"]: config.getoption(f"conformance_{each['dest']}") for each in FLAGS.values()
    }


def _gate(config: pytest.Config) -> Any:
    gate = config.pluginmanager.get_plugin("conformance-gate")
    if gate is None:
        from conformance.testing.gate import Gate

        gate = Gate(config, _given(config))
        config.pluginmanager.register(gate, "conformance-gate")
    return gate


class _Waiter:
    """Under xdist the controller collects nothing, and learns of case files from reports."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.dead: list[str] = []
        self._deaths: Counter[str] = Counter()  # by test

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        """What a worker in another folder needs to find its way."""
        spec = node.gateway.spec
        if spec.chdir or not spec.popen:
            roots = list(map(str, getattr(node.nodemanager, "roots", ())))
            start = str(self.config.invocation_params.dir)
            node.workerinput["conformance"] = {"dir": start, "roots": roots}

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        if error:
            self.dead.append(node.gateway.id)

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: Any, sched: Any) -> None:
        """No adapter runs in an xdist worker, so its death is no verdict on the case."""
        file, _, name = crashitem.partition("::")
        if not (file.lower().endswith(DATA_SUFFIXES) and "/" in name and "@" in name):
            return
        self._deaths[crashitem] += 1
        if self._deaths[crashitem] <= RERUNS and report.failed:
            with contextlib.suppress(NotImplementedError):  # as some of its schedulers say
                sched.mark_test_pending(crashitem)
                # An outcome of our own would leave a test without a name in the JUnit file.
                report.outcome, report.conformance_rerun = "skipped", True
                report.longrepr = (file, 1, "its xdist worker died, so it runs again")

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: Any) -> tuple[str, str, str] | None:
        return ("rerun", "R", "RERUN") if hasattr(report, "conformance_rerun") else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        if gate := self.config.pluginmanager.get_plugin("conformance-gate"):
            gate.dead = self.dead

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.pytest_runtest_logreport(report)

    def pytest_runtest_logreport(self, report: pytest.TestReport | pytest.CollectReport) -> None:
        if hasattr(report, "conformance") and not hasattr(self.config, "workerinput"):
            _gate(self.config).record(report.conformance, getattr(report, "node", None))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if report.failed and getattr(collector, "holds_cases", False):
        report.conformance = {"error": report.longreprtext}  # type: ignore[attr-defined]
    return report


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(_Waiter(config))
    # A worker waits for a case file, on whose report a fault in its set-up can travel.
    if any(_given(config).values()) and not hasattr(config, "workerinput"):
        _gate(config)


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> Generator[None, int, int]:
    count = yield
    if not _given(config)["backends"]:
        return count
    from conformance.testing.gate import most_workers

    return most_workers(config, _given(config), count)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in DATA_SUFFIXES:
        return None
    from conformance.sniff import lacks_operator, operators_named, resembles_cases

    # With our options given, a file that is broken past recognition must not drop out unseen.
    meant = resembles_cases if parent.session.isinitpath(file_path) else lacks_operator
    asked = any(_given(parent.config).values()) and meant(file_path)
    named = operators_named(file_path)
    if not (named or asked):
        return None
    from conformance.testing.items import CaseFile, Unready, is_ours

    if not asked and not is_ours(named, parent.config, _given(parent.config)):
        return None
    from conformance.errors import UsageError

    try:
        return CaseFile.from_parent(parent, path=file_path, gate=_gate(parent.config))
    except UsageError as error:
        return Unready.from_parent(parent, path=file_path, fault=str(error))
