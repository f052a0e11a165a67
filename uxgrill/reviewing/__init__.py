"""Stage 2: the dossier in which a person or a model adds what no measurement can tell."""

from uxgrill.reviewing.reviewer import ReviewResult, review

__all__ = ["ReviewResult", "review"]
