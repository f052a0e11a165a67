"""The capture manifest. It is written after every change, so that it is true whenever the capture stops."""

import io
from collections.abc import Callable, Mapping
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from attrs import asdict, frozen
from ruamel.yaml import YAML

from uxgrill.errors import InputError
from uxgrill.inputs.yaml_tree import read_document
from uxgrill.store.captures import CAPTURE_MANIFEST
from uxgrill.support.clock import timestamp
from uxgrill.support.files import write_atomically
from uxgrill.support.gitignore import make_ignored_folder
from uxgrill.support.paths import path_within
from uxgrill_core.schema.fingerprint import sha256


class Cause(StrEnum):
    APP = "app"
    HARNESS = "harness"


@frozen
class CaptureOutcome:
    """How one journey ended. `status` is `completed`, `failed` or `interrupted`."""

    status: str
    failed_step: str | None = None
    cause: Cause | None = None
    detail: str | None = None


@frozen
class FrameFiles:
    """A frame's name, the `path` of its PNG within the run, and the contents of its two files."""

    step: str
    path: str
    png: bytes | None
    xml: bytes | None


class CaptureManifestWriter:
    """Writes frames and lists them. Journeys that are not captured this time keep their rows and times.

    A journey that was captured to its end before is replaced only once its new walk has ended, and not if
    the harness broke that off; it is then listed in `kept`. `apps` names the app of each journey.
    """

    def __init__(
        self,
        run: Path,
        apps: Mapping[str, str],
        installed_build: Callable[[str], str | None],
        *,
        is_partial: bool,
    ) -> None:
        self.path = path_within(run, CAPTURE_MANIFEST)
        self.kept: list[str] = []
        self._run = run
        self._waiting: dict[str, list[tuple[FrameFiles, str]]] = {}
        self._apps = apps
        self._installed_build = installed_build
        self._begun: set[str] = set()
        earlier = self._earlier(is_partial=is_partial)
        self._rows = [
            {"captured_at": earlier.get("captured_at")} | row
            for row in earlier.get("captures", ())
            if row["journey_id"] in self._apps
        ]
        self._earlier_builds: dict[str, str] = earlier.get("build_ids") or {}
        outcomes = earlier.get("outcomes") or {}
        self._outcomes = {name: outcome for name, outcome in outcomes.items() if name in self._apps}

    def begin(self, journey: str) -> None:
        if self._was_completed(journey):
            self._waiting[journey] = []
        else:
            self._start_over(journey)

    def add_frame(self, journey: str, frame: FrameFiles, taken: datetime | None = None) -> None:
        if journey in self._waiting:
            self._waiting[journey].append((frame, timestamp(taken)))
        else:
            self._store(journey, frame, timestamp(taken))
            self._write()

    def end(self, journey: str, outcome: CaptureOutcome) -> None:
        if outcome.cause is Cause.HARNESS and self._was_completed(journey):
            self._waiting.pop(journey, None)
            self.kept.append(journey)
            return
        if journey in self._waiting:
            self._start_over(journey)
            for frame, taken in self._waiting.pop(journey):
                self._store(journey, frame, taken)
        self._set_outcome(journey, outcome)

    def _was_completed(self, journey: str) -> bool:
        outcome = self._outcomes.get(journey)
        return isinstance(outcome, dict) and outcome.get("status") == "completed"

    def _start_over(self, journey: str) -> None:
        """Until `end`, the journey reads as broken off, which is what it is if the process dies."""
        self._begun.add(journey)
        self._rows = [row for row in self._rows if row["journey_id"] != journey]
        self._set_outcome(journey, CaptureOutcome("interrupted", "before its end", Cause.HARNESS))

    def _store(self, journey: str, frame: FrameFiles, taken: str) -> None:
        picture = self._run / frame.path
        make_ignored_folder(picture.parent)
        for path, data in ((picture.with_suffix(".xml"), frame.xml), (picture, frame.png)):
            if data:
                write_atomically(path, data)
            elif path.is_file():
                path.unlink()  # an earlier capture's, which would pass for this one's
        row = {"journey_id": journey, "step": frame.step, "file_id": sha256(frame.path)[:16]}
        self._rows.append(row | {"drive_path": frame.path, "captured_at": taken})

    def _set_outcome(self, journey: str, outcome: CaptureOutcome) -> None:
        self._outcomes[journey] = {key: str(value) for key, value in asdict(outcome).items() if value}
        self._write()

    @property
    def outdated(self) -> dict[str, str]:
        """Earlier journeys that are known to be of another build, with that build. They are left out."""
        recaptured = {self._apps[journey] for journey in self._begun}
        return {
            journey: old
            for journey, app in self._apps_of_rows().items()
            if app in recaptured
            and (old := self._build_of(journey))
            and self._installed_build(app) not in (None, old)
        }

    @property
    def build_ids(self) -> dict[str, str]:
        """An app has one id here, so only if all of its frames are known to be of that build."""
        builds: dict[str, set[str | None]] = {}
        outdated = self.outdated
        for journey, app in self._apps_of_rows().items():
            if journey not in outdated:
                builds.setdefault(app, set()).add(self._build_of(journey))
        return {app: build for app, ids in builds.items() if len(ids) == 1 and (build := ids.pop())}

    def _apps_of_rows(self) -> dict[str, str]:
        return {row["journey_id"]: self._apps[row["journey_id"]] for row in self._rows}

    def _build_of(self, journey: str) -> str | None:
        app = self._apps[journey]
        return self._installed_build(app) if journey in self._begun else self._earlier_builds.get(app)

    def _earlier(self, *, is_partial: bool) -> dict[str, Any]:
        if not self.path.exists():
            return {}
        try:
            earlier = read_document(self.path).root.plain()
        except InputError:
            earlier = None
        if _is_ours(earlier):
            return dict(earlier)
        if is_partial:
            raise InputError(
                f"{self.path}: is not laid out as uxgrill writes it; capture every journey at once"
            )
        return {}

    def _write(self) -> None:
        outdated = self.outdated
        listed = (row for row in self._rows if row["journey_id"] not in outdated)
        rows = [{key: value for key, value in row.items() if value is not None} for row in listed]
        data = {
            "captured_at": min(
                (row["captured_at"] for row in rows if "captured_at" in row), default=timestamp()
            ),
            "build_ids": self.build_ids,
            "outcomes": {name: outcome for name, outcome in self._outcomes.items() if name not in outdated},
            "captures": rows,
        }
        yaml, text = YAML(), io.BytesIO()
        yaml.width = 4096
        yaml.dump(data, text)
        write_atomically(self.path, text.getvalue())


def _is_ours(data: Any) -> bool:
    return (
        isinstance(data, dict)
        and not {"screenshots", "journeys", "source"} & data.keys()
        and all(isinstance(data.get(key) or {}, dict) for key in ("outcomes", "build_ids"))
        and all(isinstance(build, str) for build in (data.get("build_ids") or {}).values())
        and isinstance(data.get("captures"), list)
        and all(isinstance(row, dict) and isinstance(row.get("journey_id"), str) for row in data["captures"])
        and all(isinstance(row.get("captured_at") or "", str) for row in (data, *data["captures"]))
    )
