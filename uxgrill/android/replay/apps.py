"""Which app a recipe's `launchApp` and `stopApp` mean, and what they do to it."""

import re
from collections.abc import Mapping

from uxgrill.android.replay.actions import Action
from uxgrill.android.replay.arguments import Arguments
from uxgrill.android.replay.memory import awaited_in

_PERMISSION_GROUPS = {
    "bluetooth": ("BLUETOOTH_CONNECT", "BLUETOOTH_SCAN"),
    "calendar": ("READ_CALENDAR", "WRITE_CALENDAR"),
    "camera": ("CAMERA",),
    "contacts": ("READ_CONTACTS", "WRITE_CONTACTS"),
    "location": ("ACCESS_FINE_LOCATION", "ACCESS_COARSE_LOCATION"),
    "medialibrary": ("READ_MEDIA_AUDIO", "READ_MEDIA_IMAGES", "READ_MEDIA_VIDEO", "READ_EXTERNAL_STORAGE"),
    "microphone": ("RECORD_AUDIO",),
    "notifications": ("POST_NOTIFICATIONS",),
    "phone": ("CALL_PHONE", "ANSWER_PHONE_CALLS"),
    "sms": ("READ_SMS", "RECEIVE_SMS", "SEND_SMS"),
    "storage": ("READ_EXTERNAL_STORAGE", "WRITE_EXTERNAL_STORAGE"),
}
# Both go to the device's shell.
_DOTTED_NAME = re.compile(r"\w+(\.\w+)*", re.ASCII)
# The flavours and build types of commcare-android. Its standalone flavour has another app built in.
_COMMCARE_BUILD = re.compile(r"org\.commcare\.(dalvik|lts)(\.debug)?")


def package_to_play(header: str, declared: str) -> str:
    """The manifest's package if the header names no app or both are builds of CommCare, else the header's."""
    is_commcare = all(map(_COMMCARE_BUILD.fullmatch, (header, declared)))
    if declared == f"{header}.debug" and not is_commcare:  # the build under test would never be played
        raise ValueError(f"names {header}, but the manifest's package is {declared}; name the same in both")
    return declared if declared and (is_commcare or not header or awaited_in(header)) else header


def app_action(name: str, arguments: Arguments, header: str, stand_ins: Mapping[str, str]) -> Action:
    """Reads a `launchApp` or `stopApp`. `header` is the `appId` of its file, as written there."""
    written = arguments.text("appId")
    package = (written or stand_ins.get(header, header)).strip()
    if unset := awaited_in(package):
        raise ValueError(f"needs an appId, and ${{{unset[0]}}} is not set")
    if not _DOTTED_NAME.fullmatch(package):
        raise ValueError("needs an appId such as org.commcare.dalvik, here or in its file's header")
    if name == "stopApp":
        return lambda commands: commands.stop(package)
    clear, stop = arguments.flag("clearState"), arguments.flag("stopApp", default=True)
    # Playing on without the clean state could pass a journey that needs it, so the recipe is refused.
    if clear and header and not written and package != header.strip():
        raise ValueError(
            f"would delete the data of {package}, which the header does not name; "
            f"write `appId: {package}` there if that is meant"
        )
    arguments.ignore("clearKeychain")  # iOS only
    given = arguments.inner("permissions")
    permissions = _permissions(given.texts()) if given else {"all": True}
    return lambda commands: commands.launch(package, clear=clear, stop=stop, permissions=permissions)


def _permissions(given: dict[str, str]) -> dict[str, bool]:
    """`all` comes first, so that the others are exceptions to it."""
    permissions: dict[str, bool] = {}
    for name, value in sorted(given.items(), key=lambda pair: pair[0].lower() != "all"):
        if value.lower() not in ("allow", "deny", "unset") or not _DOTTED_NAME.fullmatch(name):
            raise ValueError("needs permissions such as {all: deny, camera: allow}")
        group = [f"android.permission.{member}" for member in _PERMISSION_GROUPS.get(name.lower(), ())]
        names = group or ["all" if name.lower() == "all" else name]
        permissions |= dict.fromkeys(names, value.lower() == "allow")
    return permissions
