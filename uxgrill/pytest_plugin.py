"""The pytest plugin: the `ux` fixture, and one run folder for all the snapshots of a test run.

pytest loads this module in every suite, so it imports the rest of uxgrill only once a test uses it.
"""

import contextlib
import functools
import os
import shutil
import tempfile
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from uxgrill.errors import UxgrillError, naming_options

if TYPE_CHECKING:
    from uxgrill.snapshots.options import SnapshotOptions
    from uxgrill.snapshots.snapshotter import Checker, Snapshotter

# The usual names of fixtures that give a page: pytest-playwright's, and those of Selenium suites.
_PAGE_FIXTURES = ("page", "driver", "selenium")
_PAGE_MODULES = ("playwright.sync_api", "playwright.async_api", "selenium.webdriver")


def _option(flag: str, metavar: str | None, text: str, **settings: Any) -> tuple[str, dict[str, Any]]:
    """Returns an option's whole flag, and its keyword arguments for `addoption`."""
    return f"--uxgrill-{flag}", {"help": text, **settings} | ({"metavar": metavar} if metavar else {})


# The command-line option for each argument of `Recorder`, which has the defaults.
_OPTIONS = {
    "out": _option("out", "DIR", "The run folder: new or empty. Default: one under .uxgrill/runs."),
    "baseline": _option("baseline", "PATH", "A baseline file or a run folder: only new findings fail."),
    "fail_on": _option("fail-on", None, "Default: high.", choices=["high", "medium", "low", "never"]),
    "build": _option("build", None, "On dev, sizes are provisional.", choices=["dev", "prod"]),
    "profile": _option(
        "profile",
        None,
        "full adds the checks of that profile that only read the page.",
        choices=["rubric", "full"],
    ),
    "only": _option("only", "CHECK", "Run only this check. Repeatable.", action="append"),
    "mask": _option("mask", "CSS", "Blank these elements. Repeatable.", action="append"),
    "secrets": _option("secret", "NAME", "Hide this variable's value. Repeatable.", action="append"),
    "timeout": _option("timeout", "SECONDS", "The limit for one snapshot.", type=float),
    "include_platform": _option(
        "include-platform", None, "Android: also fail on the platform's findings.", action="store_true"
    ),
    "screenshots": _option("no-screenshots", None, "Take no screenshots.", action="store_false"),
    "manifest": _option("manifest", "FILE", "Follow its ignores and checks. Default: uxgrill.yaml."),
    "off": _option("off", "CHECK", "Do not run it. Repeatable.", action="append"),
    "axe_tags": _option("axe-tag", "TAG", "More axe rules. Repeatable.", action="append"),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    for keyword, (flag, settings) in _OPTIONS.items():
        parser.getgroup("uxgrill").addoption(flag, dest=f"uxgrill_{keyword}", default=None, **settings)
    parser.addini("uxgrill_manifest", "The manifest whose ignores and checks apply to snapshots, or none.")
    parser.addini("uxgrill_off", "Checks that snapshots do not run.", "args")
    parser.addini("uxgrill_axe_tags", "More axe rules for snapshots, such as wcag22.", "args")
    parser.addini(
        "uxgrill_ignores", "Findings to ignore: {check: ..., reason: ...} on each line.", "linelist"
    )


def pytest_configure(config: pytest.Config) -> None:
    suite_run = _SuiteRun(config)
    config.pluginmanager.register(suite_run, "uxgrill-run")
    if config.getoption("uxgrill_out") or config.getoption("uxgrill_baseline"):
        _ = suite_run.options  # refuses a bad folder now, and not after the last test


@pytest.fixture
def ux(request: pytest.FixtureRequest) -> Iterator["Checker"]:
    """Measures a page: `ux.check(page, name)` fails the test on findings, and `ux.snapshot` only records."""
    from uxgrill.snapshots.folder import SnapshotFolder
    from uxgrill.snapshots.snapshotter import Checker

    suite_run = request.config.pluginmanager.get_plugin("uxgrill-run")
    assert isinstance(suite_run, _SuiteRun)
    suite_run.folder.mkdir(mode=0o700, exist_ok=True)
    checker = Checker(suite_run.options, SnapshotFolder(suite_run.folder, request.node.nodeid))
    suite_run.listen_with(checker)
    for name in _PAGE_FIXTURES:
        if name in request.fixturenames:
            page = request.getfixturevalue(name)
            with contextlib.suppress(UxgrillError):  # something else of that name
                checker.attach(page)
    yield checker
    checker.detach()


class _SuiteRun:
    """Collects the snapshots of a whole test run, and writes them as one run folder at its end.

    Under pytest-xdist the workers put their snapshots in the controller's folder, and it writes the run.
    """

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._summary: list[str] = []
        # None unless the running test uses `ux`. Until `ux` is set up, a temporary one listens.
        self._listener: Snapshotter | None = None
        worker_input = getattr(config, "workerinput", None)
        self._is_worker = worker_input is not None
        own_folder = Path(tempfile.gettempdir(), f"uxgrill-{os.urandom(8).hex()}")
        self.folder = Path(worker_input["uxgrill_folder"]) if worker_input else own_folder

    # Old-style hook wrappers, because the new style would stop any suite with an older pluggy from starting.
    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Iterator[None]:
        """Listens to pages while the fixtures of a test that uses `ux` are set up."""
        uses_ux = "ux" in getattr(item, "fixturenames", ())
        early_listener = self._listener = self._early_listener() if uses_ux else None
        yield
        self._listener = None
        if early_listener:
            early_listener.detach()

    def _early_listener(self) -> "Snapshotter | None":
        """Returns a snapshotter that stores nothing, or None if the options are invalid."""
        from uxgrill.snapshots.snapshotter import Snapshotter

        try:
            return Snapshotter(self.options, None)
        except pytest.UsageError:  # the `ux` fixture reports it
            return None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self) -> Generator[None, Any, None]:
        """Starts listening to a page as soon as a fixture returns it, before another fixture can use it."""
        outcome = yield
        value = None if outcome.excinfo else outcome.get_result()
        if self._listener and any(kind.__module__.startswith(_PAGE_MODULES) for kind in type(value).__mro__):
            with contextlib.suppress(UxgrillError):  # a browser, a context or a set of options
                self._listener.attach(value)

    def listen_with(self, checker: "Checker") -> None:
        """Moves the pages that are being listened to, and any later ones, to the test's own checker."""
        if self._listener:
            checker._take_over(self._listener)
            self._listener = checker

    def _manifest(self) -> Path | None:
        """Finds the manifest: by the option, else by the ini file, else by its usual name."""
        from uxgrill.inputs.manifest_file import find_manifest

        config = self._config
        name, folder = config.option.uxgrill_manifest, config.invocation_params.dir
        if not name:
            name, folder = config.getini("uxgrill_manifest"), config.rootpath
        if not name:
            return find_manifest(config.rootpath)
        return None if name.lower() == "none" else folder / str(name)

    @functools.cached_property
    def options(self) -> "SnapshotOptions":
        """The snapshot options from the command line and the ini file. Raises `pytest.UsageError`."""
        from uxgrill.inputs.ignores import read_ignore_lines
        from uxgrill.snapshots.options import read_options

        config, ini = self._config, self._config.getini
        values = {name: config.getoption(f"uxgrill_{name}") for name in _OPTIONS}
        given = {name: value for name, value in values.items() if value is not None}
        variables = given.get("secrets", ())
        if unset := [name for name in variables if name not in os.environ]:
            raise pytest.UsageError(f"uxgrill: the secret {unset[0]} is not set in the environment")
        given["secrets"] = [os.environ[name] for name in variables]
        for name in ("out", "baseline"):
            given[name] = config.invocation_params.dir / given[name] if given.get(name) else None
        for name in ("off", "axe_tags"):
            given[name] = [*given.get(name, ()), *ini(f"uxgrill_{name}")]
        try:
            given["manifest"] = self._manifest()
            ignores = read_ignore_lines(ini("uxgrill_ignores"), "uxgrill_ignores")
            with naming_options("--uxgrill-"):
                return read_options(**given).for_suite(config.rootpath, ignores)
        except UxgrillError as error:
            raise pytest.UsageError(f"uxgrill: {error}") from None

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        """Tells a pytest-xdist worker where to put its snapshots."""
        node.workerinput["uxgrill_folder"] = str(self.folder)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._is_worker or not self.folder.exists():
            return
        try:
            if any(self.folder.glob("measures/*.json")):
                self._write_run(session)
        except (UxgrillError, pytest.UsageError) as error:
            self._fail(session, f"The run could not be written: {error}")
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)

    def _write_run(self, session: pytest.Session) -> None:
        """Writes the run folder, and fails the test run if a snapshot could not be measured."""
        from uxgrill.reports.explanation import summary_lines
        from uxgrill.snapshots.folder import SnapshotFolder

        result = self.options.write_run(SnapshotFolder(self.folder))
        findings = summary_lines(result.run, result.comparison)
        self._summary = [*findings, *result.warnings, f"Report: {result.report}"]
        if not result.run.record.measured_everything:
            self._fail(session, "A snapshot could not be measured, which fails the test run.")

    def _fail(self, session: pytest.Session, reason: str) -> None:
        self._summary.append(reason)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._summary:
            terminalreporter.section("uxgrill")
            for line in self._summary:
                terminalreporter.write_line(line)
