"""Measures how badly an element fails a check, and decides whether that is worse than before."""

from attrs import frozen

from uxgrill_core.css.colours import parse_colour
from uxgrill_core.css.contrast import contrast_ratio
from uxgrill_core.schema.finding import Finding

# These checks are degrees of one fault, the mildest first. A new label can move a target between them.
SIZE_CHECKS = ("android-touch-target", "target-size-target", "target-size-floor")

MAX_CONTRAST_LOSS, MAX_SIDE_LOSS = 0.1, 0.25
# Sides are capped here. No check asks for more, so a wide button that gets narrower is no worse.
_MAX_SIDE_PX = 48


def family_of(check_id: str) -> str:
    """The id under which a check's findings are matched. All target size checks share one."""
    return "target-size" if check_id in SIZE_CHECKS else check_id


@frozen(cache_hash=True)
class Fault:
    """The measurements of a finding that can get worse: a text's contrast, or a target's width and height.

    `style` is a digest of the styles that size a target. `grade` rises with each stricter size check, and by
    one more if the finding is not mere advice.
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
            contrast = evidence.get("ratio") or _format_1_ratio(finding)
            return cls(check_id, contrast, grade=not finding.is_advice)
        width, height = evidence.get("width", 0), evidence.get("height", 0)
        sides = tuple(round(min(side, _MAX_SIDE_PX)) for side in (width, height))
        grade = SIZE_CHECKS.index(check_id) + (not finding.is_advice)
        return cls(family_of(check_id), 0, sides, evidence.get("style", ""), grade)

    def why_worse_than(self, old: "Fault", *, same_words: bool) -> str:
        """Says how this fault is worse than an accepted one, or "" if it is not.

        A target whose label changed while its styles did not is never worse, since the label set its size.
        """
        if 0 < self.contrast < old.contrast * (1 - MAX_CONTRAST_LOSS):
            return f"fell from {old.contrast:.3g}:1 to {self.contrast:.3g}:1"
        if self.sides and not same_words and self.style == old.style:
            return ""
        if any(now < was * (1 - MAX_SIDE_LOSS) for now, was in zip(self.sides, old.sides, strict=True)):
            return f"shrank from {_size(old.sides)} to {_size(self.sides)}"
        return "failed less badly before" if self.grade > old.grade else ""


def _format_1_ratio(finding: Finding) -> float:
    """The contrast of a finding from a format 1 file, which stored only colours: "#999999 on #ffffff"."""
    if "component" not in finding.evidence:
        return 0
    text, behind = map(parse_colour, str(finding.evidence["component"].get("way")).partition(" on ")[::2])
    return round(contrast_ratio(text.channels, behind.channels), 2) if text and behind else 0


def _size(sides: tuple[float, ...]) -> str:
    return "x".join(f"{side}+" if side == _MAX_SIDE_PX else str(side) for side in sides)
