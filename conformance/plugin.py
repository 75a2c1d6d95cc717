"""The pytest plugin's entry point. It loads the engine only for a project that uses it."""

import contextlib
from collections import Counter
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from conformance import shipped
from conformance.errors import UsageError
from conformance.runner.project import find_project
from conformance.sniff import MODELS, is_data_suffix, is_model, outline
from conformance.testing import DEAD_WORKERS, FLAGS, SETUP_IS_WRONG, SUITE, given_options
from conformance.testing.paths import PathMap, worker_input
from conformance.testing.protocol import is_observed

PREFIX = "--conformance-"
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


def _suite(config: pytest.Config) -> Any:
    from conformance.testing.session import suite_of

    return suite_of(config)


class _Controller:
    """Under xdist the controller collects nothing, and learns of case files from reports."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self._deaths: Counter[str] = Counter()  # by test

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        """A worker does not see the controller's plugins, and may be in another folder."""
        config, spec = self.config, node.gateway.spec
        node.workerinput["conformance_observed"] = is_observed(config)
        if spec.chdir or not spec.popen:
            sent = []
            if "rsyncdir" in config.option:  # which xdist 4 is to drop
                sent = [*config.option.rsyncdir, *config.getini("rsyncdirs")]
            roots = [str(Path(each).resolve()) for each in sent]
            start = str(config.invocation_params.dir)
            node.workerinput["conformance_folders"] = {"dir": start, "roots": roots}

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        if error:
            self.config.stash.setdefault(DEAD_WORKERS, []).append(node.gateway.id)

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: Any, sched: Any) -> None:
        """No adapter runs in an xdist worker, so its death is no verdict on the case."""
        file, _, name = crashitem.partition("::")
        suffix = Path(file).suffix.lower()
        if not ((is_data_suffix(suffix) or suffix in MODELS) and "/" in name and "@" in name):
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

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.pytest_runtest_logreport(report)

    def pytest_runtest_logreport(self, report: pytest.TestReport | pytest.CollectReport) -> None:
        if hasattr(report, "conformance") and not worker_input(self.config):
            _suite(self.config).record(report.conformance, getattr(report, "node", None))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if report.failed and getattr(collector, "holds_cases", False):
        report.conformance = {"error": report.longreprtext}  # type: ignore[attr-defined]
    return report


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(_Controller(config))
    config.pluginmanager.register(_FileFinder(config))


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> Generator[None, int, int]:
    count = yield
    if _is_named(config) and all(each.partition("::")[0].endswith(".py") for each in config.args):
        return count
    with contextlib.suppress(UsageError):  # reported when the session starts
        if any(given_options(config).values()) or find_project(PathMap(config).start):
            from conformance.testing.session import most_workers

            return most_workers(config, count)
    return count


def _is_named(config: pytest.Config) -> bool:
    """Whether the command line says which files to collect. Those of `addopts` do not count."""
    typed = config.invocation_params.args
    stated = any(word in config.args or word.startswith(shipped.PREFIX) for word in map(str, typed))
    return stated and config.args_source is pytest.Config.ArgsSource.ARGS


class _FileFinder:
    """Finds the case files: see `testing.collection`."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.in_use = any(given_options(config).values())
        self.with_paths: Path | None = None  # the pyproject.toml whose `paths` are to run
        self.passed_over: dict[Path, pytest.Collector] = {}

    def pytest_sessionstart(self) -> None:
        # A worker waits for a case file, on whose report a fault in its set-up can travel.
        is_worker = bool(worker_input(self.config))
        try:
            project = find_project(PathMap(self.config).start)
            if project and project.inherited:
                project = None  # the settings of a project that this one lies in
            if project and not _is_named(self.config):
                from conformance.runner.settings import project_settings

                if project_settings(project.path.parent).paths:
                    self.with_paths = project.path
        except UsageError as error:
            if not is_worker:
                pytest.exit(str(error), SETUP_IS_WRONG)
            self.with_paths = self.config.rootpath / "pyproject.toml"  # to meet the error again
            return
        if (self.in_use or self.with_paths) and not is_worker:
            _suite(self.config)
        self.in_use |= bool(project)

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        others = yield
        claimed = bool(others) and not self.in_use
        if parent.session.isinitpath(file_path) and not claimed and is_model(file_path):
            from conformance.testing.collection import CaseFile

            return [*others, CaseFile.from_parent(parent, path=file_path)]
        if not is_data_suffix(file_path.suffix):
            return others
        seen = outline(file_path)
        named = parent.session.isinitpath(file_path) and not claimed and seen.resembles_cases
        if named or seen.has_both_keys:
            from conformance.testing.collection import CaseFile, is_ours

            if named or is_ours(file_path, seen, self.config, claimed):
                return [*others, CaseFile.from_parent(parent, path=file_path)]
        if seen.has_usual_keys or seen.has_both_keys:
            self.passed_over[file_path] = parent
        return others

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        """Before any other plugin selects among the tests."""
        suite = self.config.pluginmanager.get_plugin(SUITE)
        if self.with_paths or (suite and suite.first_paths) or (self.in_use and self.passed_over):
            from conformance.testing.collection import remaining

            for file in remaining(session, self.passed_over, self.with_paths):
                items.extend(session.genitems(file))
        return (yield)
