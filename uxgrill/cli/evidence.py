"""The commands for evidence bundles: `evidence`, `score` and `schema`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from uxgrill.cli import INCOMPLETE, options
from uxgrill.cli.options import Strings, argument, chosen_driver, flag, option, repeatable
from uxgrill.cli.output import print_json, progress_bar, warn


def evidence(
    context: typer.Context,
    out: Annotated[
        Path, option("PATH", "The bundle's file; without a URL, a folder with a file for each route.")
    ],
    url: Annotated[str | None, argument("[URL]", "Default: the manifest's routes.")] = None,
    deep: Annotated[bool, flag("--deep", "Look at more, for longer.")] = False,
    root: Annotated[Path | None, option("DIR", "Search this source folder for patterns.")] = None,
    manifest: Annotated[Path | None, option("FILE", "For logins, masks and routes.")] = None,
    routes: Annotated[Strings, repeatable("--route", "NAME", "Only this route.")] = None,
    persona: Annotated[str | None, option("NAME", "Sign in as this persona.")] = None,
    base_url: options.BaseUrl = None,
    driver: options.Driver = None,
    browser: options.Browser = "chromium",
    remote: options.Remote = None,
    insecure: options.Insecure = False,
    reuse_server: options.ReuseServer = False,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Write the evidence bundle of a page, with its screenshots beside it.

    Exit codes: 0 done, 2 bad input, 3 a page did not load or some evidence is missing.
    """
    arguments = options.call_arguments(locals(), "context", "output")
    from uxgrill.commands.evidence import collect_evidence
    from uxgrill.reports import score_text

    arguments["driver"] = chosen_driver(context, driver)
    with progress_bar() as on_progress:
        bundles = collect_evidence(**arguments, on_progress=on_progress, on_warning=warn)
    gaps = [f"{path}: {gap}" for path, bundle in bundles.items() for gap in score_text.bundle_gaps(bundle)]
    if output is options.Format.JSON:
        print_json({"bundles": [score_text.bundle_summary(path, bundle) for path, bundle in bundles.items()]})
    else:
        score_text.print_bundles(bundles)
    warn(*gaps)
    return INCOMPLETE if gaps else 0


def score(
    bundle: Annotated[Path, argument("BUNDLE", "A file that `uxgrill evidence` wrote.")],
    baseline: Annotated[Path | None, option("BUNDLE", "Compare with this earlier bundle.")] = None,
    html: Annotated[Path | None, option("FILE", "Also write a page with the screenshots.")] = None,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Score a bundle: five pillars, visual patterns and personas. Needs no browser.

    Exit codes: 0 scored, 2 bad input, 3 a pillar could not be measured, so there is no total.
    """
    from uxgrill.store.bundles import load_bundle
    from uxgrill_core import scoring, to_json

    loaded = load_bundle(bundle)
    card = scoring.score(loaded)
    comparison = scoring.compare_scores(scoring.score(load_bundle(baseline)), card) if baseline else None
    if html:
        from uxgrill.reports.score_page import write_score_page

        write_score_page(html, bundle, loaded, card, comparison, keep=baseline)
    if output is options.Format.JSON:
        print_json(to_json(card) | ({"comparison": comparison} if comparison else {}))
    else:
        from uxgrill.reports.score_text import print_scorecard

        print_scorecard(card, comparison)
    warn(*card.warnings)
    return INCOMPLETE if card.total is None else 0


def schema(name: Annotated[str, argument("NAME", "bundle, finding, run or verdict.")]) -> int:
    """Print the JSON Schema of a file that uxgrill writes."""
    from uxgrill.schemas import schema_text

    sys.stdout.write(schema_text(name))
    return 0
