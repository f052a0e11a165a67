"""`uxgrill merge`."""

from pathlib import Path
from typing import Annotated

import typer

from uxgrill.cli.audit import show_result
from uxgrill.cli.options import BaselineOption, FormatOption, IncludePlatformOption, Threshold


def merge(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="The folders of the shards.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    baseline: BaselineOption = None,
    fail_on: Annotated[
        Threshold | None,
        typer.Option(
            case_sensitive=False,
            help="The lowest severity that gives exit code 1. Default: high with --baseline, else never.",
        ),
    ] = None,
    include_platform: IncludePlatformOption = False,
    output: FormatOption = None,
) -> int:
    """Join the shards of an audit into one run.

    Exit codes: 0 done, 1 findings reach --fail-on, 2 bad input, 3 a shard is missing or has skips.
    """
    from uxgrill.commands import merge

    fail_on = fail_on or Threshold(merge.default_fail_on(baseline))
    result = merge.merge(runs, out=out, baseline=baseline, fail_on=fail_on, include_platform=include_platform)
    return show_result(result, output, fail_on, baseline, include_platform=include_platform)
