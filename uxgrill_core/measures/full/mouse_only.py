"""mouse-only-control: something that acts on a click, and that the keyboard cannot reach."""

from attrs import field, frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, defect_of, judge_each
from uxgrill_core.measures.full.effects import REQUEST_BLOCKED, InputEffect
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import PassiveReading


@frozen
class ClickContext:
    """Facts about a clickable element and its page which hint at another way to do the same."""

    more_rivals: int = 0  # how many nearby controls were not tried
    has_words: bool = True
    has_handler: bool = False  # its markup names a click handler
    is_focusable: bool = False  # by a script
    has_stop_beside: bool = False  # a tab stop lies next to it
    has_shortcuts: bool = False  # the page has a menu bar, or calls itself an application


@frozen
class Click:
    """What a click did on an element that has no tab stop in or around it."""

    element: Element
    effect: InputEffect
    facts: ClickContext = ClickContext()
    restless: tuple[str, ...] = field(default=(), metadata=OUTSIDE)  # what changes by itself, such as a clock
    rivals: tuple[InputEffect, ...] = ()  # what a key did on each nearby control

    @property
    def changed(self) -> set[str]:
        return set(self.effect.changed) - set(self.restless)

    @property
    def changed_or_restyled(self) -> set[str]:
        """The elements that the click changed, or else those that it only restyled."""
        return self.changed or set(self.effect.restyled) - set(self.restless)


CLICKS = FullProfileReading("clicks", PassiveReading[Click], "pointer:clicks")


def _has_same_effect(click: Click, nearby: InputEffect) -> bool:
    """Whether a key on a nearby control went to the same address, or changed the same, as the click."""
    if click.effect.leaves:
        return nearby.leaves and nearby.destination == click.effect.destination
    both_scroll = click.effect.scrolled and nearby.scrolled
    return both_scroll or not click.changed_or_restyled.isdisjoint(nearby.changed + nearby.restyled)


def defect(click: Click) -> Defect | None:
    """Reports an element that acts on a click, unless the keyboard has another way to do the same."""
    effect, facts = click.effect, click.facts
    is_sure = bool(effect.leaves or click.changed or (click.changed_or_restyled and effect.is_near))
    is_seen = is_sure or click.changed_or_restyled or effect.scrolled or effect.was_fenced
    has_equivalent = any(_has_same_effect(click, nearby) for nearby in click.rivals)
    if effect.forwarded or effect.is_linked or has_equivalent:
        return None
    if not is_seen and (effect.moved_focus or not facts.has_handler):
        return None
    destination_unknown = effect.leaves and not effect.destination
    review_reasons = {
        REQUEST_BLOCKED: effect.was_fenced,
        "what the click did may not matter, or could not be seen": not is_sure,
        "a control near it may do the same": any(nearby.was_fenced for nearby in click.rivals)
        or (facts.more_rivals and not facts.has_words)
        or (facts.has_stop_beside and (destination_unknown or effect.moved_focus)),
        "it was taken out of the tab order, so another key may do its work": facts.is_focusable,
        "the page's menus or shortcuts may do the same": facts.has_shortcuts,
    }
    return defect_of(
        click.element,
        "this acts on a click, and the keyboard can neither reach it nor do the same nearby",
        next((reason for reason, holds in review_reasons.items() if holds), ""),
        leavesPage=effect.leaves,
        changed=sorted(click.changed_or_restyled)[:3],
    )


CHECK = Check(
    id="mouse-only-control",
    source=CLICKS,
    judge=judge_each(defect),
    measures="Something that acts on a click, with no tab stop in or around it and no equal control",
    fix="Make it a <button>, or an <a href> if it leads somewhere.",
    misses="Elements with no pointer cursor, role or handler in their markup; dragging; menus' inner items.",
    wcag="2.1.1",
    severity=Severity.HIGH,
    stops_people=True,
)
