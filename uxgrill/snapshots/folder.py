"""The temporary folder in which snapshots are kept until they are made into one run."""

import json
from pathlib import Path

from attrs import Factory, frozen

from uxgrill.errors import InputError
from uxgrill.support.files import json_text, write_atomically
from uxgrill_core.schema import PlannedVisit, Visit, VisitObservation, from_json, plan_visits, to_json


@frozen
class SnapshotFolder:
    """Stores snapshots from any number of processes, in the layout of a run folder.

    A name can be used only once, unless the test that is its `owner` is rerun.
    """

    folder: Path
    owner: str | None = None
    _taken: set[Visit] = Factory(set)

    def add_screenshot(self, visit: Visit, picture: bytes) -> str:
        """Stores a snapshot's screenshot, and returns its path within the folder."""
        self._reserve_name(visit)
        path = _as_planned(visit).screenshot_path("fold")
        write_atomically(self.folder / path, picture)
        return path

    def add(self, observation: VisitObservation) -> None:
        """Stores a snapshot's measurements, after which its name cannot be used again."""
        self._reserve_name(observation.visit)
        self._taken.add(observation.visit)
        path = self.folder / _as_planned(observation.visit).measures_path
        write_atomically(path, json_text(to_json(observation)).encode())

    def observations(self) -> list[VisitObservation]:
        stored = (json.loads(path.read_bytes()) for path in self.folder.glob("measures/*.json"))
        seen = (from_json(data, VisitObservation) for data in stored)
        return sorted(seen, key=lambda observation: (observation.visit.name, observation.visit.viewport))

    def _reserve_name(self, visit: Visit) -> None:
        """Reserves the snapshot's name. Raises `InputError` if another snapshot has it."""
        claim, owner = self.folder / f"{_as_planned(visit).stem}.owner", ascii(self.owner)
        try:
            with claim.open("x") as file:
                file.write(owner)
        except FileNotFoundError:
            raise InputError("the run has been written; take further snapshots with a new Recorder") from None
        except FileExistsError:
            if visit in self._taken or claim.read_text() != owner:
                by = f" from {claim.read_text()}" if self.owner else ""
                clash = f"there is already a snapshot named {visit.name} at {visit.viewport}{by}"
                raise InputError(f"{clash}; give each its own name") from None


def _as_planned(visit: Visit) -> PlannedVisit:
    """Returns the visit with the names of its files in a run folder."""
    return plan_visits([visit])[0]
