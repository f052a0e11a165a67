"""Writes a run's review dossier, in which a person or a model adds notes on what cannot be measured."""

from uxgrill.commands.review.reviewer import ReviewResult, review

__all__ = ["ReviewResult", "review"]
