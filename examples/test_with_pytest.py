"""Beside pytest-playwright: `pytest test_with_pytest.py --base-url URL`."""

import shutil

import pytest


@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {"executable_path": shutil.which("chromium-headless-shell")}


def test_home(page, ux):
    page.goto("/")
    ux.check(page, "home")
