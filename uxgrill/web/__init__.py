"""What a browser driver builds on. The other names in its modules are the built-in adapters' own."""

from uxgrill.web.acting import ScriptedActing
from uxgrill.web.devtools import Devtools, DevtoolsRealm
from uxgrill.web.events import NO_ANSWER, PageEvents
from uxgrill.web.fence import FencedSession
from uxgrill.web.realm import Realm, as_json_text
from uxgrill.web.session import MAX_SCREENSHOT_HEIGHT, WebSession
from uxgrill.web.target import Aim

__all__ = [
    "MAX_SCREENSHOT_HEIGHT",
    "NO_ANSWER",
    "Aim",
    "Devtools",
    "DevtoolsRealm",
    "FencedSession",
    "PageEvents",
    "Realm",
    "ScriptedActing",
    "WebSession",
    "as_json_text",
]
