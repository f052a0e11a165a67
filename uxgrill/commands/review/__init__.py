"""The `review` command: writes a run's dossier, to which a person or a model adds notes on screenshots."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from attrs import evolve, frozen

from uxgrill.commands.report import report_data_of
from uxgrill.commands.review.dossier import Dossier
from uxgrill.commands.review.model_notes import ask_for_notes
from uxgrill.commands.review.notes_file import ReviewNotes, blank_notes, notes_yaml, read_notes, with_run_id
from uxgrill.commands.review.subjects import choose_personas, visits_to_review
from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath, as_list
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.model import Judge
from uxgrill.store.ledger import named_or_latest_run
from uxgrill.store.run_reader import load_observations
from uxgrill.support.files import write_atomically
from uxgrill.support.text import read_text
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.triage.notes import Note

_FOOTER = "\n<!-- Written by uxgrill review, which keeps notes in the YAML file beside this one. {} -->\n"
_MAX_DOSSIER_BYTES = 256 * 2**20


@frozen
class ReviewResult:
    """What `review` wrote. `refusals` are the model's invalid notes, and `failures` its failed requests."""

    dossier: Path
    notes_file: Path
    notes: tuple[Note, ...]
    refusals: tuple[str, ...]
    failures: tuple[str, ...]


def review(
    run: StrPath | None = None,
    *,
    out: StrPath | None = None,
    notes: StrPath | None = None,
    manifest: StrPath | None = None,
    personas: str | Sequence[str] = (),
    judge: Judge | None = None,
) -> ReviewResult:
    """Write a run's review dossier and notes file, as `uxgrill review` does. The run is not changed."""
    if judge and not judge.share_screens:
        raise InputError("a model can review only what it sees; allow that with --judge-share-screens")
    folder = named_or_latest_run(run)
    data, visits = report_data_of(folder), visits_to_review(load_observations(folder), folder)
    header = data.run.record.header
    run_id, day = header.run_id, re.sub(r"[^\d-]", "", header.timestamp[:10])
    if not (screenshots := [path for visit in visits for path in visit.screenshots]):
        raise InputError(
            f"{folder}: has no screenshots, and every note needs one; audit without --no-screenshots"
        )
    goals = choose_personas(Path(manifest) if manifest else find_manifest(), as_list(personas), visits)
    path = Path(out or f"docs/audits/{day}-ux-grill.md")
    _check_unedited(path)
    own_file = Path(notes or path.with_suffix(".notes.yaml"))
    model_file = path.with_suffix(".model-notes.yaml")

    def read(file: Path) -> ReviewNotes:
        return read_notes(file, run_id, set(screenshots), goals)

    written = read(own_file) if notes or own_file.exists() else ReviewNotes()
    by_model = list(read(model_file).notes) if model_file.exists() else []
    refusals: list[str] = []
    failures: list[str] = []
    if judge:
        answered = {note.screenshot for note in by_model}
        unasked = [visit for visit in visits if answered.isdisjoint(visit.screenshots)]
        new_notes, refusals, failures = ask_for_notes(judge, unasked, goals, folder)
        by_model += new_notes
        write_atomically(model_file, notes_yaml(run_id, by_model).encode())
    if not own_file.exists():
        write_atomically(own_file, blank_notes(run_id, screenshots[0]).encode())
    elif not written.notes:  # future notes will be about this run's screenshots
        write_atomically(own_file, with_run_id(read_text(own_file), run_id).encode())
    written = evolve(written, notes=(*written.notes, *by_model))
    run_link = _link(folder.resolve(), path.resolve().parent)
    text = Dossier(data, visits, goals, written, run_link).text()
    write_atomically(path, (text + _FOOTER.format(sha256(text)[:16])).encode())
    return ReviewResult(path, own_file, written.notes, tuple(refusals), tuple(failures))


def _check_unedited(path: Path) -> None:
    """Raise `InputError` if the dossier was edited by hand, going by the hash in its footer."""
    if not path.exists():
        return
    whole = read_text(path, _MAX_DOSSIER_BYTES)
    text = whole.rpartition(_FOOTER.partition("{")[0])[0]
    if whole != text + _FOOTER.format(sha256(text)[:16]):
        raise InputError(
            f"{path}: has been edited, and would be written over; move the edits into the notes and "
            "delete it, or give another --out"
        )


def _link(folder: Path, start: Path) -> str:
    """The URL of `folder` relative to `start`, or its absolute URL if it is on another drive."""
    try:
        return quote(Path(os.path.relpath(folder, start)).as_posix())
    except ValueError:
        return folder.as_uri()
