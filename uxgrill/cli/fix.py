"""The `fix` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from uxgrill.cli import INCOMPLETE, options
from uxgrill.cli.options import flag, option, passed_on
from uxgrill.cli.output import print_json, progress_bar, wants_json, warn

if TYPE_CHECKING:
    from uxgrill_core.schema.fixes import FixResult


def fix(
    out: Annotated[Path, option("FILE", "The style sheet to write.")],
    run: options.LatestRun = None,
    only: Annotated[
        list[str] | None, option("KIND", "contrast, target-size, focus or overflow. Default: all.")
    ] = None,
    manifest: Annotated[Path | None, option("FILE", "Default: the audit's.")] = None,
    base_url: Annotated[str | None, option("URL", "Where the app is now. Default: the audit's.")] = None,
    repeat_steps: Annotated[
        bool, flag("--repeat-steps", "Also open routes whose steps click or type, many times.")
    ] = False,
    reuse_server: options.ReuseServer = False,
    remote: options.Remote = None,
    insecure: options.Insecure = False,
    workers: Annotated[int | None, option("N", "Pages open at once.")] = None,
    rate: Annotated[float | None, option("N", "At most this many visits a second.")] = None,
    output: options.Output = None,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Log each step to stderr.")] = False,
) -> int:
    """Find the CSS behind a run's findings, try the smallest change, and write what works as a style sheet.

    Exit codes: 0 written, 2 bad input, 3 a route could not be measured again.
    """
    arguments = passed_on(locals(), "output", "verbose")
    from uxgrill.commands import fix
    from uxgrill_core.schema import to_json

    with progress_bar(verbose=verbose) as on_progress:
        result = fix.fix(**arguments, on_progress=on_progress)
    for missed in result.missed:
        warn(f"not proved on {missed}")
    if wants_json(output):
        print_json({"file": str(out), "removed": len(result.by_fingerprint), **to_json(result)})
    else:
        _print_text(result, out)
    return INCOMPLETE if result.missed else 0


def _print_text(result: "FixResult", out: Path) -> None:
    """Prints the fixes that were proved, the findings that were not fixed, and the totals."""
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core.triage.plain_text import counted, one_line

    terminal = Terminal()
    lines = [
        f"{len(change.removes):>5,}  {change.source or 'new rule'}  {one_line(change.selector, 60)}  "
        + " -> ".join(filter(None, (one_line(change.was, 50), change.now)))
        for change in sorted(result.mends, key=lambda change: -len(change.removes))
    ]
    terminal.listing("Proved, with the number of findings that each removes", lines, "bold")
    left = [f"{len(one.fingerprints):>5,}  {one.check_id}: {one.reason}" for one in result.unmended]
    terminal.listing("Not fixed", left, "magenta")
    if any(change.source and not change.source.line for change in result.mends):
        terminal.line("A file without a line needs a source map. In Vite, set css.devSourcemap.", "dim")
    removed, rules = len(result.by_fingerprint), counted(len(result.mends), "rule")
    visits = counted(result.proved_on, "visit")
    total = counted(removed + sum(len(one.fingerprints) for one in result.unmended), "finding")
    terminal.line(f"{out}: {rules}; {removed:,} of {total} removed and none added, on {visits}", "bold")
