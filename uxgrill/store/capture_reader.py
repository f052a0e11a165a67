"""Reads the capture manifest: which frames each journey has, in which order, and from when."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from attrs import evolve, frozen

from uxgrill.inputs.cases import APPS, JourneyCase
from uxgrill.inputs.lenient_yaml import LenientMapping
from uxgrill.inputs.yaml_tree import YamlDocument, read_document
from uxgrill_core.schema.captures import Instant
from uxgrill_core.sequences import group_pairs

MAX_FRAMES = 10_000

_FAILED = ("fail", "failed", "broke", "broken", "error", "interrupted")
_PASSED = re.compile(r"(pass(ed)?|ok|success|completed?)(\s*\(.*)?", re.IGNORECASE)
_JOURNEY_KEYS = ("journey_id", "journey", "id", "recipe_base")
_TIME_KEYS = ("taken_at", "captured_at", "generated_at")


@frozen
class FrameRow:
    """One frame as the capture manifest lists it. `path` is empty in a duplicate until it is resolved.

    `identical_paths` are the paths that have the same pixels. `is_listed_apart` is true for a row under
    `duplicates`, which is out of order and may not say which frame it repeats.
    """

    journey: str
    step: str
    path: str
    captured_at: Instant | None
    is_preview: bool
    line: int
    file_id: str | None = None
    duplicate_of: str | None = None
    is_listed_apart: bool = False
    identical_paths: tuple[str, ...] = ()


@frozen
class CaptureFailure:
    """The step at which a journey's capture broke off, and whether the app was the cause."""

    failed_step: str
    is_app_fault: bool
    line: int


@frozen
class CaptureManifest:
    """What a capture manifest lists: build ids by app, and frames and failures by journey id.

    `unknown_journeys` are journeys that no test case has. `failures` has the line and the status of each
    journey that the capturing pipeline does not call a pass.
    """

    rows: dict[str, list[FrameRow]]
    build_ids: dict[str, str]
    broken_off: dict[str, CaptureFailure]
    unknown_journeys: tuple[str, ...]
    failures: dict[str, tuple[int, str]]


def read_capture_manifest(path: Path, cases: Sequence[JourneyCase]) -> CaptureManifest:
    """Reads a capture manifest in any of its layouts, and assigns its frames to the test cases' journeys.

    A journey may go by its id or its recipe's name. Its preview frames count only if it has no others.
    """
    document = read_document(path)
    root = LenientMapping(document.root)
    names = group_pairs((PurePosixPath(case.recipe).stem, case.spec.id) for case in cases)
    names |= {case.spec.id: [case.spec.id] for case in cases}

    failures: dict[str, tuple[int, str]] = {}
    for entry in root.entries("journeys"):
        aliases = [name for key in _JOURNEY_KEYS if (name := entry.text(key))]
        journeys = next((names[name] for name in aliases if name in names), [])
        names = dict.fromkeys(aliases if journeys else (), journeys) | names
        if (status := entry.text("status")) and not _PASSED.fullmatch(status):
            failures |= dict.fromkeys(journeys, (entry.line, status))

    listings = list(_frame_lists(root))
    if sum(map(len, listings)) > MAX_FRAMES:
        root.defect(f"lists more than the limit of {MAX_FRAMES:,} frames")
        document.raise_defects()
    rows: dict[str, list[FrameRow]] = {case.spec.id: [] for case in cases}
    for listing in _resolve_duplicates(listings, document):
        # One frame may be listed both at the top level and under its journey.
        listed = {(journey, row.step, row.path) for journey, known in rows.items() for row in known}
        steps = {place[:2] for place in listed}
        for row in listing:
            for journey in names.get(row.journey, ()):
                is_known_step = row.is_listed_apart and (journey, row.step) in steps
                if not is_known_step and (journey, row.step, row.path) not in listed:
                    rows[journey].append(row)

    builds = root.within("build_ids")
    manifest = CaptureManifest(
        {journey: [row for row in own if not row.is_preview] or own for journey, own in rows.items()},
        {app: build_id for app in APPS if (build_id := builds.text(app, f"{app}_app"))},
        {journey: failure for name, failure in _read_failures(root) for journey in names.get(name, ())},
        tuple(dict.fromkeys(row.journey for rows in listings for row in rows if row.journey not in names)),
        failures,
    )
    document.raise_defects()
    return manifest


