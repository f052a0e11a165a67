"""The `ux` fixture, and one run folder for all the snapshots of a test run.

pytest loads this module in every suite, so it imports the rest of uxgrill only once a test uses it.
"""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from uxgrill.errors import UxgrillError

if TYPE_CHECKING:
    from uxgrill.snapshots.options import SnapshotOptions
    from uxgrill.snapshots.snapshotter import Checker, Snapshotter

# The usual names of fixtures that give a page: pytest-playwright's, and those of Selenium suites.
_PAGE_FIXTURES = ("page", "driver", "selenium")
_LIBRARIES = ("playwright.sync_api", "selenium.webdriver")


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("uxgrill").addoption
    add(
        "--uxgrill-out", metavar="DIR", help="The run folder: new or empty. Default: one under .uxgrill/runs."
    )
    add("--uxgrill-baseline", metavar="PATH", help="A baseline file or a run folder: only new findings fail.")
    add(
        "--uxgrill-fail-on", default="high", choices=["high", "medium", "low", "never"], help="Default: high."
    )
    add("--uxgrill-build", default="prod", choices=["dev", "prod"], help="On dev, sizes are provisional.")
    add(
        "--uxgrill-profile",
        default="rubric",
        choices=["rubric", "full"],
        help="full adds the checks of that profile that only read the page.",
    )
    add(
        "--uxgrill-only",
        action="append",
        default=[],
        metavar="CHECK",
        help="Run only this check. Repeatable.",
    )
    add(
        "--uxgrill-mask", action="append", default=[], metavar="CSS", help="Blank these elements. Repeatable."
    )
    add(
        "--uxgrill-secret",
        action="append",
        default=[],
        metavar="NAME",
        help="Hide this variable's value. Repeatable.",
    )
    add("--uxgrill-timeout", default=60.0, type=float, metavar="SECONDS", help="The limit for one snapshot.")
    add(
        "--uxgrill-include-platform",
        action="store_true",
        help="Android: also fail on the platform's findings.",
    )
    add("--uxgrill-no-screenshots", action="store_true", help="Take no screenshots.")
    add("--uxgrill-manifest", metavar="FILE", help="Follow its ignores and checks. Default: uxgrill.yaml.")
    add("--uxgrill-off", action="append", default=[], metavar="CHECK", help="Do not run it. Repeatable.")
    add("--uxgrill-axe-tag", action="append", default=[], metavar="TAG", help="More axe rules. Repeatable.")
    parser.addini("uxgrill_manifest", "The manifest whose ignores and checks hold for snapshots, or none.")
    parser.addini("uxgrill_off", "Checks that snapshots do not run.", "args")
    parser.addini("uxgrill_axe_tags", "More axe rules for snapshots, such as wcag22.", "args")
    parser.addini(
        "uxgrill_ignores", "Findings to live with: {check: ..., reason: ...} on each line.", "linelist"
    )


def pytest_configure(config: pytest.Config) -> None:
    gathering = _Gathering(config)
    config.pluginmanager.register(gathering, "uxgrill-gathering")
    if config.getoption("uxgrill_out") or config.getoption("uxgrill_baseline"):
        gathering.options()  # a bad folder is better refused now than after the last test


@pytest.fixture
def ux(request: pytest.FixtureRequest) -> Iterator["Checker"]:
    """Measures a page: `ux.check(page, name)` fails the test on findings, and `ux.snapshot` only records."""
    from uxgrill.snapshots.folder import SnapshotFolder
    from uxgrill.snapshots.snapshotter import Checker

    gathering = request.config.pluginmanager.get_plugin("uxgrill-gathering")
    assert isinstance(gathering, _Gathering)
    gathering.folder.mkdir(mode=0o700, exist_ok=True)
    checker = Checker(gathering.options(), SnapshotFolder(gathering.folder, request.node.nodeid))
    gathering.adopt(checker)
    for name in _PAGE_FIXTURES:
        if name in request.fixturenames:
            page = request.getfixturevalue(name)
            with contextlib.suppress(UxgrillError):  # an async page, or something else of that name
                checker.attach(page)
    yield checker
    checker.detach()


