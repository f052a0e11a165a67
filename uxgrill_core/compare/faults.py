"""How badly an element fails a check, and whether that is worse than it was."""

from attrs import frozen

from uxgrill_core.css.colours import parse_colour
from uxgrill_core.css.contrast import contrast_ratio
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.page_tree import TreeNode

# Grades of one fault, from the mildest. Other words can move a target from one to the next.
SIZE_CHECKS = ("android-touch-target", "target-size-target", "target-size-floor")

MOST_CONTRAST_LOST, MOST_SIDE_LOST = 0.1, 0.25
# No check asks more of a side, so a wide button that gets narrower is no worse.
_AMPLE_SIDE = 48


def family_of(check_id: str) -> str:
    return "target-size" if check_id in SIZE_CHECKS else check_id


@frozen(cache_hash=True)
class Fault:
    """What was measured of a finding. `style` is a digest of the styles that size a target.

    `grade` rises with each stricter size check, and again when a finding is no longer mere advice.
    """

    check: str
    contrast: float = 0
    sides: tuple[float, ...] = ()
    style: str = ""
    grade: int = 0

    @classmethod
    def of(cls, finding: Finding) -> "Fault":
        evidence, check_id = finding.evidence, finding.check_id
        if check_id not in SIZE_CHECKS:
            return cls(
                check_id, evidence.get("ratio") or _format_1_ratio(finding), grade=not finding.is_advice
            )
        sides = tuple(round(min(evidence.get(side, 0), _AMPLE_SIDE)) for side in ("width", "height"))
        grade = SIZE_CHECKS.index(check_id) + (not finding.is_advice)
        return cls(family_of(check_id), 0, sides, evidence.get("style", ""), grade)

    @classmethod
    def of_doubtful_text(cls, node: TreeNode) -> "Fault":
        return cls("axe-color-contrast", int(node.contrast) / 100, grade=1)

    def worsening(self, old: "Fault", *, same_words: bool) -> str:
        """How this is worse than an accepted fault, or nothing if it is not."""
        if 0 < self.contrast < old.contrast * (1 - MOST_CONTRAST_LOST):
            return f"fell from {old.contrast:.3g}:1 to {self.contrast:.3g}:1"
        if self.sides and not same_words and self.style == old.style:
            return ""
        if any(now < was * (1 - MOST_SIDE_LOST) for now, was in zip(self.sides, old.sides, strict=True)):
            return f"shrank from {_size(old.sides)} to {_size(self.sides)}"
        return "failed less badly before" if self.grade > old.grade else ""


def _format_1_ratio(finding: Finding) -> float:
    """Format 1 stored a pale text's colours, as in "#999999 on #ffffff", and not their contrast."""
    if "component" not in finding.evidence:
        return 0
    text, ground = map(parse_colour, str(finding.evidence["component"].get("way")).partition(" on ")[::2])
    return round(contrast_ratio(text.channels, ground.channels), 2) if text and ground else 0


def _size(sides: tuple[float, ...]) -> str:
    return "x".join(f"{side}+" if side == _AMPLE_SIDE else str(side) for side in sides)
