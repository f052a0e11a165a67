"""What a browser driver builds on. The other names in its modules are the built-in adapters' own."""

from uxgrill.web.acting import ScriptedActing as ScriptedActing
from uxgrill.web.devtools import Devtools as Devtools, DevtoolsRealm as DevtoolsRealm
from uxgrill.web.devtools import MAX_SCREENSHOT_HEIGHT as MAX_SCREENSHOT_HEIGHT
from uxgrill.web.events import NO_ANSWER as NO_ANSWER, PageEvents as PageEvents
from uxgrill.web.fence import FencedSession as FencedSession
from uxgrill.web.realm import Realm as Realm, as_json_text as as_json_text
from uxgrill.web.session import WebSession as WebSession
from uxgrill.web.target import Aim as Aim
