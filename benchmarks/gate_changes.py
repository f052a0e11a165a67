"""Makes seeded random changes to twelve real pages, and counts how often the gate answers rightly.

    python -m benchmarks.gate_changes [--seed N] [--count N] [--kind KIND]... [--workers N] [--keep DIR]
    python -m benchmarks.gate_changes --judge DIR [--kind KIND]...

A regression must make the gate red or incomplete, and a harmless change must leave it green. The changes are
model-labelled: `gate_changes.js` makes each one and checks its label in the page, with no help from uxgrill.
Fetching the pages needs npm and Debian's python3.11-doc.
"""

import argparse
import contextlib
import itertools
import json
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from attrs import asdict, evolve, frozen

import uxgrill
from benchmarks.changing_site import Reports, changing_site
from benchmarks.costs import meets, say
from benchmarks.real_pages import ROUTES, SITE, fetch_once
from uxgrill_core import GatePolicy, Observations, Run, evaluate, take_baseline
from uxgrill_core.compare import ExitCode
from uxgrill_core.schema import plan_visits

# Each kind of change, with the variants of a page that it may start from. `gate_changes.js` defines both.
REGRESSIONS = {
    "name-lost": ("plain",),
    "label-lost": ("plain",),
    "role-lost": ("plain", "states"),
    "contrast-worse": ("plain",),
    "size-worse": ("plain",),
    "fault-spread": ("faults",),
    "part-crashed": ("plain",),
}
HARMLESS = {
    "rows-added": ("plain", "states"),
    "rows-removed": ("plain", "states"),
    "rows-reordered": ("plain", "states"),
    "rows-restated": ("states",),
    "classes-renamed": ("plain", "states"),
    "wrappers-added": ("plain", "states"),
    "new-words": ("plain", "states"),
}
KINDS = REGRESSIONS | HARMLESS
TARGET_PERCENT = 99

# A visit to one of the manual's long pages costs several times as much as any other.
_WEIGHTS = {page: 1 if page.startswith(("python/library", "python/tutorial")) else 3 for page in ROUTES}
_VISITS_PER_AUDIT = 100
_MOST_DRAWS = 8
_CHANGES_FILE = "changes.jsonl"


@frozen
class Case:
    """One visit to a variant of a page. It makes a change of some `kind`, or else it is the baseline.

    `way`, `selector` and `description` are the page's own account of the change.
    """

    id: str
    seed: int
    page: str
    variant: str
    kind: str = ""
    way: str = ""
    selector: str = ""
    description: str = ""

    @property
    def route(self) -> str:
        """The order is in the fragment, so that every link resolves as it does in the baseline."""
        order = {"id": self.id, "variant": self.variant, "kind": self.kind, "seed": self.seed}
        return f"/{self.page}#{urlencode(order)}"

    @property
    def baseline(self) -> "Case":
        return baseline_case(self.seed, self.page, self.variant)


def baseline_case(seed: int, page: str, variant: str) -> Case:
    return Case(f"{variant}-{ROUTES.index(page)}", seed, page, variant)


@frozen
class Answer:
    """What the gate made of a change. `grounds` are its first skips and new findings."""

    case: Case
    exit_code: ExitCode
    grounds: str

    @property
    def is_right(self) -> bool:
        return (self.exit_code is ExitCode.PASSED) == (self.case.kind in HARMLESS)


class Campaign:
    """Draws changes and audits them. It leaves the runs and the list of changes in `folder`."""

    def __init__(self, folder: Path, seed: int, workers: int | None, origin: str, reports: Reports) -> None:
        self._folder, self._seed, self._workers = folder, seed, workers
        self._origin, self._reports = origin, reports
        self._run_numbers = itertools.count()
        self._baselines: dict[Case, list[str]] = {}

    def make(self, kinds: Sequence[str]) -> None:
        """Makes one change for each entry of `kinds`. One that does not take on its page is drawn again."""
        self._visit_baselines([baseline_case(self._seed, page, "plain") for page in ROUTES])
        waiting = dict(enumerate(kinds))
        for draw in range(_MOST_DRAWS):
            cases = {index: self._draw(f"{index}.{draw}", kind) for index, kind in waiting.items()}
            self._visit_baselines([case.baseline for case in cases.values()])
            for (index, case), report in zip(cases.items(), self._visit(list(cases.values())), strict=True):
                if made := report.get("made"):
                    with (self._folder / _CHANGES_FILE).open("a") as file:
                        file.write(json.dumps(asdict(evolve(case, **made))) + "\n")
                    del waiting[index]
        if waiting:
            sys.exit(f"These changes never took: {waiting}")

    def _draw(self, name: str, kind: str) -> Case:
        dice = random.Random(f"{self._seed} {name} {kind}")
        pages = [page for page in ROUTES if kind in self._baselines[baseline_case(self._seed, page, "plain")]]
        [page] = dice.choices(pages, [_WEIGHTS[page] for page in pages])
        return Case(name, self._seed, page, dice.choice(KINDS[kind]), kind)

    def _visit_baselines(self, cases: Sequence[Case]) -> None:
        """Visits those that are still missing, and notes which kinds of change each page allows."""
        missing = [case for case in dict.fromkeys(cases) if case not in self._baselines]
        for case, report in zip(missing, self._visit(missing), strict=True):
            if not report:
                sys.exit(f"The baseline {case.route} did not load.")
            self._baselines[case] = report["kinds"]

    def _visit(self, cases: Sequence[Case]) -> Iterator[dict[str, Any]]:
        """Gives each page's report, which is empty if the page never sent one."""
        for start in range(0, len(cases), _VISITS_PER_AUDIT):
            batch = cases[start : start + _VISITS_PER_AUDIT]
            sys.stderr.write(f"Auditing {start + 1} to {start + len(batch)} of {len(cases)} pages\n")
            # In a new working folder, the audit finds no earlier run to compare itself with.
            with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
                uxgrill.audit(
                    [self._origin + case.route for case in batch],
                    out=self._folder / f"run-{next(self._run_numbers):03}",
                    viewports="desktop",
                    screenshots=False,
                    workers=self._workers,
                )
            for case in batch:
                report = self._reports.get(case.id, {})
                if "error" in report:
                    sys.exit(f"gate_changes.js failed on {case.route}: {report['error']}")
                yield report


