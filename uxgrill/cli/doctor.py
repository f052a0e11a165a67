"""`uxgrill doctor`."""

from pathlib import Path
from typing import Annotated

import typer

from uxgrill.cli.options import BrowserOption, DriverOption, FormatOption, RemoteOption, chosen_driver
from uxgrill.cli.output import print_json, wants_json


def doctor(
    context: typer.Context,
    manifest: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: uxgrill.yaml, if any.")
    ] = None,
    driver: DriverOption = None,
    browser: BrowserOption = "chromium",
    remote: RemoteOption = None,
    output: FormatOption = None,
) -> int:
    """Say what an audit would be missing, and the command that fixes it.

    Exit codes: 0 ready, 3 something is missing.
    """
    from uxgrill.commands.doctor import diagnose
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core import to_json
    from uxgrill_core.compare.gate import ExitCode

    results = list(diagnose(chosen_driver(context, driver), browser.lower(), manifest, remote))
    is_ready = all(result.ok for result in results)
    if wants_json(output):
        print_json({"ok": is_ready, "checks": [to_json(result) for result in results]})
    else:
        terminal = Terminal()
        for result in results:
            first, *more = result.detail.split("\n")
            terminal.line(
                f"{'ok' if result.ok else 'FAIL':6}{result.what}: {first}", "" if result.ok else "red"
            )
            for line in (*more, *([f"To fix it: {result.fix}"] if result.fix else [])):
                terminal.line(f"      {line}")
    return ExitCode.PASSED if is_ready else ExitCode.INCOMPLETE
