"""Reads the capture manifest: which frames each journey has, in which order, and from when."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from attrs import evolve, frozen

from uxgrill.inputs.cases import APPS, Case
from uxgrill.inputs.fields import Fields
from uxgrill.inputs.yaml_tree import Document, read_document

MAX_FRAMES = 10_000

_FAILED = ("fail", "failed", "broke", "broken", "error", "interrupted")


@frozen
class Row:
    """`path` is empty until a row that only refers to another has been resolved."""

    journey: str
    step: str
    path: str
    captured_at: float | None
    is_preview: bool
    line: int
    file_id: str | None = None
    duplicate_of: str | None = None


@frozen
class Breakage:
    """A capture that did not get to its end."""

    failed_step: str
    is_the_apps_fault: bool
    line: int


@frozen
class CaptureManifest:
    """`rows` and `breakages` are by journey id. `strangers` are journeys that no test case has."""

    rows: dict[str, list[Row]]
    build_ids: dict[str, str]
    breakages: dict[str, Breakage]
    strangers: tuple[str, ...]


def read_capture_manifest(path: Path, cases: Sequence[Case]) -> CaptureManifest:
    document = read_document(path)
    root = Fields.of(document)
    names: dict[str, list[str]] = {}
    for case in cases:
        names.setdefault(PurePosixPath(case.recipe).stem, []).append(case.spec.id)
    names |= {case.spec.id: [case.spec.id] for case in cases}

    listings = [list(_rows(entries, holder, root)) for entries, holder in _listings(root)]
    if sum(map(len, listings)) > MAX_FRAMES:
        root.defect(f"lists more than the limit of {MAX_FRAMES:,} frames")
        document.raise_defects()
    rows: dict[str, list[Row]] = {case.spec.id: [] for case in cases}
    for listing in _resolved(listings, document):
        # One frame may be listed both flat and under its journey.
        listed = {(journey, row.step, row.path) for journey, known in rows.items() for row in known}
        for row in listing:
            for journey in names.get(row.journey, ()):
                if (journey, row.step, row.path) not in listed:
                    rows[journey].append(row)

    builds = root.within("build_ids")
    manifest = CaptureManifest(
        {journey: [row for row in own if not row.is_preview] or own for journey, own in rows.items()},
        {app: build_id for app in APPS if (build_id := builds.text(app, f"{app}_app"))},
        {journey: broke for name, broke in _breakages(document, root) for journey in names.get(name, ())},
        tuple(dict.fromkeys(row.journey for rows in listings for row in rows if row.journey not in names)),
    )
    document.raise_defects()
    return manifest


def _listings(root: Fields) -> Iterator[tuple[list[Fields], Fields | None]]:
    for key in ("captures", "screenshots"):
        yield root.entries(key), None
    for journey in root.entries("journeys"):
        for key in ("screenshots", "steps"):
            # A summary beside flat rows may give only their number.
            if not journey.get(key).is_text:
                yield journey.entries(key), journey


def _rows(entries: list[Fields], holder: Fields | None, root: Fields) -> Iterator[Row]:
    outer = [fields for fields in (holder, root) if fields]
    outer_journey = holder.text("journey_id", "journey", "id") if holder else None
    outer_time = next((time for fields in outer if (time := fields.instant("captured_at")) is not None), None)
    outer_source = next((fields.text("source") for fields in outer if fields.get("source").is_text), None)
    for entry in entries:
        journey = entry.text("journey_id", "journey") or outer_journey or entry.required_text("journey_id")
        path = (entry.text("drive_path") or "").replace("\\", "/")
        step = entry.text("step", "step_name") or PurePosixPath(path).stem or entry.required_text("step")
        if (entry.text("source") or outer_source or "").lower() == "composited":
            entry.defect(f"{step} of {journey} is composited, not captured from the app; capture it again")
        own_time = entry.instant("captured_at")
        yield Row(
            journey,
            step,
            path,
            outer_time if own_time is None else own_time,
            _is_preview(path),
            entry.line,
            entry.text("file_id"),
            entry.text("duplicate_of"),
        )


def _is_preview(path: str) -> bool:
    return "previews" in path.lower().split("/")[:-1]


def _resolved(listings: list[list[Row]], document: Document) -> Iterator[list[Row]]:
    originals = [row for listing in listings for row in listing if row.path and not row.duplicate_of]
    by_file_id = {row.file_id: row.path for row in originals if row.file_id}
    # The nearest earlier frame of that step in the same journey, then any of it, then another journey's.
    anywhere = {row.step: row.path for row in reversed(originals)}
    by_step = {(row.journey, row.step): row.path for row in reversed(originals)}
    in_preview: dict[str, bool] = {}
    for listing in listings:
        resolved = []
        for row in listing:
            if row.duplicate_of:
                path = by_step.get((row.journey, row.duplicate_of)) or anywhere.get(row.duplicate_of, "")
                is_preview = row.is_preview if row.path else in_preview.get(row.journey, _is_preview(path))
                lack = f"is a duplicate_of {row.duplicate_of}, which is not a step with a frame"
            else:
                path = row.path or by_file_id.get(row.file_id or "", "")
                is_preview, lack = _is_preview(path), "has no drive_path"
            if not path:
                document.defect(row.line, f"{row.step} of {row.journey} {lack}")
            by_step[row.journey, row.step], in_preview[row.journey] = path, is_preview
            resolved.append(evolve(row, path=path, is_preview=is_preview))
        if resolved:
            yield resolved


def _breakages(document: Document, root: Fields) -> Iterator[tuple[str, Breakage]]:
    for name, value in (root.get("outcomes").pairs(str.strip) or {}).items():
        outcome = Fields(document, value)
        cause, failed_step = outcome.get("cause").choice("app", "harness"), outcome.text("failed_step")
        if cause or failed_step or (outcome.text("status") or "").lower() in _FAILED:
            yield name, Breakage(failed_step or "an unnamed step", cause == "app", outcome.line)
