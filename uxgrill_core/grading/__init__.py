"""Grades captured journeys on six dimensions, and decides whether a verdict clears a release."""

from uxgrill_core.grading.opinions import ModelAnswer, Opinion
from uxgrill_core.grading.release_gate import GateDecision, Present, decide_gate
from uxgrill_core.grading.strings import ENGLISH, Message, Strings
from uxgrill_core.grading.verdicts import grade_journeys

__all__ = [
    "ENGLISH",
    "GateDecision",
    "Message",
    "ModelAnswer",
    "Opinion",
    "Present",
    "Strings",
    "decide_gate",
    "grade_journeys",
]
