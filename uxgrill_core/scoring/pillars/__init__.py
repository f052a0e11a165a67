"""The five pillars of a score: their rules, and the evidence that each needs."""

from uxgrill_core.scoring.pillars import accessibility, color, hierarchy, responsiveness, typography
from uxgrill_core.scoring.records import Pillar
from uxgrill_core.scoring.rule import ScoreRule

_MODULES = dict(zip(Pillar, (hierarchy, typography, color, responsiveness, accessibility), strict=True))

RULES: dict[Pillar, tuple[ScoreRule, ...]] = {pillar: module.RULES for pillar, module in _MODULES.items()}
# The paths in a bundle without which a pillar gets no score.
NEEDS: dict[Pillar, tuple[str, ...]] = {pillar: module.NEEDS for pillar, module in _MODULES.items()}
