"""mouse-only-control: something that acts on a click, and that the keyboard cannot reach."""

from attrs import field, frozen

from uxgrill_core.measures.check import FENCED, Check, Defect, Trial, defect_of, each
from uxgrill_core.measures.full.effects import Effect
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Survey


@frozen
class Surroundings:
    """`more_rivals` counts the controls near it that were not tried. `has_handler`: its markup names one.

    `is_focusable`: by a script. `has_shortcuts`: the page has a menu bar, or calls itself an application.
    """

    more_rivals: int = 0
    has_words: bool = True
    has_handler: bool = False
    is_focusable: bool = False
    has_stop_beside: bool = False
    has_shortcuts: bool = False


@frozen
class Click:
    """A click on an element with no tab stop in or around it.

    `restless` selects what changed with no click at all. `rivals` is what a key did on the controls near it.
    """

    element: Element
    effect: Effect
    facts: Surroundings = Surroundings()
    restless: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    rivals: tuple[Effect, ...] = ()

    @property
    def changed(self) -> set[str]:
        return set(self.effect.changed) - set(self.restless)

    @property
    def touched(self) -> set[str]:
        return self.changed or set(self.effect.restyled) - set(self.restless)


CLICKS = Trial("clicks", Survey[Click], "pointer:clicks")


def _does_the_same(click: Click, rival: Effect) -> bool:
    if click.effect.leaves:
        return rival.leaves and rival.destination == click.effect.destination
    return (
        not click.touched.isdisjoint(rival.changed + rival.restyled) or click.effect.scrolled & rival.scrolled
    )


def defect(click: Click) -> Defect | None:
    effect, facts = click.effect, click.facts
    is_sure = bool(effect.leaves or click.changed or (click.touched and effect.is_near))
    is_seen = is_sure or click.touched or effect.scrolled or effect.was_fenced
    if effect.forwarded or effect.is_linked or any(_does_the_same(click, rival) for rival in click.rivals):
        return None
    if not is_seen and (effect.moved_focus or not facts.has_handler):
        return None
    leaves_unseen = effect.leaves and not effect.destination
    doubts = {
        FENCED: effect.was_fenced,
        "what the click did may not matter, or could not be seen": not is_sure,
        "a control near it may do the same": any(rival.was_fenced for rival in click.rivals)
        or (facts.more_rivals and not facts.has_words)
        or (facts.has_stop_beside and (leaves_unseen or effect.moved_focus)),
        "it was taken out of the tab order, so another key may do its work": facts.is_focusable,
        "the page's menus or shortcuts may do the same": facts.has_shortcuts,
    }
    return defect_of(
        click.element,
        "this acts on a click, and the keyboard can neither reach it nor do the same nearby",
        next((doubt for doubt, holds in doubts.items() if holds), ""),
        leavesPage=effect.leaves,
        changed=sorted(click.touched)[:3],
    )


CHECK = Check(
    id="mouse-only-control",
    source=CLICKS,
    judge=each(defect),
    measures="Something that acts on a click, with no tab stop in or around it and no equal control",
    fix="Make it a <button>, or an <a href> if it leads somewhere.",
    misses="Elements with no pointer cursor, role or handler in their markup; dragging; menus' inner items.",
    wcag="2.1.1",
    severity=Severity.HIGH,
    profile=Profile.FULL,
    stops_people=True,
)
