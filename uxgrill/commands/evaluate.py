"""Judges a stored run again, into a new folder."""

from pathlib import Path

from uxgrill.runs.finish import finish_run
from uxgrill.runs.start import create_run_from
from uxgrill.store.run_reader import load_observations
from uxgrill_core import Run


def reevaluate(source: Path, out: Path) -> Run:
    """Judges the observations stored in `source` again, and writes the new run to `out`."""
    observations = load_observations(source)
    return finish_run(create_run_from(out, observations, [source]), observations).run
