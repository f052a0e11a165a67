"""Run folders made with no browser, and the commands run in this process."""

import io
import itertools
from pathlib import Path

from attrs import evolve
from PIL import Image
from typer.testing import CliRunner

from tests.support.records import observations, page, rule, targets
from uxgrill.cli.app import app
from uxgrill.runs.finish import finish_run
from uxgrill.runs.start import read_policy
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_writer import RunWriter
from uxgrill_core.schema import AxeNode, Box, Element, Missed, SkipReason, Target, Visit, VisitKind

DOWN = Missed(SkipReason.ROUTE_UNREACHABLE, "HTTP 503")

_numbers = itertools.count(1)


def route(name, viewport="desktop"):
    return Visit(VisitKind.ROUTE, name, viewport)


def control(name, snippet="<button>", selector=None, size=18):
    box = Box(40, 40, size, size)
    return Target(Element(name, selector or name, snippet, box), box)


def on_texts(rule_id, count):
    """One of axe's rules, on this many texts of one component."""
    nodes = (AxeNode(control(f"p:nth({number})", '<p class="note">Note').element) for number in range(count))
    return evolve(rule(rule_id), nodes=tuple(nodes))


def with_controls(*names, **readings):
    """A page with a high finding for each name."""
    return page(
        targets=targets(*(control(name) if isinstance(name, str) else name for name in names)), **readings
    )


def observed(outcomes, ignores=(), **header):
    seen = observations(outcomes, **{"run_id": f"{next(_numbers)}-abcdef"} | header)
    settings = evolve(seen.header.settings, ignores=tuple(ignores))
    return evolve(seen, header=evolve(seen.header, settings=settings))


def audited(folder, outcomes, *, baseline=None, pictures=(), fail_on="high", **options):
    """As an audit would end, had it seen this. `pictures` are the paths of screenshots to store."""
    seen = observed(outcomes, **options)
    writer = RunWriter(Path(folder), seen.header)
    for visit in seen.visits:
        writer.write_observation(visit)
    for path in pictures:
        Image.new("RGB", (400, 300), "#c8f0c8").save(data := io.BytesIO(), "PNG")
        writer.write(path, data.getvalue())
    return finish_run(writer, seen, read_policy(baseline, fail_on, False), Ledger(Path.cwd()))


def command(*arguments):
    """With `exit_code`, `stdout` and `stderr`."""
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False, env={"COLUMNS": "400"})
