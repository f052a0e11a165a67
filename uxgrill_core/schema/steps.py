"""Journey steps, parsed: what to do, to which element, with which text."""

from enum import StrEnum

from attrs import frozen


class By(StrEnum):
    """How a query finds elements."""

    CSS = "css"
    XPATH = "xpath"
    TEXT = "text"
    ROLE = "role"
    NAME = "name"
    LABEL = "label"
    PLACEHOLDER = "placeholder"
    ALT = "alt"
    TITLE = "title"
    TEST_ID = "testid"


@frozen
class Query:
    """A search for elements in the current page, open shadow roots included.

    Text and names match as case-insensitive substrings unless `exact`. `name` narrows a role by accessible
    name. `index` picks one match, -1 the last; without it a driver acts on the first visible match. `frame`
    is where to look in place of the top document, as the probe `SHOWN_FRAMES` gave it.
    """

    by: By
    value: str
    name: str | None = None
    exact: bool = False
    index: int | None = None
    frame: str | None = None


class Verb(StrEnum):
    """What a driver is asked to do. Comments give the action's `values`."""

    BACK = "back"
    FORWARD = "forward"
    RELOAD = "reload"
    CLICK = "click"
    CLICK_INTO_NEW_TAB = "click-into-new-tab"
    DOUBLE_CLICK = "double-click"
    HOVER = "hover"
    FOCUS = "focus"
    SCROLL_INTO_VIEW = "scroll-into-view"
    SCROLL = "scroll"  # pixels right, pixels down; scrolls the page when there is no target
    FILL = "fill"  # text
    TYPE = "type"  # text, added at the end of the target, or at the focus when there is none
    INSERT_TEXT = "insert-text"  # text
    PRESS = "press"  # key
    CHECK = "check"
    UNCHECK = "uncheck"
    SELECT = "select"  # values or labels
    UPLOAD = "upload"  # file path
    DRAG = "drag"
    EXPECT = "expect"  # visible, enabled or checked; changes nothing, and fails unless the target is so


@frozen
class Action:
    """One thing for a driver to do to a page: a verb with its target elements and values.

    `confirm`: a dialog that it brings up gets an OK. An error must not quote what `mask` selects.
    """

    verb: Verb
    targets: tuple[Query, ...] = ()
    values: tuple[str, ...] = ()
    confirm: bool = True
    mask: tuple[str, ...] = ()


class BuiltInStep(StrEnum):
    """Steps that the collector carries out itself, the same way on every driver."""

    OPEN = "open"  # location
    PAUSE = "pause"  # milliseconds
    WAIT_VISIBLE = "wait-visible"
    WAIT_HIDDEN = "wait-hidden"
    WAIT_DETACHED = "wait-detached"
    WAIT_ATTACHED = "wait-attached"
    WAIT_TEXT = "wait-text"  # text
    WAIT_URL = "wait-url"  # glob
    WAIT_OTHER_URL = "wait-other-url"  # glob
    WAIT_PATH = "wait-path"  # path
    WAIT_OTHER_PATH = "wait-other-path"  # path
    WAIT_LOAD = "wait-load"  # load state
    READ = "read"  # a read whose answer is discarded and that needs no element


@frozen
class Selector:
    """A step's `SEL` as written: CSS, XPath or `text=`, falling back to a name and then to text."""

    source: str
    index: int | None = None


@frozen
class Step:
    """A parsed step. `text` is the step as written and `word` its verb. Variables are not yet filled in."""

    text: str
    word: str
    does: Verb | BuiltInStep
    targets: tuple[Selector | Query, ...] = ()
    values: tuple[str, ...] = ()
    optional: bool = False
