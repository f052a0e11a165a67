"""Grades captured journeys on six dimensions, and decides whether a verdict clears a release."""

from uxgrill_core.grading.opinions import ModelAnswer, Opinion
from uxgrill_core.grading.release_gate import GateDecision, Present, decide_gate
from uxgrill_core.grading.strings import ENGLISH, Message, Strings
from uxgrill_core.grading.verdicts import grade_journeys
from uxgrill_core.schema.captures import (
    CapturedJourney,
    Criterion,
    Frame,
    JourneyScript,
    JourneySpec,
    NegativePath,
    Place,
    Role,
    Shown,
    Text,
)
from uxgrill_core.schema.verdict import (
    Concern,
    Dimension,
    Disposition,
    Grade,
    Inputs,
    JourneyVerdict,
    Outcome,
    Party,
    Urgency,
    Verdict,
    VerdictHeading,
)

__all__ = [
    "ENGLISH",
    "CapturedJourney",
    "Concern",
    "Criterion",
    "Dimension",
    "Disposition",
    "Frame",
    "GateDecision",
    "Grade",
    "Inputs",
    "JourneyScript",
    "JourneySpec",
    "JourneyVerdict",
    "Message",
    "ModelAnswer",
    "NegativePath",
    "Opinion",
    "Outcome",
    "Party",
    "Place",
    "Present",
    "Role",
    "Shown",
    "Strings",
    "Text",
    "Urgency",
    "Verdict",
    "VerdictHeading",
    "decide_gate",
    "grade_journeys",
]
