"""The commands for graded journeys: `capture`, `grade` and `gate`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from uxgrill.cli import BAD_INPUT
from uxgrill.cli.options import (
    FormatOption,
    JudgeApi,
    JudgeApiOption,
    JudgeModelOption,
    JudgeShareOption,
    JudgeTimeoutOption,
    JudgeUrlOption,
    chosen_driver,
    chosen_judge,
)
from uxgrill.cli.output import print_json, progress_bar, wants_json, warn
from uxgrill.errors import InputError

if TYPE_CHECKING:
    from uxgrill.commands.capture import CaptureResult

_Run = Annotated[Path, Argument(metavar="RUN_DIR", help="A run folder with captured journeys.")]
_Flows = Annotated[Path | None, Option(metavar="DIR", help="Where the recipes' shared flows are.")]
_TestCases = Annotated[
    Path | None,
    Option(metavar="FILE", help="For a web audit: its journeys' budgets and negative paths."),
]


def grade(
    run: _Run,
    out: Annotated[Path | None, Option(metavar="FILE", help="The verdict. Default: in the run.")] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write the verdict page.")] = None,
    output: FormatOption = None,
    flows: _Flows = None,
    test_cases: _TestCases = None,
    app: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="The app's .ccz, for its forms and messages. Repeatable."),
    ] = None,
    strings: Annotated[
        list[Path] | None, Option(metavar="FILE", help="The app's messages in another language.")
    ] = None,
    ocr: Annotated[bool, Option(help="Read the frames that have only a picture.")] = True,
    ocr_language: Annotated[str, Option(metavar="CODES", help="Tesseract's, such as eng+fra.")] = "eng",
    calibration_log: Annotated[Path | None, Option(metavar="FILE", help="Add a row to this log.")] = None,
    judge_url: JudgeUrlOption = None,
    judge_model: JudgeModelOption = None,
    judge_api: JudgeApiOption = JudgeApi.OPENAI,
    judge_share_screens: JudgeShareOption = False,
    judge_timeout: JudgeTimeoutOption = 120,
) -> int:
    """Grade captured journeys on six dimensions, and write the verdict.

    Exit codes: 0 approve, 1 iterate or reject, 2 a blocker (no verdict is written), 3 unreadable frames.
    """
    from uxgrill.commands import grade
    from uxgrill.commands.grade.blocker_page import showing_blockers
    from uxgrill.reports.terminal import printable
    from uxgrill.reports.verdict_text import print_verdict
    from uxgrill_core import to_json

    # With one thread for each Tesseract, several frames can be read at once.
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    try:
        with showing_blockers(html):
            judge = chosen_judge(judge_url, judge_model, judge_api, judge_share_screens, judge_timeout)
        with progress_bar() as on_progress:
            result = grade.grade(
                run,
                out=out,
                html=html,
                flows=flows,
                test_cases=test_cases,
                apps=app or (),
                strings=strings or (),
                ocr_language=ocr_language if ocr else None,
                judge=judge,
                calibration_log=calibration_log,
                workers=os.cpu_count() or 1,
                on_progress=on_progress,
            )
    except InputError as error:
        sys.stderr.writelines(f"[BLOCKER] {printable(line)}\n" for line in str(error).split("\n"))
        return BAD_INPUT
    for warning in result.warnings:
        warn(warning)
    if wants_json(output):
        print_json(to_json(result.verdict))
    else:
        print_verdict(result.verdict, result.path)
    return result.exit_code


def gate(
    run: _Run,
    verdict: Annotated[Path | None, Option(metavar="FILE", help="Default: the one in the run.")] = None,
    output: FormatOption = None,
    flows: _Flows = None,
    test_cases: _TestCases = None,
) -> int:
    """Pass only a stored approval of the released builds whose inputs have not changed.

    Exit codes: 0 passed, 1 not approved or stale, 2 no verdict.
    """
    from uxgrill.commands import gate
    from uxgrill.reports.verdict_text import print_decision
    from uxgrill_core import to_json

    decision = gate.gate(run, verdict=verdict, flows=flows, test_cases=test_cases)
    if wants_json(output):
        print_json(to_json(decision))
    else:
        print_decision(decision)
    return 0 if decision.passed else 1


def capture(
    context: typer.Context,
    run: Annotated[Path, Argument(metavar="RUN_DIR", help="The run with the test cases and recipes.")],
    manifest: Annotated[
        Path | None, Option(metavar="FILE", help="Gives the device, variables, selectors and mask.")
    ] = None,
    remote: Annotated[
        str | None, Option(metavar="URL", help="The Appium server. Default: port 4723.")
    ] = None,
    device: Annotated[
        str | None, Option(metavar="NAME", help="One of the manifest's devices. Default: the first.")
    ] = None,
    flows: _Flows = None,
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
    from uxgrill.commands import capture
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core import to_json

    with progress_bar() as on_progress:
        result = capture.capture(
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
            warn(_capture_summary(result, name), "failed")
    else:
        terminal = Terminal()
        for name, outcome in result.outcomes.items():
            terminal.line(_capture_summary(result, name), "red" if outcome.cause else "")
        terminal.line(f"Manifest: {result.manifest}")
    return result.exit_code


def _capture_summary(result: "CaptureResult", name: str) -> str:
    """Describes one journey's capture in a line: its frames, and the step that failed, if one did."""
    from uxgrill.reports.digest import counted

    outcome, frames = result.outcomes[name], counted(result.frame_counts[name], "frame")
    if outcome.cause is None:
        return f"{name}: {frames}"
    return f"{name}: {frames}, then the {outcome.cause} failed at {outcome.failed_step}: {outcome.detail}"
