"""Adds the hooks of `uxgrill watch` to each driver library, at the moment when a process imports it.

Python runs this file as it starts, because `watch` puts this folder on `PYTHONPATH`. That may be any Python,
such as that of the app's server, so uxgrill itself is imported only together with a driver library.
"""

import importlib
import importlib.util
import json
import os
import sys
from typing import Any


class _HookFinder:
    """An import hook that lets the usual finders load a module, and then calls the function for it."""

    def __init__(self, hooks: "dict[str, str]") -> None:
        self._hooks = hooks

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        hook = self._hooks.pop(name, None)  # so that the search below passes this finder by
        if hook is None:
            return None
        spec = importlib.util.find_spec(name)
        self._hooks[name] = hook
        if spec and spec.loader:
            spec.loader = _HookLoader(spec.loader, hook)  # type: ignore[assignment]
        return spec


class _HookLoader:
    """Stands in for a module's own loader until the module runs."""

    def __init__(self, loader: Any, hook: str) -> None:
        self._loader, self._hook = loader, hook

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        home, _, function = self._hook.partition(":")
        try:
            getattr(importlib.import_module(home), function)(module)
        except Exception as error:  # noqa: BLE001 (the tests have to run as they would without it)
            sys.stderr.write(f"uxgrill: warning: {sys.executable} is not watched: {error}\n")


def _start() -> None:
    """Installs the import hook, and runs the `sitecustomize` that this one has hidden, if there is one."""
    sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]  # noqa: PTH120
    sys.meta_path.insert(0, _HookFinder(json.loads(os.environ.get("UXGRILL_WATCH", "{}")).get("hooks", {})))
    this = sys.modules.pop(__name__)
    try:
        if importlib.util.find_spec(__name__):
            importlib.import_module(__name__)
    finally:
        sys.modules.setdefault(__name__, this)


if __name__ == "sitecustomize":
    _start()
