"""The optional model judge. What it says counts only as far as the core admits it."""

from uxgrill.grading.judge.consultation import consult
from uxgrill.grading.judge.settings import Judge

__all__ = ["Judge", "consult"]
