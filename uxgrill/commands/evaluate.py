"""Judges a stored run again, into a new folder."""

from pathlib import Path

from uxgrill.reports.html import render_report
from uxgrill.store.run_reader import load_observations
from uxgrill.store.run_writer import RunWriter
from uxgrill_core import Run, evaluate


def reevaluate(source: Path, out: Path) -> Run:
    observations = load_observations(source)
    writer = RunWriter(out, observations.header)
    for observation in observations.visits:
        writer.write_observation(observation)
    writer.copy_screenshots(source)
    run = evaluate(observations)
    writer.finish(run, render_report(run, observations))
    return run
