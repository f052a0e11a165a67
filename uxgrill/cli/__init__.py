"""The command line. Each command imports what it needs when it runs, which keeps `--help` quick."""

import sys

from uxgrill.cli.signals import stopping_in_order

__all__ = ["main"]

INTERRUPTED = 130


def main(driver: str | None = None) -> None:
    """`driver` fixes the driver, for commands such as `uxgrill-playwright`."""
    try:
        with stopping_in_order():
            from uxgrill.cli.app import start  # slow enough for a Ctrl-C to land in
            from uxgrill.cli.output import show_warnings

            show_warnings()
            start(driver)
    except KeyboardInterrupt:
        sys.stderr.write("uxgrill: interrupted\n")
        sys.exit(INTERRUPTED)
