"""`report.html`: one page that opens from disk, runs no script and asks the network for nothing."""

import functools
from typing import Any

import jinja2

from uxgrill.reports import digest, screens
from uxgrill_core import Comparison, Finding, Observations, Run
from uxgrill_core.schema import NativePage, Page, Walk

_ROWS_PER_GROUP = 200
_CROP_WIDTH, _CROP_HEIGHT = 260, 120
_AXE_HELP = "https://dequeuniversity.com/rules/axe/"


def render_report(run: Run, observations: Observations, comparison: Comparison | None = None) -> str:
    order = {planned.visit: index for index, planned in enumerate(observations.header.planned)}
    visits = sorted(observations.visits, key=lambda seen: order[seen.visit])
    new = {finding.fingerprint for finding in comparison.new} if comparison else set()
    own, platforms = digest.by_owner(sorted(run.findings, key=lambda finding: finding.fingerprint not in new))
    return _template().render(
        run=run,
        header=run.record.header,
        comparison=comparison,
        new=new,
        groups=digest.by_check(own),
        platform_groups=digest.by_check(platforms),
        platform_count=len(platforms),
        native_pages=[seen for seen in visits if isinstance(seen.outcome, NativePage)],
        canvases=screens.canvases(visits, run.findings),
        pages=[seen for seen in visits if isinstance(seen.outcome, Page)],
        walks=[seen for seen in visits if isinstance(seen.outcome, Walk)],
        coverage={entry.visit: entry for entry in run.record.coverage},
    )


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("uxgrill.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        digest=digest, outline_of=screens.outline_of, crop=_crop, help_url=_help_url, limit=_ROWS_PER_GROUP
    )
    return environment.get_template("report.html")


def _crop(finding: Finding) -> dict[str, Any] | None:
    """Where to put the screenshot, and the outline, so that a small window shows the element."""
    picture, box = finding.evidence.get("screenshotFull"), finding.evidence.get("box")
    if not picture or not box or not box[2] or not box[3]:
        return None
    x, y, width, height = box
    left = max(x - max((_CROP_WIDTH - width) // 2, 8), 0)
    top = max(y - max((_CROP_HEIGHT - height) // 2, 8), 0)
    return {"picture": picture, "left": left, "top": top, "outline": (x - left, y - top, width, height)}


def _help_url(finding: Finding) -> str | None:
    """Only axe's own pages become links, whatever a stored run says."""
    url = str(finding.evidence.get("helpUrl", ""))
    return url if url.startswith(_AXE_HELP) else None
