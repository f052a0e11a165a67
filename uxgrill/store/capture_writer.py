"""Writes the capture manifest after every change, so that it is true whenever the capture stops."""

import contextlib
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
from uxgrill.store.run_folder import CAPTURE_MANIFEST
from uxgrill.support.clock import timestamp
from uxgrill.support.files import write_atomically
from uxgrill.support.gitignore import make_ignored_folder
from uxgrill.support.paths import path_within
from uxgrill_core.schema.fingerprint import sha256


class FailureCause(StrEnum):
    """Whose fault a failed capture is: the app's, or that of the tools that drive it."""

    APP = "app"
    HARNESS = "harness"


@frozen
class CaptureOutcome:
    """How one journey ended. `status` is `completed`, `failed` or `interrupted`."""

    status: str
    failed_step: str | None = None
    cause: FailureCause | None = None
    detail: str | None = None


@frozen
class CapturedFrame:
    """A frame's name, the `path` of its PNG within the run, and the contents of its two files."""

    step: str
    path: str
    png: bytes | None
    xml: bytes | None


class CaptureManifestWriter:
    """Stores captured frames and lists them in the capture manifest. Other journeys keep their rows.

    A journey that was completed before is replaced only once its new capture has ended, and not if the
    harness broke that off; it is then listed in `kept`. `apps` names the app of each journey.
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
        self._pending_frames: dict[str, list[tuple[CapturedFrame, str]]] = {}
        self._apps = apps
        self._installed_build = installed_build
        self._recaptured: set[str] = set()
        earlier = self._read_earlier(is_partial=is_partial)
        rows = (row for row in earlier.get("captures", ()) if row["journey_id"] in self._apps)
        self._rows = [{"captured_at": earlier.get("captured_at")} | row for row in rows]
        self._earlier_builds: dict[str, str] = earlier.get("build_ids") or {}
        outcomes = earlier.get("outcomes") or {}
        self._outcomes = {name: outcome for name, outcome in outcomes.items() if name in self._apps}

    def begin(self, journey: str) -> None:
        if self._was_completed(journey):
            self._pending_frames[journey] = []
        else:
            self._reset_journey(journey)

    def add_frame(self, journey: str, frame: CapturedFrame, taken: datetime | None = None) -> None:
        if journey in self._pending_frames:
            self._pending_frames[journey].append((frame, timestamp(taken)))
        else:
            self._store_frame(journey, frame, timestamp(taken))
            self._write()

    def end(self, journey: str, outcome: CaptureOutcome) -> None:
        """Records how a journey ended. Its new frames replace earlier ones unless the harness failed."""
        if outcome.cause is FailureCause.HARNESS and self._was_completed(journey):
            self._pending_frames.pop(journey, None)
            self.kept.append(journey)
            return
        if journey in self._pending_frames:
            self._reset_journey(journey)
            for frame, taken in self._pending_frames.pop(journey):
                self._store_frame(journey, frame, taken)
        self._set_outcome(journey, outcome)

    def _was_completed(self, journey: str) -> bool:
        outcome = self._outcomes.get(journey)
        return isinstance(outcome, dict) and outcome.get("status") == "completed"

    def _reset_journey(self, journey: str) -> None:
        """Drops a journey's frames and marks it interrupted until `end`, in case the process dies."""
        self._recaptured.add(journey)
        self._rows = [row for row in self._rows if row["journey_id"] != journey]
        self._set_outcome(journey, CaptureOutcome("interrupted", "before its end", FailureCause.HARNESS))

    def _store_frame(self, journey: str, frame: CapturedFrame, taken: str) -> None:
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
        """The journeys captured earlier on another build, with that build. The manifest leaves them out."""
        recaptured = {self._apps[journey] for journey in self._recaptured}
        return {
            journey: old
            for journey, app in self._apps_of_rows().items()
            if app in recaptured
            and (old := self._build_of(journey))
            and self._installed_build(app) not in (None, old)
        }

    @property
    def build_ids(self) -> dict[str, str]:
        """The build id of each app whose frames are all known to be of one build."""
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
        return self._installed_build(app) if journey in self._recaptured else self._earlier_builds.get(app)

    def _read_earlier(self, *, is_partial: bool) -> dict[str, Any]:
        """The existing manifest's data. One in another layout is dropped, or if `is_partial` an error."""
        with contextlib.suppress(InputError):
            if _has_our_layout(earlier := read_document(self.path).root.plain()):
                return dict(earlier)
        if is_partial and self.path.exists():
            raise InputError(
                f"{self.path}: is not laid out as uxgrill writes it; capture every journey at once"
            )
        return {}

    def _write(self) -> None:
        outdated = self.outdated
        listed = (row for row in self._rows if row["journey_id"] not in outdated)
        rows = [{key: value for key, value in row.items() if value is not None} for row in listed]
        times = [row["captured_at"] for row in rows if "captured_at" in row]
        data = {
            "captured_at": min(times, default=timestamp()),
            "build_ids": self.build_ids,
            "outcomes": {name: outcome for name, outcome in self._outcomes.items() if name not in outdated},
            "captures": rows,
        }
        yaml, text = YAML(), io.BytesIO()
        yaml.width = 4096
        yaml.dump(data, text)
        write_atomically(self.path, text.getvalue())


def _has_our_layout(data: Any) -> bool:
    """Whether parsed YAML is a capture manifest as uxgrill writes it."""
    return (
        isinstance(data, dict)
        and not {"screenshots", "journeys", "source"} & data.keys()
        and all(isinstance(data.get(key) or {}, dict) for key in ("outcomes", "build_ids"))
        and all(isinstance(build, str) for build in (data.get("build_ids") or {}).values())
        and isinstance(data.get("captures"), list)
        and all(isinstance(row, dict) and isinstance(row.get("journey_id"), str) for row in data["captures"])
        and all(isinstance(row.get("captured_at") or "", str) for row in (data, *data["captures"]))
    )
