"""Three grades of one measurement: the rubric's two in dp, and Android's own 48 dp."""

from functools import partial

from attrs import evolve

from uxgrill_core.measures import target_size as web
from uxgrill_core.measures.android.scene import Scene
from uxgrill_core.measures.android.web_view import with_web_findings
from uxgrill_core.measures.check import Check, Judgement, Source
from uxgrill_core.measures.target_size import FLOOR_PX, TARGET_PX
from uxgrill_core.schema.severity import Severity

TOUCH_DP = 48


def _judge(scene: Scene, *, at_least: int, below: int) -> Judgement:
    faulty, undecided = [], {}
    for view in scene.controls:
        if view.judged_sides and at_least <= min(view.judged_sides) < below:
            message = f"touch target measures {view.width}x{view.height} dp"
            faulty.append((view, scene.defect(view, message, width=view.width, height=view.height)))
        elif any(side < below for side in view.clipped_sides):
            undecided[view] = f"only {view.width}x{view.height} dp of it shows, and the rest may be cut off"
    return scene.on_controls(faulty, undecided)


def _judge_floor(scene: Scene) -> Judgement:
    native = _judge(scene, at_least=0, below=FLOOR_PX)
    return with_web_findings(scene, native, lambda content: web.FLOOR.judge(content.targets))


def _judge_target(scene: Scene) -> Judgement:
    native = _judge(scene, at_least=FLOOR_PX, below=TARGET_PX)
    return with_web_findings(scene, native, lambda content: web.TARGET.judge(content.targets))


_FIX = f"Add padding, or set minWidth and minHeight, until both sides reach {TOUCH_DP} dp."

FLOOR: Check[Scene] = evolve(
    web.FLOOR.reading(Source.VIEWS, _judge_floor),
    measures=f"Touch targets under {FLOOR_PX} dp wide or high",
    fix=_FIX,
)

TARGET: Check[Scene] = evolve(
    web.TARGET.reading(Source.VIEWS, _judge_target),
    measures=f"Touch targets that clear the floor but are under {TARGET_PX} dp wide or high",
    fix=_FIX,
)

TOUCH: Check[Scene] = Check(
    id="android-touch-target",
    source=Source.VIEWS,
    judge=partial(_judge, at_least=TARGET_PX, below=TOUCH_DP),
    measures=f"Touch targets that reach {TARGET_PX} dp but not Android's {TOUCH_DP}",
    fix=_FIX,
    thresholds={"target_dp": TARGET_PX, "touch_dp": TOUCH_DP},
    misses="A touch area that the app enlarges in code, which a hierarchy does not show.",
    severity=Severity.LOW,
)
