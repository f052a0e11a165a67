"""The commands for getting started: `init`, `doctor`, `demo` and `login`."""

import os
import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from uxgrill.cli import INCOMPLETE, options
from uxgrill.cli.options import Strings, argument, chosen_driver, flag, option
from uxgrill.cli.output import print_json, progress_bar, terminal, warn


def init(
    context: typer.Context,
    url: Annotated[str | None, argument("[URL|DIR]", "The app, or a built site.")] = None,
    out: Annotated[Path, option("FILE", "The manifest to write.")] = Path("uxgrill.yaml"),
    login: Annotated[bool, flag("--login", "First sign in as $UXGRILL_USER with $UXGRILL_PASSWORD.")] = False,
    identity_provider: Annotated[
        Strings, option("ORIGIN", "The password may be typed here too. Repeatable.")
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
    output: options.Output = options.Format.TEXT,
) -> int:
    """Find an app's routes, and write a manifest.

    Exit codes: 0 written, 2 bad input, 3 the app could not be read or the login failed.
    """
    arguments = options.call_arguments(locals(), "context", "output")
    from uxgrill.commands.init import initialise
    from uxgrill_core.triage.plain_text import counted

    arguments["driver"] = chosen_driver(context, driver)
    draft = initialise(**arguments, on_progress=lambda activity: warn(activity, kind="init"))
    routes = draft.paths
    if output is options.Format.JSON:
        print_json({"manifest": out, "routes": routes, "left_out": draft.left_out, "advice": draft.advice})
        return 0
    terminal().listing(f"Wrote {out} with {counted(len(routes), 'route')}", routes, "bold")
    terminal().listing("Left out", draft.left_out, "magenta")
    for advice in draft.advice:
        terminal().line(advice, "yellow")
    terminal().line("Next: uxgrill audit" + ("" if out == Path("uxgrill.yaml") else f" --manifest {out}"))
    return 0


def doctor(
    context: typer.Context,
    manifest: Annotated[Path | None, option("FILE", "Default: uxgrill.yaml, if any.")] = None,
    driver: options.Driver = None,
    browser: options.Browser = "chromium",
    remote: options.Remote = None,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Say what an audit would be missing, and the command that fixes it.

    Exit codes: 0 ready, 3 something is missing.
    """
    from uxgrill.commands.doctor import check_setup

    results = list(check_setup(chosen_driver(context, driver), browser.lower(), manifest, remote))
    is_ready = all(result.ok for result in results)
    if output is options.Format.JSON:
        print_json({"ok": is_ready, "checks": results})
    else:
        for result in results:
            first, *more = result.detail.split("\n")
            status, style = ("ok", "") if result.ok else ("FAIL", "red")
            terminal().line(f"{status:6}{result.what}: {first}", style)
            for line in (*more, *([f"To fix it: {result.fix}"] if result.fix else [])):
                terminal().line(f"      {line}")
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
    from uxgrill.reports.report_data import ReportData
    from uxgrill_core.compare.gate import Gate

    driver = chosen_driver(context, driver)
    with DemoShop(out) as shop:
        terminal().line("1. Auditing a small shop with planted faults", "bold cyan")
        with progress_bar() as on_progress:
            before = shop.audit(driver, browser, on_progress)
        terminal().audit(ReportData(before.run))

        terminal().line()
        terminal().line(
            "2. Its next release fixes some faults, adds one, and breaks the stockists page", "bold cyan"
        )
        shop.release()
        with progress_bar() as on_progress:
            after = shop.audit(driver, browser, on_progress)
    terminal().comparison(ReportData(after.run, Gate(comparison=after.comparison)), "Compared")
    terminal().line()
    terminal().line("The broken page's findings are unmeasured, not fixed: nobody saw them go.")
    terminal().line(f"Report:   {after.report}")
    terminal().line(f"Manifest: {shop.manifest}")
    # The faults are planted, so only a first audit that measured less than everything is a failure.
    return 0 if before.run.record.measured_everything else before.exit_code


def login(
    context: typer.Context,
    persona: Annotated[str | None, argument("[PERSONA]", "Default: the one with a storage-state.")] = None,
    manifest: options.Manifest = None,
    base_url: options.BaseUrl = None,
    success: Annotated[
        str | None, option("PATTERN", "Also save when this shows in the app's text or URL.")
    ] = None,
    reuse_server: options.ReuseServer = False,
    driver: options.Driver = None,
    browser: options.Browser = "chromium",
    insecure: options.Insecure = False,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Open a window for you to sign in, and save the app's cookies and storage for a persona.

    Exit codes: 0 saved, 2 bad input, 3 no window could be opened or nothing was saved.
    """
    arguments = options.call_arguments(locals(), "context", "output")
    from uxgrill.commands import login
    from uxgrill_core.triage.plain_text import printable

    pressed_enter, input_ended = threading.Event(), threading.Event()

    def listen() -> None:
        """Notes each time that the person presses Enter, and the end of their input."""
        try:
            # Not through sys.stdin, whose lock a waiting thread would hold as Python exits.
            while os.read(sys.stdin.fileno(), 1024):
                pressed_enter.set()
        finally:
            input_ended.set()

    listener = threading.Thread(target=listen, daemon=True)

    def prompt(text: str) -> None:
        """Prints a prompt, and starts to listen for Enter with the first one."""
        typer.echo(printable(text), err=True)
        if listener.ident is None:
            listener.start()

    arguments["driver"] = chosen_driver(context, driver)
    saved = login.login(login.LoginConsole(prompt, pressed_enter, input_ended), **arguments)
    if output is options.Format.JSON:
        print_json(saved)
        return 0
    access = "it has its folder's access rights" if sys.platform == "win32" else "only you can read it"
    terminal().line(f"Saved the sign-in of {saved.persona} in {saved.file}. Git ignores it, and {access}.")
    terminal().line(f"It has the cookies and storage of {', '.join(saved.hosts)}.")
    return 0
