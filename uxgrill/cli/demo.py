"""`uxgrill demo`."""

from pathlib import Path
from typing import Annotated

import typer

from uxgrill.cli.options import BrowserOption, DriverOption, chosen_driver
from uxgrill.cli.output import progress_bar


def demo(
    context: typer.Context,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A new or empty folder. Default: one under .uxgrill/demo."),
    ] = None,
    driver: DriverOption = None,
    browser: BrowserOption = "chromium",
) -> int:
    """Audit a small bundled shop, change it, audit it again and compare."""
    from uxgrill.commands.demo import DemoShop
    from uxgrill.reports.terminal import Terminal

    terminal = Terminal()
    driver = chosen_driver(context, driver)
    with DemoShop(out) as shop:
        terminal.line("1. Auditing a small shop with planted faults", "bold cyan")
        with progress_bar() as on_progress:
            before = shop.audit(driver, browser, on_progress)
        terminal.run(before.run)

        terminal.line()
        terminal.line(
            "2. Its next release mends some faults, adds one, and breaks the stockists page", "bold cyan"
        )
        shop.release()
        with progress_bar() as on_progress:
            after = shop.audit(driver, browser, on_progress)
    if after.comparison:
        terminal.comparison(after.comparison, "Compared")
    terminal.line()
    terminal.line("The broken page's findings are unmeasured, not fixed: nobody saw them go.")
    terminal.line(f"Report:   {after.report}")
    terminal.line(f"Manifest: {shop.manifest}")
    # The faults are planted, so only a first audit that measured less than everything is a failure.
    return 0 if before.run.record.measured_everything else before.exit_code
