"""The CommCare apps that `--app` names, as inputs of a verdict."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.inputs.ccz import read_app
from uxgrill.store.captures import RunFolder
from uxgrill.support.files import json_text
from uxgrill_core.schema import to_json
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.form import App
from uxgrill_core.schema.verdict import Inputs


def read_apps(paths: Sequence[Path], folder: RunFolder, inputs: Inputs) -> tuple[list[App], Inputs]:
    """A digest is of what was read, so that zipping the same app again changes nothing."""
    apps = [read_app(path) for path in paths]
    folder.inputs.update(path.resolve() for path in paths)
    digests = {
        f"the app {path.name}" + f" ({number})" * (number > 1): sha256(
            json_text([to_json(app.forms), sorted(map(json_text, app.strings))])
        )
        for number, (path, app) in enumerate(zip(paths, apps, strict=True), 1)
    }
    return apps, evolve(inputs, digests=inputs.digests | digests, apps=tuple(map(folder.relative, paths)))
