"""The dossier, in Markdown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from attrs import frozen

from uxgrill.commands.review.notes_file import ReviewNotes
from uxgrill.commands.review.subjects import Subject
from uxgrill.reports import digest
from uxgrill.reports.markdown import fix_line, prose, review_lines
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding, to_json
from uxgrill_core.schema import VisitKind
from uxgrill_core.triage.grouping import group_findings
from uxgrill_core.triage.notes import CATALOGUE, CONTRADICTION, MAX_NOTE_LENGTH, WALKTHROUGH, Lens, Note
from uxgrill_core.triage.plain_text import code_span, counted

_FIXES_PER_VISIT = 5
_UNANSWERED = "_No note._"


@frozen
class Dossier:
    """`run_link` is the URL that leads from the dossier's folder to the run's."""

    data: ReportData
    subjects: Sequence[Subject]
    lenses: Sequence[Lens]
    written: ReviewNotes
    run_link: str

    def text(self) -> str:
        found: defaultdict[str, list[Finding]] = defaultdict(list)
        for finding in self.data.heeded:
            found[digest.place_of(finding)].append(finding)
        blocks = [*self._summary(), "## Contradictions between screens", *self._contradictions()]
        for kind, heading in ((VisitKind.JOURNEY, "## Journeys"), (VisitKind.ROUTE, "## Routes")):
            subjects = [subject for subject in self.subjects if subject.visit.kind is kind]
            blocks += [heading] * bool(subjects)
            for subject in subjects:
                blocks += self._subject(subject, found[digest.label_of(subject.visit)])
        for heading, entries in (
            ("Decisions", self.written.decisions),
            ("Open questions", self.written.questions),
        ):
            blocks += [f"## {heading}", _list([prose(entry) for entry in entries]) or "_None recorded._"]
        blocks += [
            "## The catalogue",
            _list([f"**{item}**: {question}" for item, question in CATALOGUE.items()]),
        ]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def _summary(self) -> Iterator[str]:
        data, record = self.data, self.data.run.record
        measured, asked = digest.visit_counts(record)
        severities = ", ".join(f"{count:,} {level}" for level, count in record.counts_by_severity.items())
        changes = data.comparison and ", ".join(
            f"{n:,} {k}" for k, n in to_json(data.comparison.counts).items()
        )
        yield f"# UX review of {prose(record.header.timestamp[:10])}"
        yield "Notes are opinions, and change no finding. A question with no note has not passed."
        yield _list(
            [
                f"Run {code_span(record.header.run_id)} of a {record.header.build} build",
                f"{measured} of {counted(asked, 'visit')} measured",
                f"{counted(len(data.run.findings), 'finding')}: {severities}",
                f"{record.provisional_count:,} provisional, {len(data.ignored.by_fingerprint):,} ignored",
                f"Since {data.earlier}: {changes}" if changes else "There was no earlier run to compare with",
                *(
                    f"Not measured: {code_span(s.what)}, {s.reason} {code_span(s.detail)}"
                    for s in record.skipped
                ),
                *(
                    f"Reservation: {code_span(c)} at {code_span(', '.join(at))}"
                    for c, at in digest.caveats(record).items()
                ),
                *(f"To review: {line}" for line in review_lines(data)),
                *map(prose, data.limits),
                *(
                    f"Persona **{prose(lens.name)}**: {prose(lens.goal) or 'no goal is given'}"
                    for lens in self.lenses
                ),
                counted(len(self.written.notes), "note"),
            ]
        )

    def _contradictions(self) -> Iterator[str]:
        notes = [note for note in self.written.notes if note.item == CONTRADICTION]
        yield "" if notes else f"{CATALOGUE[CONTRADICTION]} {_UNANSWERED}"
        for note in notes:
            yield _said(note)
            yield " ".join(self._picture(path) for path in (note.screenshot, note.other_screenshot) if path)

    def _subject(self, subject: Subject, findings: list[Finding]) -> Iterator[str]:
        is_journey = subject.visit.kind is VisitKind.JOURNEY
        yield f"### {code_span(digest.label_of(subject.visit))}"
        if is_journey:
            ending = "Reached" if subject.reached else "Did not reach"
            yield f"{ending} its success in {counted(len(subject.stills), 'step')}."
        fixes = group_findings(findings)
        rest = (
            [f"and {counted(len(fixes) - _FIXES_PER_VISIT, 'more group')}"]
            if fixes[_FIXES_PER_VISIT:]
            else []
        )
        yield f"Measured: {counted(len(findings), 'finding')}."
        yield _list([*(fix_line(fix, self.data) for fix in fixes[:_FIXES_PER_VISIT]), *rest])
        for number, still in enumerate(subject.stills, 1):
            yield f"#### Step {number}: {code_span(still.step)}" if is_journey else ""
            yield f"The step failed: {code_span(still.error)}" if still.error else ""
            yield (
                self._picture(still.screenshot)
                if still.screenshot
                else "_No screenshot, so no note can be made._"
            )
            paths = list(filter(None, (still.screenshot, subject.also)))
            yield " · ".join(f"[{code_span(path)}]({self._link(path)})" for path in paths)
            notes = [n for n in self.written.notes if n.screenshot in paths and n.item != CONTRADICTION]
            if is_journey:
                yield from self._walkthrough([note for note in notes if note.item in WALKTHROUGH])
            others = [note for note in notes if not is_journey or note.item not in WALKTHROUGH]
            yield _list([f"**{note.item}**: {_said(note)}" for note in others]) or (
                "" if is_journey else _UNANSWERED
            )

    def _walkthrough(self, notes: list[Note]) -> Iterator[str]:
        """A note that names no persona holds for each."""
        for name in [lens.name for lens in self.lenses] or [""]:
            yield f"As **{prose(name)}**:" if name else ""
            lines = []
            for item in WALKTHROUGH:
                answers = [
                    _said(note) for note in notes if note.item == item and note.persona in (name, None)
                ]
                lines.append(f"**{item}**: {CATALOGUE[item]} {' '.join(answers) or _UNANSWERED}")
            yield _list(lines)

    def _link(self, path: str) -> str:
        return f"{self.run_link}/{quote(path)}"

    def _picture(self, path: str) -> str:
        return f"![Screenshot]({self._link(path)})"


def _said(note: Note) -> str:
    """A model may repeat a page's words, so its text gets the same care."""
    sees, cost = (
        code_span(text, MAX_NOTE_LENGTH) if note.by else prose(text) for text in (note.sees, note.cost)
    )
    whose = f" for {prose(note.persona)}" if note.persona else ""
    return f"{sees} Cost{whose}: {cost}" + (
        f" (written by the model {code_span(note.by)})" if note.by else ""
    )


def _list(items: Sequence[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
