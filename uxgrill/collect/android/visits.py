"""What a run's manifest and settings mean for each of its Android visits."""

from collections.abc import Sequence

from uxgrill.collect.plan import Plan, make_plan
from uxgrill.errors import InputError
from uxgrill.inputs.project import Project
from uxgrill_core.android.privacy import Privacy
from uxgrill_core.schema import Gap, Settings
from uxgrill_core.schema.manifest import AndroidApp, AndroidDevice, Manifest


def app_of(project: Project) -> AndroidApp:
    return project.manifest.android or AndroidApp()


def privacy_of(project: Project) -> Privacy:
    return Privacy(project.manifest.mask, app_of(project).keep_personal_data, project.redact)


def chosen_devices(app: AndroidApp, names: Sequence[str]) -> tuple[AndroidDevice, ...]:
    known = {device.name.lower(): device for device in app.devices}
    wanted = dict.fromkeys(name.strip().lower() for name in names)
    if unknown := [name for name in wanted if name not in known]:
        raise InputError(f"the manifest has no device named {unknown[0]}; it has {', '.join(known)}")
    return tuple(known[name] for name in wanted) or app.devices


def plan_by_device(manifest: Manifest, settings: Settings) -> Plan:
    """Plans one lane of visits for each device, which shows one screen at a time: screens, then journeys."""
    plan = make_plan(manifest, settings)
    lanes = [[task for task in plan.tasks if task.viewport == viewport] for viewport in settings.viewports]
    return Plan(plan.planned, [lanes])


def screenshots_off(settings: Settings) -> Gap | None:
    """The gap that stands for a screenshot if they are turned off, and else None."""
    return None if settings.screenshots else Gap("screenshots are turned off", unsupported=True)
