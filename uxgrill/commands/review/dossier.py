"""Renders the dossier: a Markdown document with a run's screenshots, findings and review notes."""

from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import quote

from attrs import frozen

from uxgrill.commands.review.notes_file import ReviewNotes
from uxgrill.commands.review.subjects import ReviewedVisit
from uxgrill.reports import digest
from uxgrill.reports.criteria import CriteriaView
from uxgrill.reports.markdown import group_line, prose, run_facts
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding, to_json
from uxgrill_core.schema import VisitKind
from uxgrill_core.sequences import group_by
from uxgrill_core.triage.grouping import group_findings
from uxgrill_core.triage.notes import CATALOGUE, CONTRADICTION, MAX_NOTE_LENGTH, WALKTHROUGH, Note
from uxgrill_core.triage.plain_text import code_span, counted

_MAX_GROUPS_PER_VISIT = 5
_UNANSWERED = "_No note._"
_NO_SCREENSHOT = "_No screenshot, so no note can be made._"


@frozen
class Dossier:
    """Renders a run's review as Markdown. `run_link` leads from the dossier's folder to the run's."""

    data: ReportData
    visits: Sequence[ReviewedVisit]
    goals: Mapping[str, str]  # of the personas, by name
    written: ReviewNotes
    run_link: str

    def text(self) -> str:
        found = group_by(self.data.not_ignored, digest.place_of)
        blocks = [*self._summary(), "## By success criterion", *self._criteria()]
        blocks += ["## Contradictions between screens", *self._contradictions()]
        for kind, heading in ((VisitKind.JOURNEY, "## Journeys"), (VisitKind.ROUTE, "## Routes")):
            visits = [one for one in self.visits if one.visit.kind is kind]
            blocks += [heading] * bool(visits)
            for reviewed in visits:
                blocks += self._visit_section(reviewed, found.get(digest.label_of(reviewed.visit), []))
        written = self.written
        for heading, entries in (("Decisions", written.decisions), ("Open questions", written.questions)):
            blocks += [f"## {heading}", _bullets([prose(entry) for entry in entries]) or "_None recorded._"]
        blocks += ["## The catalogue", _bullets([f"**{item}**: {text}" for item, text in CATALOGUE.items()])]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def _summary(self) -> Iterator[str]:
        data, record = self.data, self.data.run.record
        counts = to_json(digest.counts_without_ignored(data.comparison, data.run)) if data.comparison else {}
        changes = ", ".join(f"{count:,} {kind}" for kind, count in counts.items())
        since = f"Since {data.earlier}: {changes}" if changes else "There was no earlier run to compare with"
        facts = [*run_facts(data), since]
        for name, goal in self.goals.items():
            facts.append(f"Persona **{prose(name)}**: {prose(goal) or 'no goal is given'}")
        yield f"# UX review of {prose(record.header.timestamp[:10])}"
        yield "Notes are opinions, and change no finding. A question with no note has not passed."
        yield _bullets([*facts, counted(len(self.written.notes), "note")])

    def _criteria(self) -> Iterator[str]:
        view = CriteriaView(self.data.run)
        yield view.summary
        yield _bullets([f"**{one.number} {one.name}**: {one.counts}" for one in view.criteria if one.counts])

    def _contradictions(self) -> Iterator[str]:
        notes = [note for note in self.written.notes if note.item == CONTRADICTION]
        yield "" if notes else f"{CATALOGUE[CONTRADICTION]} {_UNANSWERED}"
        for note in notes:
            yield _note_text(note)
            yield " ".join(self._picture(path) for path in (note.screenshot, note.other_screenshot) if path)

    def _visit_section(self, reviewed: ReviewedVisit, findings: list[Finding]) -> Iterator[str]:
        """The section on one route or journey: its findings, then each screen with its notes."""
        is_journey = reviewed.visit.kind is VisitKind.JOURNEY
        yield f"### {code_span(digest.label_of(reviewed.visit))}"
        if is_journey:
            ending = "Reached" if reviewed.reached else "Did not reach"
            yield f"{ending} its success in {counted(len(reviewed.screens), 'step')}."
        groups = group_findings(findings)
        new = [group for group in groups if self.data.new_among(group.findings)]
        old = [group for group in groups if not self.data.new_among(group.findings)]
        lines = [group_line(group, self.data) for group in (*new, *old[:_MAX_GROUPS_PER_VISIT])]
        if rest := len(groups) - len(lines):
            lines.append(f"and {counted(rest, 'more group')}")
        levels = ", ".join(f"{count:,} {level}" for level, count in digest.severities(findings).items())
        yield f"Measured: {counted(len(findings), 'finding')} ({levels})."
        yield _bullets(lines)
        for number, screen in enumerate(reviewed.screens, 1):
            yield f"#### Step {number}: {code_span(screen.step)}" if is_journey else ""
            yield f"The step failed: {code_span(screen.error)}" if screen.error else ""
            yield self._picture(screen.screenshot) if screen.screenshot else _NO_SCREENSHOT
            paths = list(filter(None, (screen.screenshot, reviewed.full_page)))
            yield " · ".join(f"[{code_span(path)}]({self._link(path)})" for path in paths)
            notes = [n for n in self.written.notes if n.screenshot in paths and n.item != CONTRADICTION]
            if is_journey:
                yield from self._walkthrough([note for note in notes if note.item in WALKTHROUGH])
            others = [note for note in notes if not is_journey or note.item not in WALKTHROUGH]
            lines = [f"**{note.item}**: {_note_text(note)}" for note in others]
            yield _bullets(lines) if lines or is_journey else _UNANSWERED

    def _walkthrough(self, notes: list[Note]) -> Iterator[str]:
        """The walkthrough questions on a step, answered for each persona. A note with none holds for all."""
        for name in self.goals or [""]:
            yield f"As **{prose(name)}**:" if name else ""
            lines, own = [], [note for note in notes if note.persona in (name, None)]
            for item in WALKTHROUGH:
                answers = " ".join(_note_text(note) for note in own if note.item == item)
                lines.append(f"**{item}**: {CATALOGUE[item]} {answers or _UNANSWERED}")
            yield _bullets(lines)

    def _link(self, path: str) -> str:
        return f"{self.run_link}/{quote(path)}"

    def _picture(self, path: str) -> str:
        return f"![Screenshot]({self._link(path)})"


def _note_text(note: Note) -> str:
    """A note as Markdown. A model's text goes in a code span, since it may repeat a page's words."""
    sees, cost = (code_span(t, MAX_NOTE_LENGTH) if note.by else prose(t) for t in (note.sees, note.cost))
    persona = f" for {prose(note.persona)}" if note.persona else ""
    author = f" (written by the model {code_span(note.by)})" if note.by else ""
    return f"{sees} Cost{persona}: {cost}{author}"


def _bullets(items: Sequence[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
