"""Walks a journey's recipe on a device."""

from collections.abc import Callable

from attrs import evolve

from uxgrill.android.replay import Player, Script
from uxgrill.android.screen_reading import covered_png
from uxgrill.android.watch import ScreenWatcher, SettledScreen
from uxgrill.support import patterns
from uxgrill_core.android.privacy import BlankedHierarchy, Privacy
from uxgrill_core.android.screen import ENGINE, visible_text
from uxgrill_core.driver import DriverError, native
from uxgrill_core.measures.journey import step_cap
from uxgrill_core.schema import Conditions, Walk, WalkedStep
from uxgrill_core.schema.manifest import Journey

SaveStep = Callable[[str, bytes], str]


def walk_journey(
    watch: ScreenWatcher, journey: Journey, script: Script, privacy: Privacy, save: SaveStep | None
) -> Walk:
    """Plays a journey's recipe until its `success` pattern shows or a step fails, and records the steps.

    Without a pattern, a journey succeeds by getting to the end of its recipe. A device or a server that fails
    raises, so that it is not blamed on the app.
    """
    display = watch.session.eval(native.DISPLAY, timeout=watch.call_timeout)
    player = Player(watch, step_cap(journey.max_steps))
    steps: list[WalkedStep] = []
    reached = not journey.success
    # A match that has shown since before the first step proves nothing. One that went and came back counts.
    is_stale = not reached and _shows(journey.success, watch.settle(0))
    with player.naming_step_in_errors():
        playing = player.play(script)
        for played in playing:
            step = played.instruction
            if step.counts or played.error:
                index, path = len(steps) + 1, None
                if save:
                    blanked = BlankedHierarchy(played.screen.hierarchy, privacy)
                    png = covered_png(blanked, watch.take_screenshot(), played.screen.unsettled)
                    path = save(f"step-{index}", png) if png else None
                steps.append(WalkedStep(index, step.name, step.text, played.error, path, counts=step.counts))
            if played.error:
                reached = False
                list(playing)  # the recipe's onFlowComplete
                break
            if journey.success:
                shows = _shows(journey.success, played.screen)
                is_stale = shows and (is_stale or not steps)
                if reached := shows and not is_stale:
                    break
    if is_stale and not player.ran_out and not any(step.error for step in steps):
        raise DriverError("success has matched since before the first step; give one that only the end shows")
    # A dump's height is unknown, and a device's usable height changes with its bars.
    conditions = Conditions(ENGINE, evolve(display, height=0))
    success = journey.success or script.last_assertion
    reached = reached and not player.ran_out
    return Walk(conditions, journey.start, success, journey.max_steps, reached, tuple(steps))


def _shows(success: str, screen: SettledScreen) -> bool:
    return patterns.search(success, visible_text(screen.hierarchy), "success")