class _Gathering:
    """Under pytest-xdist the workers put their snapshots in the controller's folder, and it makes the run."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._options: SnapshotOptions | None = None
        self._summary: list[str] = []
        # None unless the running test uses `ux`. Until that is set up, a stand-in listens to the pages.
        self._listener: Snapshotter | None = None
        worker_input = getattr(config, "workerinput", None)
        self._is_worker = worker_input is not None
        own_folder = Path(tempfile.gettempdir(), f"uxgrill-{os.urandom(8).hex()}")
        self.folder = Path(worker_input["uxgrill_folder"]) if worker_input else own_folder

    # The older kind of wrapper, because the newer would keep any suite with an older pluggy from starting.
    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Iterator[None]:
        stand_in = self._listener = self._stand_in() if "ux" in getattr(item, "fixturenames", ()) else None
        yield
        self._listener = None
        if stand_in:
            stand_in.detach()

    def _stand_in(self) -> "Snapshotter | None":
        from uxgrill.snapshots.snapshotter import Snapshotter

        try:
            return Snapshotter(self.options(), None)
        except pytest.UsageError:  # the fixture will say so
            return None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self) -> Generator[None, Any, None]:
        """Listens to a page from the moment that a fixture gives it, and so before another can use it."""
        outcome = yield
        value = None if outcome.excinfo else outcome.get_result()
        if self._listener and any(kind.__module__.startswith(_LIBRARIES) for kind in type(value).__mro__):
            with contextlib.suppress(UxgrillError):  # a browser, a context or a set of options
                self._listener.attach(value)

    def adopt(self, checker: "Checker") -> None:
        from uxgrill.snapshots.snapshotter import hand_over

        if self._listener:
            hand_over(self._listener, checker)
            self._listener = checker

    def _manifest(self) -> Path | None:
        from uxgrill.inputs.manifest_file import find_manifest

        config = self._config
        name, folder = config.option.uxgrill_manifest, config.invocation_params.dir
        if not name:
            name, folder = config.getini("uxgrill_manifest"), config.rootpath
        if not name:
            return find_manifest(config.rootpath)
        return None if name.lower() == "none" else folder / str(name)

    def options(self) -> "SnapshotOptions":
        from uxgrill.inputs.shared_settings import read_ignore_lines
        from uxgrill.snapshots.options import read_options

        if self._options is None:
            option, ini, here = self._config.option, self._config.getini, self._config.invocation_params.dir
            if unset := [name for name in option.uxgrill_secret if name not in os.environ]:
                raise pytest.UsageError(f"uxgrill: the secret {unset[0]} is not set in the environment")
            try:
                self._options = read_options(
                    out=here / option.uxgrill_out if option.uxgrill_out else None,
                    baseline=here / option.uxgrill_baseline if option.uxgrill_baseline else None,
                    fail_on=option.uxgrill_fail_on,
                    build=option.uxgrill_build,
                    profile=option.uxgrill_profile,
                    only=option.uxgrill_only,
                    include_platform=option.uxgrill_include_platform,
                    mask=option.uxgrill_mask,
                    secrets=[os.environ[name] for name in option.uxgrill_secret],
                    timeout=option.uxgrill_timeout,
                    screenshots=not option.uxgrill_no_screenshots,
                    manifest=self._manifest(),
                    off=[*option.uxgrill_off, *ini("uxgrill_off")],
                    axe_tags=[*option.uxgrill_axe_tag, *ini("uxgrill_axe_tags")],
                    ignores=read_ignore_lines(ini("uxgrill_ignores"), "uxgrill_ignores"),
                    root=self._config.rootpath,
                )
            except UxgrillError as error:
                raise pytest.UsageError(f"uxgrill: {error}") from None
        return self._options

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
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
        from uxgrill.reports.explanation import summary_lines
        from uxgrill.snapshots.folder import SnapshotFolder

        result = self.options().write_run(SnapshotFolder(self.folder))
        self._summary = [
            *summary_lines(result.run, result.comparison),
            *result.warnings,
            f"Report: {result.report}",
        ]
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
