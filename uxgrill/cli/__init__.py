"""The command line. Each command imports what it needs when it runs, which keeps `--help` quick."""

from uxgrill.cli.app import main

__all__ = ["main"]
