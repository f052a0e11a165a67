"""`uxgrill init`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from uxgrill.cli.options import (
    BasePathOption,
    BrowserOption,
    DriverOption,
    ExcludePathOption,
    FormatOption,
    IncludePathOption,
    InsecureOption,
    ReuseServerOption,
    chosen_driver,
)
from uxgrill.cli.output import print_json, wants_json


def init(
    context: typer.Context,
    url: Annotated[str | None, typer.Argument(metavar="[URL|DIR]", help="The app, or a built site.")] = None,
    out: Annotated[Path, Option(metavar="FILE", help="The manifest to write.")] = Path("uxgrill.yaml"),
    login: Annotated[
        bool, Option("--login", help="First sign in as $UXGRILL_USER with $UXGRILL_PASSWORD.")
    ] = False,
    identity_provider: Annotated[
        list[str] | None, Option(metavar="ORIGIN", help="The password may be typed here too. Repeatable.")
    ] = None,
    pa11y: Annotated[
        Path | None, Option(metavar="FILE", help="Convert this pa11y-ci file. Default with no URL: .pa11yci.")
    ] = None,
    start_command: Annotated[
        str | None, Option(metavar="COMMAND", help="Start the app with this, now and in each audit.")
    ] = None,
    reuse_server: ReuseServerOption = False,
    base_path: BasePathOption = None,
    include_path: IncludePathOption = None,
    exclude_path: ExcludePathOption = None,
    max_routes: Annotated[int, Option(metavar="N", help="Stop at this many routes.")] = 25,
    force: Annotated[bool, Option("--force", help="Replace a manifest that is there.")] = False,
    driver: DriverOption = None,
    browser: BrowserOption = "chromium",
    insecure: InsecureOption = False,
    output: FormatOption = None,
) -> int:
    """Find an app's routes, and write a manifest.

    Exit codes: 0 written, 2 bad input, 3 the app could not be read or the login failed.
    """
    from uxgrill.commands.init import initialise
    from uxgrill.inputs.path_globs import globs_of_options
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core.triage.plain_text import counted

    draft = initialise(
        url,
        out,
        pa11y=pa11y,
        login=login,
        providers=identity_provider or (),
        insecure=insecure,
        max_routes=max_routes,
        force=force,
        globs=globs_of_options(include_path or (), exclude_path or ()),
        base_path=base_path,
        start_command=start_command,
        reuse_server=reuse_server,
        driver=chosen_driver(context, driver),
        browser=browser.lower(),
    )
    routes = draft.paths
    if wants_json(output):
        print_json(
            {"manifest": str(out), "routes": routes, "left_out": draft.left_out, "advice": draft.advice}
        )
        return 0
    terminal = Terminal()
    terminal.listing(f"Wrote {out} with {counted(len(routes), 'route')}", routes, "bold")
    terminal.listing("Left out", draft.left_out, "magenta")
    for advice in draft.advice:
        terminal.line(advice, "yellow")
    terminal.line("Next: uxgrill audit" + ("" if out == Path("uxgrill.yaml") else f" --manifest {out}"))
    return 0
