"""Browsers that this machine does not have: empty programs in their places, and their own answers."""

import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from uxgrill.drivers import Deadline
from uxgrill.support.drivers import BROWSER_PATH_VARIABLE, launch_driver
from uxgrill.web import browsers
from uxgrill_core.driver import DriverError, DriverUnavailableError
from uxgrill_core.schema.viewport import PRESETS
from uxgrill_selenium.devtools import emulate


def install(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o755)
    return str(path)


@pytest.mark.parametrize(
    ("names", "variable", "program"),
    [
        ("CHROMIUM_BROWSERS", "LOCALAPPDATA", "Google/Chrome/Application/chrome.exe"),
        ("CHROMIUM_BROWSERS", "PROGRAMFILES(X86)", "Microsoft/Edge/Application/msedge.exe"),
        ("CHROMIUM_BROWSERS", "PATH", "microsoft-edge"),
        ("FIREFOX_BROWSERS", "PROGRAMFILES", "Mozilla Firefox/firefox.exe"),
    ],
)
def test_a_browser_is_found_where_its_installer_puts_it(names, variable, program, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv(variable, str(tmp_path))
    path = install(tmp_path / program)
    assert path in map(shutil.which, runpy.run_path(browsers.__file__)[names])


@pytest.mark.parametrize(
    ("program", "message"),
    [("microsoft-edge", "msedgedriver was not found"), ("nothing", "for Windows, macOS and Linux")],
)
def test_seleniums_advice_fits_the_browser_and_any_system(program, message, monkeypatch):
    monkeypatch.delenv(BROWSER_PATH_VARIABLE)
    monkeypatch.setenv("PATH", str(Path.cwd()))
    install(Path(program))
    with pytest.raises(DriverUnavailableError) as raised, launch_driver("selenium", "chromium"):
        pass
    assert message in f"{raised.value.problem} {raised.value.fix}"


def test_a_firefox_that_is_too_old_for_a_phone_is_named_as_the_cause():
    def send(method, *_):
        if method.startswith("emulation."):
            raise DriverError(method)

    with pytest.raises(DriverError, match="needs Firefox 145"):
        emulate(SimpleNamespace(send=send), "firefox", "tab", PRESETS["mobile"], Deadline(30))