def _frame_lists(root: LenientMapping) -> Iterator[list[FrameRow]]:
    """Yields each list of frames: those at the top level, and then those under each journey."""
    for key in ("captures", "screenshots"):
        yield list(_read_rows(root, None, key))
    for journey in root.entries("journeys"):
        for key in ("screenshots", "steps", "duplicates"):
            # Where the frames are listed at the top level, a journey may give only their count.
            if not journey.get(key).is_text:
                yield list(_read_rows(root, journey, key))


def _read_rows(root: LenientMapping, parent: LenientMapping | None, key: str) -> Iterator[FrameRow]:
    """Reads the frames under `key` of `parent` or `root`, which supply a missing journey, time or source."""
    outer = [fields for fields in (parent, root) if fields]
    outer_journey = parent.text(*_JOURNEY_KEYS) if parent else None
    outer_time = _capture_time(*outer)
    outer_source = next((fields.text("source") for fields in outer if fields.get("source").is_text), None)
    for entry in (parent or root).entries(key):
        journey = entry.text("journey_id", "journey") or outer_journey or entry.required_text("journey_id")
        path = (entry.text("drive_path") or "").replace("\\", "/")
        step = entry.text("step", "step_name") or PurePosixPath(path).stem or entry.required_text("step")
        if (entry.text("source") or outer_source or "").lower() == "composited":
            entry.defect(f"{step} of {journey} is composited, not captured from the app; capture it again")
        yield FrameRow(
            journey,
            step,
            path,
            _capture_time(entry) or outer_time,
            _is_preview(path),
            entry.line,
            entry.text("file_id"),
            entry.text("duplicate_of"),
            is_listed_apart=key == "duplicates",
        )


def _capture_time(*sources: LenientMapping) -> Instant | None:
    return next(filter(None, (fields.instant(key) for fields in sources for key in _TIME_KEYS)), None)


def _is_preview(path: str) -> bool:
    return "previews" in path.lower().split("/")[:-1]


def _resolve_duplicates(listings: list[list[FrameRow]], document: YamlDocument) -> Iterator[list[FrameRow]]:
    """Gives each row that refers to another frame that frame's path, and the paths of all its copies."""
    originals = [row for listing in listings for row in listing if row.path and not row.duplicate_of]
    by_file_id = {row.file_id: row.path for row in originals if row.file_id}
    # The nearest earlier frame of that step in the same journey, then any of it, then another journey's.
    anywhere = {row.step: row.path for row in reversed(originals)}
    by_step = {(row.journey, row.step): row.path for row in reversed(originals)}
    in_preview: dict[str, bool] = {}
    copies: dict[str, list[str]] = {}
    resolved: list[list[tuple[FrameRow, str]]] = [[] for _ in listings]
    for listing, done in zip(listings, resolved, strict=True):
        for row in listing:
            if row.duplicate_of:
                path = by_step.get((row.journey, row.duplicate_of)) or anywhere.get(row.duplicate_of, "")
                problem = f"is a duplicate_of {row.duplicate_of}, which is not a step with a frame"
            else:
                path, problem = row.path or by_file_id.get(row.file_id or "", ""), "has no drive_path"
            if not path and not row.is_listed_apart:
                document.defect(row.line, f"{row.step} of {row.journey} {problem}")
            is_preview = _is_preview(row.path or path)
            if (row.duplicate_of or row.is_listed_apart) and not row.path:
                is_preview = in_preview.get(row.journey, is_preview)
            by_step[row.journey, row.step], in_preview[row.journey] = path, is_preview
            if path and row.path not in ("", path):
                copies.setdefault(path, [path]).append(row.path)
            done.append((evolve(row, path=row.path or path, is_preview=is_preview), path))
    shared = {path: tuple(paths) for path, paths in copies.items()}
    for done in filter(None, resolved):
        yield [evolve(row, identical_paths=shared.get(original, ())) for row, original in done]


def _read_failures(root: LenientMapping) -> Iterator[tuple[str, CaptureFailure]]:
    for name, value in root.get("outcomes").pairs(str.strip).items():
        outcome = LenientMapping(value)
        cause, failed_step = outcome.get("cause").choice("app", "harness"), outcome.text("failed_step")
        if cause or failed_step or (outcome.text("status") or "").lower() in _FAILED:
            yield name, CaptureFailure(failed_step or "an unnamed step", cause == "app", outcome.line)
