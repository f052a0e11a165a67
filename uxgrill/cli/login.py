"""The `login` command."""

import os
import sys
import threading
from typing import Annotated

import typer

from uxgrill.cli import options
from uxgrill.cli.options import argument, chosen_driver, option
from uxgrill.cli.output import print_json, wants_json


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
    output: options.Output = None,
) -> int:
    """Open a window for you to sign in, and save the app's cookies and storage for a persona.

    Exit codes: 0 saved, 2 bad input, 3 no window could be opened or nothing was saved.
    """
    from uxgrill.commands import login
    from uxgrill.reports.terminal import Terminal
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

    saved = login.login(
        persona,
        login.Person(prompt, pressed_enter, input_ended),
        manifest=manifest,
        base_url=base_url,
        success=success,
        driver=chosen_driver(context, driver),
        browser=browser.lower(),
        insecure=insecure,
        reuse_server=reuse_server,
    )
    if wants_json(output):
        print_json(
            {
                "persona": saved.persona,
                "file": str(saved.file),
                "cookies": saved.cookies,
                "hosts": saved.hosts,
            }
        )
    else:
        readers = "it has its folder's access rights" if sys.platform == "win32" else "only you can read it"
        Terminal().line(
            f"Saved the sign-in of {saved.persona} in {saved.file}. Git ignores it, and {readers}."
        )
        Terminal().line(f"It has the cookies and storage of {', '.join(saved.hosts)}.")
    return 0
