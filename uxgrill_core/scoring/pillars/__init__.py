"""The five pillars: what each needs, and its rules."""

from uxgrill_core.scoring.pillars import accessibility, color, hierarchy, responsiveness, typography
from uxgrill_core.scoring.records import Pillar

NEEDS = {
    Pillar.HIERARCHY: hierarchy.NEEDS,
    Pillar.TYPOGRAPHY: typography.NEEDS,
    Pillar.COLOR: color.NEEDS,
    Pillar.RESPONSIVENESS: responsiveness.NEEDS,
    Pillar.ACCESSIBILITY: accessibility.NEEDS,
}
RULES = {
    Pillar.HIERARCHY: hierarchy.RULES,
    Pillar.TYPOGRAPHY: typography.RULES,
    Pillar.COLOR: color.RULES,
    Pillar.RESPONSIVENESS: responsiveness.RULES,
    Pillar.ACCESSIBILITY: accessibility.RULES,
}
