"""The options that several commands share, and what they resolve to."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from uxgrill.errors import InputError

if TYPE_CHECKING:
    from uxgrill.model import Judge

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


def argument(metavar: str, text: str) -> Any:
    """Declares a positional argument with its help text."""
    return Argument(metavar=metavar, help=text)


def option(metavar: str, text: str, *names: str) -> Any:
    """Declares an option that takes a value. Without `names`, it is named after its parameter."""
    return Option(*names, metavar=metavar, help=text)


def choice(text: str, *names: str) -> Any:
    """Declares an option whose value is one of an enum's, in upper or lower case."""
    return Option(*names, case_sensitive=False, help=text)


def flag(name: str, text: str) -> Any:
    """Declares an option that takes no value."""
    return Option(name, help=text)


def repeatable(name: str, metavar: str, text: str) -> Any:
    """Declares an option that can be given several times."""
    return option(metavar, f"{text} Repeatable.", name)


# The type of an option that can be given several times.
Strings = list[str] | None

LatestRun = Annotated[
    Path | None, argument("[RUN]", "A run folder. Default: the latest audit in this folder.")
]
Manifest = Annotated[Path | None, option("FILE", "Default: uxgrill.yaml.")]
BaseUrl = Annotated[str | None, option("URL", "Overrides the manifest.")]
NewFolder = Annotated[Path, option("DIR", "A new or empty folder.")]
Output = Annotated[Format, choice("What goes to stdout.", "--format")]
FailOn = Annotated[Threshold, choice("The lowest severity that gives exit code 1.")]
Baseline = Annotated[Path | None, option("PATH", "A baseline file or a run folder: only new findings fail.")]
IncludePlatform = Annotated[
    bool, flag("--include-platform", "Android: also fail on what only CommCare or Android can fix.")
]
Driver = Annotated[str | None, option("NAME", f"Default: {DEFAULT_DRIVER}.")]
Browser = Annotated[str, option("NAME", "chromium, firefox or webkit.")]
Insecure = Annotated[bool, flag("--insecure", "Accept any certificate, such as a self-signed one.")]
IncludePaths = Annotated[Strings, repeatable("--include-path", "GLOB", "Take only pages such as /docs/**.")]
ExcludePaths = Annotated[Strings, repeatable("--exclude-path", "GLOB", "Leave these pages out.")]
BasePath = Annotated[str | None, option("PATH", "Serve the folder under this path, such as /docs/.")]
ReuseServer = Annotated[bool, flag("--reuse-server", "If the app answers already, do not run start-command.")]
Remote = Annotated[
    str | None, option("URL", "A running Selenium Grid, Playwright server, CDP endpoint or Appium server.")
]


class ApiKind(StrEnum):
    """The choices of `--judge-api`."""

    OPENAI = "openai"
    ANTHROPIC = "anthropic"


JudgeUrl = Annotated[str | None, option("URL", f"Also ask a model here. Its key is ${_KEY_VARIABLE}.")]
JudgeModel = Annotated[str | None, option("NAME", "The model to ask.")]
JudgeApi = Annotated[ApiKind, choice("The API that the URL speaks.")]
JudgeShareScreens = Annotated[
    bool, flag("--judge-share-screens", "Send pictures, answers and case data as well.")
]
JudgeTimeout = Annotated[float, option("SECONDS", "For each of three tries.")]


def call_arguments(parameters: dict[str, Any], *handled: str) -> dict[str, Any]:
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
    url: str | None, model: str | None, api: ApiKind, share_screens: bool, timeout: float
) -> "Judge | None":
    """Returns the model that the `--judge-*` options name, or None if they name none."""
    from uxgrill.model import Judge

    if bool(url) != bool(model) or (share_screens and not url):
        raise InputError("the judge needs both --judge-url and --judge-model")
    key = os.environ.get(_KEY_VARIABLE, "").strip() or None
    return Judge(url, model, api.value, key, share_screens, timeout) if url and model else None
