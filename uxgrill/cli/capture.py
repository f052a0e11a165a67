"""`uxgrill capture`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from uxgrill.cli.options import FormatOption, chosen_driver
from uxgrill.cli.output import print_json, progress_bar, wants_json, warn

if TYPE_CHECKING:
    from uxgrill.commands.capture import CaptureResult


def capture(
    context: typer.Context,
    run: Annotated[Path, typer.Argument(metavar="RUN_DIR", help="The run with the test cases and recipes.")],
    manifest: Annotated[
        Path | None, Option(metavar="FILE", help="Gives the device, variables, selectors and mask.")
    ] = None,
    remote: Annotated[
        str | None, Option(metavar="URL", help="The Appium server. Default: port 4723.")
    ] = None,
    device: Annotated[
        str | None, Option(metavar="NAME", help="One of the manifest's devices. Default: the first.")
    ] = None,
    flows: Annotated[Path | None, Option(metavar="DIR", help="Where the recipes' shared flows are.")] = None,
    journey: Annotated[
        list[str] | None, Option(metavar="ID", help="Capture only this journey. Repeatable.")
    ] = None,
    build_id: Annotated[
        list[str] | None, Option(metavar="APP=ID", help="The build that is on the device. Repeatable.")
    ] = None,
    timeout: Annotated[float, Option(metavar="SECONDS", help="Caps a recipe's default waits.")] = 60,
    from_maestro: Annotated[
        Path | None,
        Option(metavar="DIR", help="Take the frames that `maestro test` left here, with no device."),
    ] = None,
    output: FormatOption = None,
) -> int:
    """Replay a run's recipes on an Android device, and write the frames that `grade` reads.

    Exit codes: 0 every journey got to its end, 1 the app broke one, 2 bad input, 3 the device or server did.
    """
    from uxgrill.commands import capture as capturing
    from uxgrill_core import to_json

    with progress_bar() as on_progress:
        result = capturing.capture(
            run,
            manifest=manifest,
            driver=chosen_driver(context, "appium"),
            remote=remote,
            device=device,
            flows=flows,
            journeys=journey or (),
            build_ids={app: build for app, _, build in (pair.partition("=") for pair in build_id or ())},
            timeout=timeout,
            from_maestro=from_maestro,
            on_progress=on_progress,
        )
    for warning in result.warnings:
        warn(warning)
    if wants_json(output):
        print_json(to_json(result) | {"exit_code": result.exit_code})
        for name in (name for name, outcome in result.outcomes.items() if outcome.cause):
            warn(_summary(result, name), "failed")
    else:
        _print_text(result)
    return result.exit_code


def _print_text(result: "CaptureResult") -> None:
    from uxgrill.reports.terminal import Terminal

    terminal = Terminal()
    for name, outcome in result.outcomes.items():
        terminal.line(_summary(result, name), "red" if outcome.cause else "")
    terminal.line(f"Manifest: {result.manifest}")


def _summary(result: "CaptureResult", name: str) -> str:
    from uxgrill.reports.digest import counted

    outcome, frames = result.outcomes[name], counted(result.frame_counts[name], "frame")
    if outcome.cause is None:
        return f"{name}: {frames}"
    return f"{name}: {frames}, then the {outcome.cause} failed at {outcome.failed_step}: {outcome.detail}"
