"""What all web drivers share: the in-page probes, axe, and the walk through a page's frames."""

from uxgrill.web.acting import ScriptedActing
from uxgrill.web.browsers import (
    CHROMIUM_BROWSERS,
    CHROMIUM_SHELLS,
    CHROMIUM_SPEED_FLAGS,
    FIREFOX_BROWSERS,
    HUSH_FIRST_RESIZE,
    scratch_variables,
)
from uxgrill.web.devtools import DISPATCH, Devtools, DevtoolsRealm, tab_events
from uxgrill.web.events import NO_ANSWER, PageEvents
from uxgrill.web.fence import STAY_STATUS, FencedSession
from uxgrill.web.owned_session import OwnedSession
from uxgrill.web.pictures import capture_viewport, capture_whole_page
from uxgrill.web.realm import Realm, as_json_text, call
from uxgrill.web.reuse import Sessions, wipe
from uxgrill.web.scripts import AXE_FILE, install_axe
from uxgrill.web.session import MAX_SCREENSHOT_HEIGHT, WebSession
from uxgrill.web.sign_in import (
    KEEP_PASSWORD_IN_TAB,
    READ_STORAGE,
    PostGuard,
    restore_storage,
    with_credentials,
)
from uxgrill.web.target import Aim, Point, StepTarget

__all__ = [
    "AXE_FILE",
    "CHROMIUM_BROWSERS",
    "CHROMIUM_SHELLS",
    "CHROMIUM_SPEED_FLAGS",
    "DISPATCH",
    "FIREFOX_BROWSERS",
    "HUSH_FIRST_RESIZE",
    "KEEP_PASSWORD_IN_TAB",
    "MAX_SCREENSHOT_HEIGHT",
    "NO_ANSWER",
    "READ_STORAGE",
    "STAY_STATUS",
    "Aim",
    "Devtools",
    "DevtoolsRealm",
    "FencedSession",
    "OwnedSession",
    "PageEvents",
    "Point",
    "PostGuard",
    "Realm",
    "ScriptedActing",
    "Sessions",
    "StepTarget",
    "WebSession",
    "as_json_text",
    "call",
    "capture_viewport",
    "capture_whole_page",
    "install_axe",
    "restore_storage",
    "scratch_variables",
    "tab_events",
    "wipe",
    "with_credentials",
]
