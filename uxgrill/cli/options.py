"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from uxgrill.errors import InputError

DEFAULT_DRIVER = "playwright"


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class Threshold(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"
    NEVER = "never"


FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format", case_sensitive=False, help="What goes to stdout. Default: text on a terminal, else json."
    ),
]
FailOnOption = Annotated[
    Threshold, typer.Option(case_sensitive=False, help="The lowest severity that gives exit code 1.")
]
BaselineOption = Annotated[
    Path | None, typer.Option(metavar="PATH", help="A baseline file or a run folder: only new findings fail.")
]
IncludePlatformOption = Annotated[
    bool,
    typer.Option("--include-platform", help="Android: also fail on what only CommCare or Android can mend."),
]
DriverOption = Annotated[str | None, typer.Option(metavar="NAME", help=f"Default: {DEFAULT_DRIVER}.")]
BrowserOption = Annotated[str, typer.Option(metavar="NAME", help="chromium, firefox or webkit.")]
InsecureOption = Annotated[
    bool, typer.Option("--insecure", help="Accept any certificate, such as a self-signed one.")
]
IncludePathOption = Annotated[
    list[str] | None, typer.Option(metavar="GLOB", help="Take only pages such as /docs/**. Repeatable.")
]
ExcludePathOption = Annotated[
    list[str] | None, typer.Option(metavar="GLOB", help="Leave these pages out. Repeatable.")
]
BasePathOption = Annotated[
    str | None, typer.Option(metavar="PATH", help="Serve the folder under this path, such as /docs/.")
]
ReuseServerOption = Annotated[
    bool, typer.Option("--reuse-server", help="If the app answers already, do not run start-command.")
]
RemoteOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL", help="A running Selenium Grid, Playwright server, CDP endpoint or Appium server."
    ),
]


def chosen_driver(context: typer.Context, asked: str | None) -> str:
    fixed: str | None = context.obj
    if fixed and asked and asked.lower() != fixed:
        raise InputError(f"this command always uses {fixed}; for another driver run `uxgrill`")
    return fixed or (asked or DEFAULT_DRIVER).lower()
