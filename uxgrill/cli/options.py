"""The options that several commands share, and what they resolve to."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from uxgrill.errors import InputError

if TYPE_CHECKING:
    from uxgrill.commands.grade.judge import Judge

DEFAULT_DRIVER = "playwright"
_KEY_VARIABLE = "UXGRILL_JUDGE_KEY"


class Format(StrEnum):
    """The choices of `--format`."""

    TEXT = "text"
    JSON = "json"


class Threshold(StrEnum):
    """The choices of `--fail-on`. The core's `FailOn` is too slow to import for `--help`."""

    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"
    NEVER = "never"


def repeatable(flag: str, metavar: str, text: str) -> Any:
    """Declares an option that can be given several times."""
    return Option(flag, metavar=metavar, help=f"{text} Repeatable.")


LatestRun = Annotated[
    Path | None, Argument(metavar="[RUN]", help="A run folder. Default: the latest audit in this folder.")
]
FormatOption = Annotated[
    Format | None,
    Option(
        "--format", case_sensitive=False, help="What goes to stdout. Default: text on a terminal, else json."
    ),
]
FailOnOption = Annotated[
    Threshold, Option(case_sensitive=False, help="The lowest severity that gives exit code 1.")
]
BaselineOption = Annotated[
    Path | None, Option(metavar="PATH", help="A baseline file or a run folder: only new findings fail.")
]
IncludePlatformOption = Annotated[
    bool,
    Option("--include-platform", help="Android: also fail on what only CommCare or Android can fix."),
]
DriverOption = Annotated[str | None, Option(metavar="NAME", help=f"Default: {DEFAULT_DRIVER}.")]
BrowserOption = Annotated[str, Option(metavar="NAME", help="chromium, firefox or webkit.")]
InsecureOption = Annotated[
    bool, Option("--insecure", help="Accept any certificate, such as a self-signed one.")
]
IncludePathOption = Annotated[
    list[str] | None, repeatable("--include-path", "GLOB", "Take only pages such as /docs/**.")
]
ExcludePathOption = Annotated[
    list[str] | None, repeatable("--exclude-path", "GLOB", "Leave these pages out.")
]
BasePathOption = Annotated[
    str | None, Option(metavar="PATH", help="Serve the folder under this path, such as /docs/.")
]
ReuseServerOption = Annotated[
    bool, Option("--reuse-server", help="If the app answers already, do not run start-command.")
]
RemoteOption = Annotated[
    str | None,
    Option(metavar="URL", help="A running Selenium Grid, Playwright server, CDP endpoint or Appium server."),
]


class JudgeApi(StrEnum):
    """The choices of `--judge-api`."""

    OPENAI = "openai"
    ANTHROPIC = "anthropic"


JudgeUrlOption = Annotated[
    str | None, Option(metavar="URL", help=f"Also ask a model here. Its key is ${_KEY_VARIABLE}.")
]
JudgeModelOption = Annotated[str | None, Option(metavar="NAME", help="The model to ask.")]
JudgeApiOption = Annotated[JudgeApi, Option(case_sensitive=False, help="The API that the URL speaks.")]
JudgeShareOption = Annotated[
    bool, Option("--judge-share-screens", help="Send pictures, answers and case data as well.")
]
JudgeTimeoutOption = Annotated[float, Option(metavar="SECONDS", help="For each of three tries.")]


def passed_on(parameters: dict[str, Any], *handled: str) -> dict[str, Any]:
    """Turns a command's parameters into keyword arguments for its Python call, which has the same names.

    `parameters` is the command's `locals()`, taken first of all. Those that the command `handled` itself are
    left out, and so are those that were not given, so that the call's own defaults apply.
    """
    return {name: value for name, value in parameters.items() if value is not None and name not in handled}


def chosen_driver(context: typer.Context, asked: str | None) -> str:
    """Returns the driver's name: the one that the program fixes, else `--driver`, else the default."""
    fixed: str | None = context.obj
    if fixed and asked and asked.lower() != fixed:
        raise InputError(f"this command always uses {fixed}; for another driver run `uxgrill`")
    return fixed or (asked or DEFAULT_DRIVER).lower()


def chosen_judge(
    url: str | None, model: str | None, api: JudgeApi, share_screens: bool, timeout: float
) -> "Judge | None":
    """Returns the model that the `--judge-*` options name, or None if they name none."""
    from uxgrill.commands.grade.judge import Judge

    if bool(url) != bool(model) or (share_screens and not url):
        raise InputError("the judge needs both --judge-url and --judge-model")
    key = os.environ.get(_KEY_VARIABLE, "").strip() or None
    return Judge(url, model, api.value, key, share_screens, timeout) if url and model else None
