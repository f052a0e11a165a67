"""Reads captured journeys from a run folder, has the core grade them, and stores and checks the verdict."""

from uxgrill.commands.grade.grader import GradeResult, grade
from uxgrill.model import Judge

__all__ = ["GradeResult", "Judge", "grade"]
