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


class CaptureManifestWriter:
    """The journeys that are not captured this time keep their rows, each with its own time.

    `apps` names the app of each journey.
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
        """Until `end`, the journey reads as broken off, which is what it is if the process dies."""
        self._begun.add(journey)
        self._rows = [row for row in self._rows if row["journey_id"] != journey]
        self.end(journey, CaptureOutcome("interrupted", "before its end", Cause.HARNESS))

    def add_frame(self, journey: str, step: str, path: str, taken: datetime | None = None) -> None:
        row = {"journey_id": journey, "step": step, "file_id": sha256(path)[:16], "drive_path": path}
        self._rows.append(row | {"captured_at": timestamp(taken)})
        self._write()

    def end(self, journey: str, outcome: CaptureOutcome) -> None:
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
