"""Replays Maestro recipes: checked and filled in first, and only then played on a device."""

from uxgrill.android.replay.compiler import compile_recipe
from uxgrill.android.replay.player import Player, Script
from uxgrill.android.replay.selector import ViewSelector

__all__ = ["Player", "Script", "ViewSelector", "compile_recipe"]
