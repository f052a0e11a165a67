"""Reads and writes the YAML file that holds a review's notes."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.inputs.yaml_tree import normal_key, read_document
from uxgrill.support.files import json_text
from uxgrill.support.json_reader import check_version
from uxgrill_core import to_json
from uxgrill_core.triage.notes import CATALOGUE, Note, validate_note

VERSION = 1


@frozen
class ReviewNotes:
    """The contents of a notes file: notes on screenshots, the team's decisions, and open questions."""

    notes: tuple[Note, ...] = ()
    decisions: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


def read_notes(
    path: Path, run_id: str, screenshots: Collection[str], personas: Collection[str]
) -> ReviewNotes:
    """Read a notes file. Raises `InputError` if any note is invalid, or they are about another run."""
    document = read_document(path)
    keys = document.root.fields("schema-version", "run", "notes", "decisions", "questions")
    if keys is None:
        raise InputError(f"{path}:1: a file of notes is a mapping with run and notes")
    check_version({"schema_version": keys["schema-version"].integer(1, 10**6)}, VERSION, path)
    notes = []
    for entry in keys["notes"].items("a note"):
        with entry.errors_as_defects("the note is refused:"):
            given = {key: value.plain() for key, value in entry.pairs(normal_key).items()}
            notes.append(validate_note(given, screenshots, personas))
    decisions, questions = keys["decisions"].texts("an entry"), keys["questions"].texts("an entry")
    # Every run has screenshots of the same names, so only this tells which ones a note is about.
    if notes and (written_for := keys["run"].required().text()) not in (run_id, None):
        message = f"these notes are on run {written_for}, not {run_id}; name that run, or another --out"
        keys["run"].defect(message)
    if document.warnings:
        raise InputError("\n".join(one.replace("is ignored", "is not allowed") for one in document.warnings))
    document.raise_defects()
    return ReviewNotes(tuple(notes), decisions, questions)


def blank_notes(run_id: str, example_screenshot: str) -> str:
    """The text of a new notes file, with a commented example and the catalogue of questions."""
    return f"""\
# Write notes here, and run `uxgrill review` again to put them into the dossier.
schema_version: {VERSION}
run: {json_text(run_id)}
notes:
#  - item: decide
#    screenshot: {example_screenshot}
#    sees: What is on the screen.
#    cost: What that costs the user.
#    persona: optional, one of the review's
#    other-screenshot: the second screen, for a contradiction
decisions:
#  - What the team has settled.
questions:
#  - What is still open.

# The catalogue's items:
""" + "".join(f"#   {item}: {question}\n" for item, question in CATALOGUE.items())


def with_run_id(text: str, run_id: str) -> str:
    """The text of a notes file, with its `run:` line set to this run."""
    return re.sub(r'(?m)^run: "[^"\n]*"$', lambda _: f"run: {json_text(run_id)}", text)


def notes_yaml(run_id: str, notes: Sequence[Note]) -> str:
    lines = [f"schema_version: {VERSION}", f"run: {json_text(run_id)}", "notes:"]
    for note in notes:
        entry = {key.replace("_", "-"): value for key, value in to_json(note).items() if value}
        lines.append(f"  - {json_text(entry)}")
    return "\n".join([*lines, ""])
