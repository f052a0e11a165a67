"""android-text-size: text that ignores the font size that the user chose."""

from uxgrill_core.measures.android.screen_layout import ScreenLayout
from uxgrill_core.measures.check import Check, Judgement, ReadingSource
from uxgrill_core.schema import Gap, Severity


def _judge_text_units(screen: ScreenLayout) -> Judgement:
    texts = [view for view in screen.views if view.node.is_shown and view.node.text.strip()]
    if not any(view.node.text_unit for view in texts):
        return Judgement(gap=Gap("the hierarchy does not give the unit of any text", unsupported=True))
    defects, undecided = [], {}
    for view in texts:
        if not (unit := view.node.text_unit):
            undecided[view] = "the hierarchy does not give its unit"
        elif unit != "sp":
            message = f"text is sized in {unit}, so it ignores the user's font size"
            defects.append(screen.defect(view, message, unit=unit))
    return screen.judgement(defects, undecided)


CHECK = Check(
    id="android-text-size",
    source=ReadingSource.VIEWS,
    judge=_judge_text_units,
    measures="Text that is sized in a unit other than sp",
    fix="Give textSize in sp.",
    wcag="1.4.4",
    misses="Text whose unit the hierarchy does not give.",
    severity=Severity.LOW,
)
