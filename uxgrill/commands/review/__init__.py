"""Stage 2: the dossier in which a person or a model adds what no measurement can tell."""

from uxgrill.commands.review.reviewer import ReviewResult, review

__all__ = ["ReviewResult", "review"]
