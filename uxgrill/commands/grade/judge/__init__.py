"""The optional model judge. What it says counts only as far as the core admits it."""

from uxgrill.commands.grade.judge.consultation import consult
from uxgrill.model.settings import Judge

__all__ = ["Judge", "consult"]
