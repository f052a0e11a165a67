"""Reads captured journeys from a run folder, has the core grade them, and stores and checks the verdict."""

from uxgrill.grading.gatekeeper import gate
from uxgrill.grading.grader import GradeResult, grade
from uxgrill.grading.judge import Judge

__all__ = ["GradeResult", "Judge", "gate", "grade"]
