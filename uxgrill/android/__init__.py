"""What an Android driver builds on: sessions, view hierarchies and the replay of recipes."""

from uxgrill.android.hierarchy import MAX_DEPTH
from uxgrill.android.session import HierarchySession

__all__ = ["MAX_DEPTH", "HierarchySession"]
