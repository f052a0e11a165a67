"""The capture manifest. It is written after every change, so that it is true whenever the capture stops."""

import io
from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from attrs import asdict, frozen
from ruamel.yaml import YAML

from uxgrill.android.capture.cases import Case
from uxgrill.errors import InputError
from uxgrill.inputs.text import read_text
from uxgrill.inputs.yaml_tree import Document
from uxgrill.store.files import write_atomically
from uxgrill_core.schema.fingerprint import sha256

CAPTURE_MANIFEST = "6-qa-and-training/app-screenshot-capture_manifest.yaml"


class Cause(StrEnum):
    APP = "app"
    HARNESS = "harness"


@frozen
class Outcome:
    """How one journey ended. `status` is `completed`, `failed` or `interrupted`."""

    status: str
    failed_step: str | None = None
    cause: Cause | None = None
    detail: str | None = None


class CaptureManifest:
    """The journeys that are not captured this time keep their rows, each with its own time."""

    def __init__(self, run: Path, cases: Iterable[Case], *, is_partial: bool) -> None:
        self.path = run / CAPTURE_MANIFEST
        self.warnings: list[str] = []
        self._apps = {case.name: case.app for case in cases}
        earlier = self._earlier(is_partial=is_partial)
        self._rows = [
            {"captured_at": earlier.get("captured_at")} | row
            for row in earlier.get("captures", ())
            if row["journey_id"] in self._apps
        ]
        outcomes, build_ids = earlier.get("outcomes") or {}, earlier.get("build_ids") or {}
        self._outcomes = {name: outcome for name, outcome in outcomes.items() if name in self._apps}
        self._builds = {row["journey_id"]: build_ids.get(self._apps[row["journey_id"]]) for row in self._rows}

    def begin(self, journey: str) -> None:
        """Until `end`, the journey reads as broken off, which is what it is if the process dies."""
        self._forget(journey)
        self.end(journey, Outcome("interrupted", "before its end", Cause.HARNESS))

    def add_frame(self, journey: str, step: str, path: str) -> None:
        row = {"journey_id": journey, "step": step, "file_id": sha256(path)[:16], "drive_path": path}
        self._rows.append(row | {"captured_at": _now()})
        self._builds.setdefault(journey, None)
        self._write()

    def set_build(self, journey: str, build_id: str) -> None:
        """An app has one id here, and it must not vouch for frames that are known to be of another build."""
        for other, build in list(self._builds.items()):
            if (
                other != journey
                and self._apps[other] == self._apps[journey]
                and build not in (None, build_id)
            ):
                self._forget(other)
                self.warnings.append(
                    f"{other} was captured on build {build}, so its frames are no longer listed"
                )
        self._builds[journey] = build_id

    def end(self, journey: str, outcome: Outcome) -> None:
        self._outcomes[journey] = {key: str(value) for key, value in asdict(outcome).items() if value}
        self._write()

    @property
    def build_ids(self) -> dict[str, str]:
        """Only for an app all of whose frames are known to be of one build."""
        builds: dict[str, set[str | None]] = {}
        for journey in dict.fromkeys(row["journey_id"] for row in self._rows):
            builds.setdefault(self._apps[journey], set()).add(self._builds.get(journey))
        return {app: build for app, ids in builds.items() if len(ids) == 1 and (build := ids.pop())}

    def _forget(self, journey: str) -> None:
        self._rows = [row for row in self._rows if row["journey_id"] != journey]
        self._builds.pop(journey, None)
        self._outcomes.pop(journey, None)

    def _earlier(self, *, is_partial: bool) -> dict[str, Any]:
        if not self.path.exists():
            return {}
        try:
            earlier = Document(self.path, read_text(self.path)).root.plain()
        except InputError:
            earlier = None
        if _is_ours(earlier):
            return dict(earlier)
        if is_partial:
            raise InputError(f"{self.path}: is not laid out as uxgrill writes it; capture without --journey")
        return {}

    def _write(self) -> None:
        times = [row["captured_at"] for row in self._rows if row["captured_at"]]
        rows = [{key: value for key, value in row.items() if value is not None} for row in self._rows]
        data = {
            "captured_at": min(times, default=_now()),
            "build_ids": self.build_ids,
            "outcomes": self._outcomes,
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


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
