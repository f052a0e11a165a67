"""The commands for getting started: `init`, `doctor` and `demo`."""

from pathlib import Path
from typing import Annotated

import typer

from uxgrill.cli import INCOMPLETE, options
from uxgrill.cli.options import argument, chosen_driver, flag, option
from uxgrill.cli.output import print_json, progress_bar, wants_json


def init(
    context: typer.Context,
    url: Annotated[str | None, argument("[URL|DIR]", "The app, or a built site.")] = None,
    out: Annotated[Path, option("FILE", "The manifest to write.")] = Path("uxgrill.yaml"),
    login: Annotated[bool, flag("--login", "First sign in as $UXGRILL_USER with $UXGRILL_PASSWORD.")] = False,
    identity_provider: Annotated[
        list[str] | None, option("ORIGIN", "The password may be typed here too. Repeatable.")
    ] = None,
    pa11y: Annotated[
        Path | None, option("FILE", "Convert this pa11y-ci file. Default with no URL: .pa11yci.")
    ] = None,
    start_command: Annotated[
        str | None, option("COMMAND", "Start the app with this, now and in each audit.")
    ] = None,
    reuse_server: options.ReuseServer = False,
    base_path: options.BasePath = None,
    include_path: options.IncludePaths = None,
    exclude_path: options.ExcludePaths = None,
    max_routes: Annotated[int, option("N", "Stop at this many routes.")] = 25,
    force: Annotated[bool, flag("--force", "Replace a manifest that is there.")] = False,
    driver: options.Driver = None,
    browser: options.Browser = "chromium",
    insecure: options.Insecure = False,
    output: options.Output = None,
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


def doctor(
    context: typer.Context,
    manifest: Annotated[Path | None, option("FILE", "Default: uxgrill.yaml, if any.")] = None,
    driver: options.Driver = None,
    browser: options.Browser = "chromium",
    remote: options.Remote = None,
    output: options.Output = None,
) -> int:
    """Say what an audit would be missing, and the command that fixes it.

    Exit codes: 0 ready, 3 something is missing.
    """
    from uxgrill.commands.doctor import diagnose
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core import to_json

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
    return 0 if is_ready else INCOMPLETE


def demo(
    context: typer.Context,
    out: Annotated[
        Path | None, option("DIR", "A new or empty folder. Default: one under .uxgrill/demo.")
    ] = None,
    driver: options.Driver = None,
    browser: options.Browser = "chromium",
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
            "2. Its next release fixes some faults, adds one, and breaks the stockists page", "bold cyan"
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
