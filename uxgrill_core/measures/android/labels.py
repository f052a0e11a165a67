"""The checks of what a screen reader says for each control: nothing, the same as for another, or too much."""

from collections import defaultdict

from uxgrill_core.android.layout import View
from uxgrill_core.android.screen import REDUNDANT_WORD, owner_of
from uxgrill_core.measures.android.screen_layout import DISABLED, ScreenLayout
from uxgrill_core.measures.android.target_size import TOUCH_DP
from uxgrill_core.measures.check import Check, Judgement, ReadingSource
from uxgrill_core.schema.hierarchy import Node
from uxgrill_core.schema.severity import Severity

_CUT_OFF = "it is partly out of sight, and its label may be in that part"
_BARE_FIELD = "text field has no hint or description; a hierarchy does not show labelFor, so check that"
_BARE_CONTROL = "control has no text or description for a screen reader"


def _is_cut_off(view: View) -> bool:
    """Whether so little of a control shows that its label may be in the part that has scrolled away."""
    return any(side < TOUCH_DP for side in view.clipped_sides)


def _spoken_name(node: Node) -> str:
    """A control's own label, or else those of its children that are no controls themselves."""
    inner = (_spoken_name(child) for child in node.children if not child.is_target)
    return node.own_label or ", ".join(filter(None, inner))


def _judge_missing(screen: ScreenLayout) -> Judgement:
    """Reports the controls that have no text, description or hint, on themselves or inside."""
    defects, undecided = [], {}
    for view in screen.controls:
        node = view.node
        if node.is_web_view:
            continue
        if any(inner.own_label for inner in node.walk()):
            # Typing into a field gives it text, and no label.
            if node.is_text_field and not node.description.strip() and not node.hint.strip():
                undecided[view] = "the field has text in it, so it is not known whether it has a label"
        elif _is_cut_off(view):
            undecided[view] = _CUT_OFF
        else:
            defects.append(screen.defect(view, _BARE_FIELD if node.is_text_field else _BARE_CONTROL))
    return screen.judge_enabled(defects, undecided)


def _judge_duplicates(screen: ScreenLayout) -> Judgement:
    """Reports the first of each set of controls that have the same spoken name."""
    named: defaultdict[str, list[View]] = defaultdict(list)
    not_compared: dict[View, str] = {}
    for view in screen.controls:
        if view.node.is_text_field:
            continue
        if _is_cut_off(view) or not view.node.enabled:
            not_compared[view] = _spoken_name(view.node)
        elif name := _spoken_name(view.node):
            named[name].append(view)
    defects = [
        screen.defect(
            first,
            f'{len(others) + 1} controls are all announced as "{name}"',
            owner_of(first.node, about_wording=True),
            others=[view.selector for view in others],
        )
        for name, (first, *others) in named.items()
        if others
    ]
    undecided = {view: _CUT_OFF if view.node.enabled else DISABLED for view in not_compared}
    for name in not_compared.values():
        if len(named[name]) == 1:
            undecided[named[name][0]] = "a control with the same name is cut off or disabled"
    return screen.judgement(defects, undecided)


def _judge_described_text_fields(screen: ScreenLayout) -> Judgement:
    message = "text field has a description, which a screen reader may say in place of what was typed"
    fields = (view for view in screen.controls if view.node.is_text_field and view.node.description.strip())
    return screen.judge_enabled(screen.defect(view, message) for view in fields)


def _judge_redundant_descriptions(screen: ScreenLayout) -> Judgement:
    words = ((view, REDUNDANT_WORD.search(view.node.description)) for view in screen.views)
    return screen.judgement(
        screen.defect(view, f'description says "{word[0]}", which a screen reader adds by itself')
        for view, word in words
        if word and view.node.displayed
    )


MISSING = Check(
    id="android-missing-label",
    source=ReadingSource.VIEWS,
    judge=_judge_missing,
    measures="Controls for which a screen reader has nothing to say",
    fix="Set contentDescription on an icon, and a hint or a labelFor on a text field.",
    wcag="4.1.2",
    misses="A label that is there but says the wrong thing.",
    severity=Severity.HIGH,
    stops_people=True,
)

DUPLICATE = Check(
    id="android-duplicate-label",
    source=ReadingSource.VIEWS,
    judge=_judge_duplicates,
    measures="Controls that a screen reader announces with the same words",
    fix="Word each one so that it can be told from the others when heard alone.",
    wcag="2.4.6",
    misses="Controls with the same name that are not on the screen at the same time.",
    severity=Severity.LOW,
    stops_people=True,
)

EDITABLE = Check(
    id="android-editable-description",
    source=ReadingSource.VIEWS,
    judge=_judge_described_text_fields,
    measures="Text fields with a content description",
    fix="Remove contentDescription, and name the field with a hint or a labelFor.",
    severity=Severity.MEDIUM,
    misses="Fields that the hierarchy does not show as editable.",
)

REDUNDANT = Check(
    id="android-redundant-description",
    source=ReadingSource.VIEWS,
    judge=_judge_redundant_descriptions,
    measures="Descriptions that repeat a control's role, state or gesture",
    fix="Say only what the control is for.",
    misses="Descriptions in other languages than English.",
    severity=Severity.LOW,
)
