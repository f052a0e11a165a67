"""The inputs that grading shares between app and web runs: their journeys, blockers, apps and messages."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.errors import InputError
from uxgrill.inputs.ccz import read_app
from uxgrill.inputs.yaml_tree import YamlValue, read_document
from uxgrill.store.run_folder import RunFolder
from uxgrill.support.files import json_text
from uxgrill_core.grading import Message, Strings
from uxgrill_core.grading.strings import COUNT
from uxgrill_core.grading.translations import BUILT_IN
from uxgrill_core.schema import to_json
from uxgrill_core.schema.captures import CapturedJourney
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.form import CommCareApp
from uxgrill_core.schema.verdict import Concern, Inputs

_MAX_BLOCKERS = 50

_PLAIN_WORDS = "plain-words"


@frozen
class RunContents:
    """A run's journeys with their frames read, a description of their user, and concerns met on the way."""

    journeys: tuple[CapturedJourney, ...]
    persona: str
    concerns: tuple[Concern, ...]


def raise_blockers(blockers: Sequence[str]) -> None:
    """Raise one `InputError` with a line for each blocker, if there are any, so all can be fixed at once."""
    if rest := len(blockers[_MAX_BLOCKERS:]):
        blockers = [*blockers[:_MAX_BLOCKERS], f"and {rest} more"]
    if blockers:
        raise InputError("\n".join(blockers))


def read_apps(paths: Sequence[Path], folder: RunFolder, inputs: Inputs) -> tuple[list[CommCareApp], Inputs]:
    """Read the CommCare apps that `--app` names, and add their digests to `inputs`.

    A digest is of the parsed app, so that zipping the same app again changes nothing.
    """
    apps = [read_app(path) for path in paths]
    folder.inputs.update(path.resolve() for path in paths)
    digests = {}
    for number, (path, app) in enumerate(zip(paths, apps, strict=True), 1):
        name = f"the app {path.name} ({number})" if number > 1 else f"the app {path.name}"
        digests[name] = sha256(json_text([to_json(app.forms), sorted(map(json_text, app.strings))]))
    return apps, evolve(inputs, digests=inputs.digests | digests, apps=tuple(map(folder.relative, paths)))


def read_strings(paths: Iterable[Path]) -> Strings:
    """CommCare's built-in messages, with the additions in the `--strings` files, such as another language."""
    strings = BUILT_IN
    for path in paths:
        document = read_document(path)
        given = document.root.required().fields(*Message, _PLAIN_WORDS) or {}
        texts = {key: _messages_in(value) for key, value in given.items()}
        # A misspelt `fatal` that was only ignored would let a crash pass.
        if document.warnings:
            document.defect(1, f"the only keys are {', '.join([*Message, _PLAIN_WORDS])}")
        document.raise_defects()
        strings = strings.extended(Strings({kind: texts[kind] for kind in Message}, texts[_PLAIN_WORDS]))
    return strings


def _messages_in(value: YamlValue) -> tuple[str, ...]:
    """The messages under one key of a `--strings` file, given as one text or as a list."""
    items = [value] if value.is_text else value.items(f"an entry of {value.label}")
    return tuple(filter(None, (item.parsed(_checked_message) for item in items)))


def _checked_message(text: str) -> str:
    if not any(map(str.isalpha, text.replace(COUNT, ""))):
        raise ValueError("must have a word in it")
    return text.strip()
