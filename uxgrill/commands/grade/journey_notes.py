"""Reads the persona, and each journey's goal, from the Markdown that describes them."""

import re
import unicodedata
from pathlib import Path

from attrs import frozen

from uxgrill.support.text import read_text

_HEADING = re.compile(r"^ {0,3}(#{1,6})[ \t]+(.*)$", re.MULTILINE)
_JOURNEY = re.compile(r"journey \d+\W+(.+)", re.IGNORECASE)
_GOAL = re.compile(r"\*\*goal:?\*\*:?(.*?)(?=^[ \t]*\*\*|\Z)", re.IGNORECASE | re.DOTALL | re.MULTILINE)


@frozen
class JourneyNotes:
    persona: str
    _goals: dict[str, str]

    def goal_of(self, name: str) -> str | None:
        """None when no section has this title."""
        return self._goals.get(_key(name))


def read_journey_notes(path: Path, design: Path | None) -> JourneyNotes:
    sections = _sections(read_text(path))
    goals = {}
    for title, body in sections:
        if journey := _JOURNEY.fullmatch(title):
            goal = _GOAL.search(body)
            goals[_key(journey[1])] = " ".join(goal[1].split()) if goal else ""
    if design:
        sections += _sections(read_text(design))
    persona = (body for title, body in sections if _key(title).startswith(("persona", "target flw")))
    return JourneyNotes(" ".join(" ".join(persona).split()), goals)


def _sections(markdown: str) -> list[tuple[str, str]]:
    parts = _HEADING.split(markdown.replace("\u00a0", " "))
    return [(" ".join(title.split()), body) for title, body in zip(parts[2::3], parts[3::3], strict=True)]


def _key(title: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", title).casefold()))
