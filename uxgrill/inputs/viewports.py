"""Viewports by name, device or size."""

import re

from uxgrill_core.schema import Device, Screen, Viewport
from uxgrill_core.schema.viewport import DEVICES, PRESETS

MAX_SIDE = 10_000

_SIZE = re.compile(r"([0-9]{1,9})\s*[xX\u00d7]\s*([0-9]{1,9})")


def sized_device(text: str) -> Device:
    size = _SIZE.fullmatch(text.strip())
    if not size or not all(0 < int(side) <= MAX_SIDE for side in size.groups()):
        raise ValueError(f"must be WIDTHxHEIGHT, such as 1440x900, with sides from 1 to {MAX_SIDE}")
    return Device(Screen(int(size[1]), int(size[2])))


def known_viewport(name: str) -> Viewport | None:
    """The preset or device of this name in any letter case, under its usual spelling."""
    wanted = "".join(name.lower().split())
    for known, device in (PRESETS | DEVICES).items():
        if known.lower().replace(" ", "") == wanted:
            return Viewport(known, device)
    return None


def choose_viewports(names: list[str], defined: tuple[Viewport, ...]) -> tuple[Viewport, ...]:
    """The viewports that `--viewport` asks for. A name that the manifest defines keeps that definition."""
    by_name = {viewport.name.lower(): viewport for viewport in defined} | {v.name: v for v in defined}
    chosen = (
        by_name.get(name) or by_name.get(name.lower()) or known_viewport(name) or _sized(name)
        for name in names
    )
    return tuple(dict.fromkeys(chosen)) or defined


def _sized(name: str) -> Viewport:
    try:
        device = sized_device(name)
    except ValueError:
        known = ", ".join(PRESETS | DEVICES)
        raise ValueError(
            f"unknown viewport {name}; use WIDTHxHEIGHT (to {MAX_SIDE}) or one of: {known}"
        ) from None
    return Viewport(f"{device.screen.width}x{device.screen.height}", device)
