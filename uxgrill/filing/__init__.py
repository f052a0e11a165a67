"""Turns findings into issue drafts, and files them on GitHub or GitLab."""

from uxgrill.filing.reconciling import Reconciliation, reconcile

__all__ = ["Reconciliation", "reconcile"]
