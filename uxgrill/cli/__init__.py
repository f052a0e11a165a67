"""The command line. Each command imports what it needs when it runs, which keeps `--help` quick."""

import sys

from uxgrill.cli.signals import interrupting_on_signals

__all__ = ["main"]

# Exit codes. The core has the first two as well, but is too slow to import for `--help`.
BAD_INPUT, INCOMPLETE, INTERRUPTED = 2, 3, 130


def main(driver: str | None = None) -> None:
    """Runs the command line. `driver` fixes the driver, for commands such as `uxgrill-playwright`."""
    try:
        with interrupting_on_signals():
            from uxgrill.cli.app import start  # slow enough for a Ctrl-C to land in

            start(driver)
    except KeyboardInterrupt:
        sys.stderr.write("uxgrill: interrupted\n")
        sys.exit(INTERRUPTED)
