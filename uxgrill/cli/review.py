"""`uxgrill review`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from uxgrill.cli import judge_options as judge
from uxgrill.cli.options import FormatOption
from uxgrill.cli.output import print_json, wants_json, warn
from uxgrill.cli.stored import LatestRun


def review(
    run: LatestRun = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: docs/audits/DAY-ux-grill.md.")] = None,
    notes: Annotated[Path | None, Option(metavar="FILE", help="Default: the YAML file beside it.")] = None,
    manifest: Annotated[Path | None, Option(metavar="FILE", help="Where the personas' goals are.")] = None,
    persona: Annotated[
        list[str] | None, Option(metavar="NAME", help="Look through this one. Up to two.")
    ] = None,
    judge_url: judge.Url = None,
    judge_model: judge.Model = None,
    judge_api: judge.Api = judge.JudgeApi.OPENAI,
    judge_share_screens: judge.ShareScreens = False,
    judge_timeout: judge.Timeout = 120,
    output: FormatOption = None,
) -> int:
    """Write the dossier of a run, for a person or a model to add notes to.

    Exit codes: 0 written, 2 bad input or a refused note, 3 the model did not answer on everything.
    """
    from uxgrill.commands import review
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core import to_json
    from uxgrill_core.triage.plain_text import counted

    model = judge.chosen_judge(judge_url, judge_model, judge_api, judge_share_screens, judge_timeout)
    result = review.review(run, out=out, notes=notes, manifest=manifest, personas=persona or (), judge=model)
    for warning in (*result.refusals, *result.failures):
        warn(warning)
    if wants_json(output):
        paths = {"dossier": str(result.dossier), "notes_file": str(result.notes_file)}
        print_json(paths | {"notes": [to_json(note) for note in result.notes]})
    else:
        terminal = Terminal()
        terminal.line(f"Wrote {result.dossier} with {counted(len(result.notes), 'note')}", "bold")
        terminal.line(f"Add notes in {result.notes_file}, and run this again.")
    return 3 if result.failures else 0
