"""What a screen reader says for each control: nothing, the same as for another, or too much."""

from collections import defaultdict

from uxgrill_core.android.layout import View
from uxgrill_core.android.ownership import owner_of
from uxgrill_core.android.words import REDUNDANT_WORD
from uxgrill_core.measures.android.scene import DISABLED, Scene
from uxgrill_core.measures.android.target_size import TOUCH_DP
from uxgrill_core.measures.check import Check, Judgement, Source
from uxgrill_core.schema.hierarchy import Node
from uxgrill_core.schema.severity import Severity

_CUT_OFF = "it is partly out of sight, and its label may be in that part"


def _is_cut_off(view: View) -> bool:
    """Its label may be in the part that has scrolled away."""
    return any(side < TOUCH_DP for side in view.clipped_sides)


def _name(node: Node) -> str:
    inner = (_name(child) for child in node.children if not child.is_target)
    return node.own_label or ", ".join(filter(None, inner))


def _judge_missing(scene: Scene) -> Judgement:
    faulty, undecided = [], {}
    for view in scene.controls:
        node = view.node
        if node.is_web_view:
            continue
        if any(inner.own_label for inner in node.walk()):
            # Typing into a field gives it text, and no label.
            if node.is_text_field and not node.description.strip() and not node.hint.strip():
                undecided[view] = "the field has text in it, so it is not known whether it has a label"
        elif _is_cut_off(view):
            undecided[view] = _CUT_OFF
        elif node.is_text_field:
            message = (
                "text field has no hint or description; a hierarchy does not show labelFor, so check that"
            )
            faulty.append((view, scene.defect(view, message)))
        else:
            faulty.append(
                (view, scene.defect(view, "control has no text or description for a screen reader"))
            )
    return scene.on_controls(faulty, undecided)


def _judge_duplicates(scene: Scene) -> Judgement:
    named: defaultdict[str, list[View]] = defaultdict(list)
    left_out: dict[View, str] = {}
    for view in scene.controls:
        if view.node.is_text_field:
            continue
        if _is_cut_off(view) or not view.node.enabled:
            left_out[view] = _name(view.node)
        elif name := _name(view.node):
            named[name].append(view)
    defects = [
        scene.defect(
            first,
            f'{len(others) + 1} controls are all announced as "{name}"',
            owner_of(first.node, about_wording=True),
            others=[view.selector for view in others],
        )
        for name, (first, *others) in named.items()
        if others
    ]
    twin_left_out = [named[name][0] for name in set(left_out.values()) if len(named.get(name, ())) == 1]
    doubts = {view: _CUT_OFF if view.node.enabled else DISABLED for view in left_out}
    twins = dict.fromkeys(twin_left_out, "a control with the same name is cut off or disabled")
    return scene.judgement(defects, doubts | twins)


def _judge_editable(scene: Scene) -> Judgement:
    message = "text field has a description, which a screen reader may say in place of what was typed"
    fields = (view for view in scene.controls if view.node.is_text_field and view.node.description.strip())
    return scene.on_controls((view, scene.defect(view, message)) for view in fields)


def _judge_redundant(scene: Scene) -> Judgement:
    words = ((view, REDUNDANT_WORD.search(view.node.description)) for view in scene.views)
    return scene.judgement(
        scene.defect(view, f'description says "{word[0]}", which a screen reader adds by itself')
        for view, word in words
        if word and view.node.displayed
    )


MISSING = Check(
    id="android-missing-label",
    source=Source.VIEWS,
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
    source=Source.VIEWS,
    judge=_judge_duplicates,
    measures="Controls that a screen reader announces with the same words",
    fix="Word each one so that it can be told from the others when heard alone.",
    wcag="2.4.6",
    misses="Twins that are not on the screen at the same time.",
    severity=Severity.LOW,
    stops_people=True,
)

EDITABLE = Check(
    id="android-editable-description",
    source=Source.VIEWS,
    judge=_judge_editable,
    measures="Text fields with a content description",
    fix="Remove contentDescription, and name the field with a hint or a labelFor.",
    severity=Severity.MEDIUM,
    misses="Fields that the hierarchy does not show as editable.",
)

REDUNDANT = Check(
    id="android-redundant-description",
    source=Source.VIEWS,
    judge=_judge_redundant,
    measures="Descriptions that repeat a control's role, state or gesture",
    fix="Say only what the control is for.",
    misses="Descriptions in other languages than English.",
    severity=Severity.LOW,
)
