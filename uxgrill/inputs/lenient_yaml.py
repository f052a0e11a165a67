"""Reads YAML that other tools write, such as test cases. Unknown keys are ignored without a warning."""

import re
from datetime import datetime

from uxgrill.inputs.yaml_tree import YamlValue
from uxgrill.support.clock import epoch_seconds
from uxgrill_core.schema.captures import Instant

_ZONE_WORD = re.compile(r" ?(Z|UTC|GMT)$")
_HOUR = 3600


class LenientMapping:
    """A YAML mapping whose keys match in any letter case, and with - or a space for _."""

    def __init__(self, value: YamlValue) -> None:
        self._value = value
        self._given = value.pairs(lambda key: re.sub("[- ]", "_", key.strip().lower()))
        self.line = value.line

    def get(self, *names: str) -> YamlValue:
        """The value of the first of these keys that has one, or else an empty value that marks the place."""
        given = filter(None, map(self._given.get, names))
        return next(given, None) or YamlValue(self._value.document, None, names[0], self.line)

    def text(self, *names: str) -> str | None:
        """The stripped text of the first of these keys that is not blank."""
        for value in filter(None, map(self._given.get, names)):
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

    def instant(self, name: str) -> Instant | None:
        return self.get(name).parsed(_parse_time) if self.text(name) else None

    def within(self, name: str) -> "LenientMapping":
        return LenientMapping(self.get(name))

    def entries(self, name: str) -> list["LenientMapping"]:
        return entries_of(self.get(name))

    def defect(self, message: str) -> None:
        self._value.defect(message)


def entries_of(value: YamlValue) -> list[LenientMapping]:
    """The mappings in a YAML list. Any other entry is a defect."""
    entries = [(LenientMapping(item), item) for item in value.items(f"an entry of {value.label}")]
    return [fields for fields, item in entries if item.is_mapping]


def _parse_time(text: str) -> Instant:
    """Parses an ISO 8601 time. One with no zone may be 14 hours from UTC, and a date a day more."""
    text = _ZONE_WORD.sub("+00:00", text.strip().upper())
    try:
        hours = 0 if datetime.fromisoformat(text).tzinfo else 14 if ":" in text else 14 + 24
        return Instant(epoch_seconds(text), hours * _HOUR)
    except (ValueError, OverflowError):
        raise ValueError("must be an ISO 8601 time, such as 2026-03-02T10:00:00Z") from None
