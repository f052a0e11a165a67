"""Reads viewports, given as a preset, a device or a size."""

import re

from attrs import evolve

from uxgrill.inputs.yaml_tree import YamlValue
from uxgrill_core.schema import Device, Preferences, Screen, Viewport
from uxgrill_core.schema.viewport import DEVICES, PRESETS

MAX_SIDE = 10_000

_PREFERENCE_KEYS = ("color-scheme", "reduced-motion", "forced-colors", "locale")
_KNOWN = {name.lower().replace(" ", ""): Viewport(name, one) for name, one in (PRESETS | DEVICES).items()}
_SIZE = re.compile(r"([0-9]{1,9})\s*[xX\u00d7]\s*([0-9]{1,9})")


def parse_device_size(text: str) -> Device:
    size = _SIZE.fullmatch(text.strip())
    if not size or not all(0 < int(side) <= MAX_SIDE for side in size.groups()):
        raise ValueError(f"must be WIDTHxHEIGHT, such as 1440x900, with sides from 1 to {MAX_SIDE}")
    return Device(Screen(int(size[1]), int(size[2])))


def _known_viewport(name: str) -> Viewport | None:
    """The preset or device of this name in any letter case, under its usual spelling."""
    return _KNOWN.get("".join(name.lower().split()))


def choose_viewports(names: list[str], defined: tuple[Viewport, ...]) -> tuple[Viewport, ...]:
    """The viewports that `--viewport` asks for. A name that the manifest defines keeps that definition."""
    by_name = {viewport.name.lower(): viewport for viewport in defined} | {v.name: v for v in defined}
    chosen = (
        by_name.get(name) or by_name.get(name.lower()) or _known_viewport(name) or _viewport_of_size(name)
        for name in names
    )
    return tuple(dict.fromkeys(chosen)) or defined


def _viewport_of_size(name: str) -> Viewport:
    try:
        device = parse_device_size(name)
    except ValueError:
        advice = f"use WIDTHxHEIGHT (to {MAX_SIDE}) or one of: {', '.join(PRESETS | DEVICES)}"
        raise ValueError(f"unknown viewport {name}; {advice}") from None
    return Viewport(f"{device.screen.width}x{device.screen.height}", device)


def read_viewport(entry: YamlValue) -> Viewport | None:
    """Reads one entry of a manifest's `viewports`. An unknown device only warns, and is later skipped."""
    keys = entry.fields("name", "viewport", "device", "expected-width", *_PREFERENCE_KEYS)
    if keys is None or (name := keys["name"].required().text()) is None:
        return None
    if "|" in name:
        keys["name"].defect("a viewport's name cannot hold |")
    device = None
    if keys["viewport"]:
        device = keys["viewport"].parsed(parse_device_size)
    elif known := _known_viewport(keys["device"].text() or name):
        device = known.device
    elif keys["device"]:
        keys["device"].warn(f"this device is unknown, so {name} will be skipped; known: {', '.join(DEVICES)}")
    else:
        entry.defect(f"the viewport {name} needs a viewport (WIDTHxHEIGHT) or a device")
    preferences = Preferences(
        dark_mode=keys["color-scheme"].choice("light", "dark") == "dark",
        reduced_motion=keys["reduced-motion"].flag(),
        forced_colors=keys["forced-colors"].flag(),
        locale=keys["locale"].parsed(_parse_locale),
    )
    expected_width = keys["expected-width"].integer(1, MAX_SIDE)
    return Viewport(name, device and evolve(device, preferences=preferences), expected_width)


def _parse_locale(text: str) -> str:
    if not re.fullmatch("[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", text.strip()):
        raise ValueError("must be a language tag, such as de or pt-BR")
    language, *rest = re.split("[-_]", text.strip())
    return "-".join([language.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)])
