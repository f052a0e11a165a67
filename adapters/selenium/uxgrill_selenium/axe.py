"""Injects the vendored axe-core through axe-selenium-python."""

from importlib.resources import as_file

from attrs import frozen
from axe_selenium_python import Axe

from uxgrill.web import AXE_FILE, Realm, install_axe


@frozen
class _IntoRealm:
    """Stands in for the WebDriver that `Axe` would call.

    A plain `execute_script` reaches only the selected window, which parallel pages cannot share, and only the
    page's own world, where a module loader captures axe and patched built-ins break it.
    """

    realm: Realm
    timeout: float

    def execute_script(self, source: str) -> None:
        self.realm.evaluate(install_axe(source), timeout=self.timeout)


def inject_axe(realm: Realm, timeout: float) -> None:
    # The package's own axe is years old, and its run() pastes Python values into JavaScript.
    with as_file(AXE_FILE) as path:
        Axe(_IntoRealm(realm, timeout), script_url=str(path)).inject()
