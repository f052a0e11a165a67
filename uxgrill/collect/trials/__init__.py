"""The full profile's trials: they press keys, resize the page and compare pictures."""

from uxgrill.collect.trials.bench import Bench
from uxgrill.collect.trials.order import TrialRunner

__all__ = ["Bench", "TrialRunner"]
