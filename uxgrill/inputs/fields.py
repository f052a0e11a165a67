"""The YAML of a run folder, which other tools write too: keys that grading does not need are ignored."""

import re
from datetime import UTC, datetime

from uxgrill.inputs.yaml_tree import Document, Value

_ZONE_WORD = re.compile(r" ?(Z|UTC|GMT)$")


class Fields:
    """A mapping's values, whatever the letter case of its keys and with - or a space for _."""

    def __init__(self, document: Document, value: Value) -> None:
        self._document = document
        self._given = value.pairs(lambda key: re.sub("[- ]", "_", key.strip().lower())) or {}
        self.line = value.line

    @classmethod
    def of(cls, document: Document) -> "Fields":
        return cls(document, document.root)

    def get(self, *names: str) -> Value:
        """The first of these keys that has a value, or else the place of a missing one."""
        for name in names:
            if value := self._given.get(name):
                return value
        return Value(self._document, None, names[0], self.line)

    def text(self, *names: str) -> str | None:
        """An empty text is as good as none."""
        for name in names:
            if value := self._given.get(name):
                text = value.plain() if value.is_text else value.text()
                if text and text.strip():
                    return str(text.strip())
        return None

    def required_text(self, *names: str) -> str:
        text = self.text(*names)
        if text is None:
            self.get(*names).required().text()
        return text or ""

    def flag(self, name: str) -> bool:
        return self.get(name).choice("true", "false", "yes", "no") in ("true", "yes")

    def instant(self, name: str) -> float | None:
        return self.get(name).parsed(_seconds) if self.text(name) else None

    def within(self, name: str) -> "Fields":
        return Fields(self._document, self.get(name))

    def entries(self, name: str) -> list["Fields"]:
        return entries_of(self._document, self.get(name))

    def defect(self, message: str) -> None:
        self._document.defect(self.line, message)


def entries_of(document: Document, value: Value) -> list[Fields]:
    entries = [(Fields(document, item), item) for item in value.items(f"an entry of {value.label}")]
    return [fields for fields, item in entries if item.is_mapping]


def _seconds(text: str) -> float:
    """As in YAML, a time with no zone is UTC."""
    try:
        instant = datetime.fromisoformat(_ZONE_WORD.sub("+00:00", text.strip().upper()))
        return (instant if instant.tzinfo else instant.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        raise ValueError("must be an ISO 8601 time, such as 2026-03-02T10:00:00Z") from None
