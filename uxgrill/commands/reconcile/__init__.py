"""Turns findings into issue drafts, and files them on GitHub or GitLab."""

from uxgrill.commands.reconcile.reconciling import Reconciliation, reconcile

__all__ = ["Reconciliation", "reconcile"]