def run_of(observations: Observations, route: str, page: str) -> Run:
    """Judges the visit to `route` as a run of its own, under the name of its page."""
    [seen] = (seen for seen in observations.visits if seen.visit.name == route)
    visit = evolve(seen.visit, name=f"/{page}")
    header = evolve(observations.header, planned=plan_visits([visit]))
    return evaluate(Observations(header, (evolve(seen, visit=visit),)))


def answer_of(case: Case, policy: GatePolicy, run: Run) -> Answer:
    run, gate = policy.hold(run)
    grounds = [f"skip: {skip.detail}" for skip in run.record.skipped]
    grounds += [f"{finding.check_id} {finding.locator.split('|', 2)[2]}" for finding in gate.blockers(run)]
    more = f"; and {len(grounds) - 2} more" if len(grounds) > 2 else ""
    return Answer(case, gate.exit_code(run), "; ".join(grounds[:2]) + more)


def judge(folder: Path, kinds: Sequence[str]) -> Iterator[Answer]:
    """Holds each kept change of these kinds against its baseline. It needs no browser."""
    listed = (Case(**json.loads(line)) for line in (folder / _CHANGES_FILE).read_text().splitlines())
    changes = [case for case in listed if case.kind in kinds]
    cases = {case.route: case for change in changes for case in (change, change.baseline)}
    policies: dict[Case, GatePolicy] = {}
    # A baseline is always in an earlier run than its changes.
    for run_folder in sorted(folder.glob("run-*")):
        observations = uxgrill.load_observations(run_folder)
        for case in (cases[seen.visit.name] for seen in observations.visits if seen.visit.name in cases):
            run = run_of(observations, case.route, case.page)
            if case.kind:
                yield answer_of(case, policies[case.baseline], run)
            elif run.record.skipped:
                sys.exit(f"The baseline {case.route} was not measured whole: {run.record.skipped[0].detail}")
            else:
                policies[case] = GatePolicy(take_baseline(run).baseline)


def report(answers: Sequence[Answer]) -> bool:
    """Prints the wrong answers, the table and the totals, and says whether the targets are met."""
    colours = {ExitCode.PASSED: "green", ExitCode.FINDINGS: "red", ExitCode.INCOMPLETE: "incomplete"}
    by_kind = {kind: [answer for answer in answers if answer.case.kind == kind] for kind in KINDS}
    for answer in itertools.chain(*by_kind.values()):
        if not answer.is_right:
            case = answer.case
            say(
                f"WRONG {case.kind}/{case.way} {case.seed}/{case.id} {case.page} ({case.variant})"
                f" | {case.description} | {case.selector} | {colours[answer.exit_code]} {answer.grounds}"
            )
    say(f"\n{'kind':18}{'count':>6}{'right':>6}{'share':>8}{'green':>7}{'red':>5}{'incomplete':>12}")
    for kind, given in by_kind.items():
        if given:
            right = sum(answer.is_right for answer in given)
            codes = Counter(answer.exit_code for answer in given)
            green, red, incomplete = (codes[code] for code in colours)
            say(f"{kind:18}{len(given):6}{right:6}{right / len(given):8.1%}{green:7}{red:5}{incomplete:12}")
    say("")
    results = []
    for what, kinds in (("regressions stopped", REGRESSIONS), ("harmless changes passed", HARMLESS)):
        if marks := [answer.is_right for answer in answers if answer.case.kind in kinds]:
            title = f"{sum(marks)} of {len(marks)} {what}, in percent"
            results.append(meets(title, 100 * sum(marks) / len(marks), at_least=TARGET_PERCENT))
    return all(results)


def dealt(kinds: Sequence[str], count: int) -> list[str]:
    """`count` regressions and `count` harmless changes, each shared evenly among those of `kinds`."""
    sides = ([kind for kind in side if kind in kinds] for side in (REGRESSIONS, HARMLESS))
    return [kind for side in sides for kind in itertools.islice(itertools.cycle(side), count)]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=400, help="regressions, and as many harmless changes")
    parser.add_argument("--kind", action="append", choices=KINDS, metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("--workers", type=int, help="visits at a time")
    folders = parser.add_mutually_exclusive_group()
    folders.add_argument("--keep", type=Path, metavar="DIR", help="a new folder for the runs and the changes")
    folders.add_argument("--judge", type=Path, metavar="DIR", help="judge a kept folder again")
    options = parser.parse_args(arguments)
    if options.count < 1:
        parser.error("--count must be at least 1")
    if options.keep and any(options.keep.glob("*")):
        parser.error(f"{options.keep} is not empty")
    if options.judge and not (options.judge / _CHANGES_FILE).is_file():
        parser.error(f"{options.judge} has no {_CHANGES_FILE}")
    kinds = options.kind or list(KINDS)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.judge or options.keep or Path(scratch)).resolve()
        if not options.judge:
            fetch_once()
            with changing_site(SITE) as (origin, reports):
                campaign = Campaign(folder, options.seed, options.workers, origin, reports)
                campaign.make(dealt(kinds, options.count))
        return int(not report(list(judge(folder, kinds))))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
