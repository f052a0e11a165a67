"""Scores from an evidence bundle: five pillars, the visual patterns and the personas."""

from uxgrill_core.scoring.comparison import ScoreComparison, compare_scores
from uxgrill_core.scoring.records import Scorecard
from uxgrill_core.scoring.scorecard import score

__all__ = ["ScoreComparison", "Scorecard", "compare_scores", "score"]
