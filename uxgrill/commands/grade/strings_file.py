"""Reads a user's additions to CommCare's messages, such as those of another language."""

from collections.abc import Iterable
from pathlib import Path

from uxgrill.inputs.yaml_tree import Value, read_document
from uxgrill_core.grading import Message, Strings
from uxgrill_core.grading.strings import COUNT
from uxgrill_core.grading.translations import BUILT_IN

_PLAIN_WORDS = "plain-words"


def read_strings(paths: Iterable[Path]) -> Strings:
    strings = BUILT_IN
    for path in paths:
        document = read_document(path)
        given = document.root.required().fields(*Message, _PLAIN_WORDS) or {}
        texts = {key: _texts(value) for key, value in given.items()}
        # A misspelt `fatal` that was only ignored would let a crash pass.
        if document.warnings:
            document.defect(1, f"the only keys are {', '.join([*Message, _PLAIN_WORDS])}")
        document.raise_defects()
        strings = strings.extended(Strings({kind: texts[kind] for kind in Message}, texts[_PLAIN_WORDS]))
    return strings


def _texts(value: Value) -> tuple[str, ...]:
    items = [value] if value.is_text else value.items(f"an entry of {value.label}")
    return tuple(filter(None, (item.parsed(_message) for item in items)))


def _message(text: str) -> str:
    if not any(map(str.isalpha, text.replace(COUNT, ""))):
        raise ValueError("must have a word in it")
    return text.strip()
