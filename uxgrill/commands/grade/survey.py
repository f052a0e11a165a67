"""What grading needs of a run, be it of an app or of a web site."""

from collections.abc import Sequence
from typing import Protocol

from attrs import frozen

from uxgrill.commands.grade.ocr import Ocr
from uxgrill.errors import InputError
from uxgrill_core.grading import Strings
from uxgrill_core.schema.captures import CapturedJourney
from uxgrill_core.schema.verdict import Concern, Inputs

_MOST_BLOCKERS = 50


@frozen
class Captures:
    journeys: tuple[CapturedJourney, ...]
    persona: str
    concerns: tuple[Concern, ...]


class GradableRun(Protocol):
    target: str
    capture_path: str
    artifact_refs: dict[str, str]
    inputs: Inputs

    def read(self, ocr: Ocr | None, strings: Strings, workers: int) -> Captures: ...


def halt_on(blockers: Sequence[str]) -> None:
    """All at once, one to a line, so that they can be mended in one go."""
    if rest := len(blockers[_MOST_BLOCKERS:]):
        blockers = [*blockers[:_MOST_BLOCKERS], f"and {rest} more"]
    if blockers:
        raise InputError("\n".join(blockers))
