"""The step language of journeys."""

import difflib
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from uxgrill.inputs.step_words import Words, selector
from uxgrill.support import patterns
from uxgrill_core.schema.steps import BuiltInStep, By, Query, Selector, Step, Verb

STEP_SECONDS = 25.0
MAX_STEP_LENGTH = 100_000


class _Meaning(NamedTuple):
    does: Verb | BuiltInStep
    targets: tuple[Selector | Query, ...] = ()
    values: tuple[str, ...] = ()


def parse_step(text: str) -> Step:
    """Raises ValueError with the reason why this is no step."""
    if len(text) > MAX_STEP_LENGTH:
        raise ValueError(f"the step is longer than the limit of {MAX_STEP_LENGTH:,} characters")
    try:
        words = Words(text)
    except ValueError as error:
        raise ValueError(f"the step {error}") from None
    if is_optional := words.peek().lower() == "optional":
        words.take("")
    if words.peek() == "agent-browser":
        words.take("")
    verb = words.peek().lower()
    if is_optional and not verb:
        raise ValueError("optional needs a step after it, such as: optional click Accept")
    if verb not in _VERBS:
        close = difflib.get_close_matches(verb, _VERBS, n=1)
        advice = f"did you mean {close[0]}?" if close else f"the verbs are {', '.join(sorted(_VERBS))}"
        raise ValueError(f"unknown verb {verb}; {advice}")
    try:
        words.take("")
        meaning = _VERBS[verb](words)
        words.finish()
    except ValueError as error:
        raise ValueError(f"{verb} {error}") from None
    return Step(text.strip(), verb, *meaning, optional=is_optional)


def _on_element(verb: Verb, words: Words) -> _Meaning:
    return _Meaning(verb, (words.selector(),))


def _with_text(verb: Verb, words: Words) -> _Meaning:
    return _Meaning(verb, (words.selector(),), (" ".join(words.rest("text")),))


def _click(words: Words) -> _Meaning:
    return _on_element(Verb.CLICK_INTO_NEW_TAB if words.flag("--new-tab") else Verb.CLICK, words)


_KEY_NAMES = (
    "Alt ArrowDown ArrowLeft ArrowRight ArrowUp Backspace Control Delete End Enter Escape Home Insert Meta "
    "PageDown PageUp Shift Space Tab"
)
_KEYS = {key.lower(): key for key in _KEY_NAMES.split()} | {
    "cmd": "Meta",
    "controlormeta": "ControlOrMeta",
    "ctrl": "Control",
    "esc": "Escape",
    "return": "Enter",
}


def _press(words: Words) -> _Meaning:
    keys = words.take("a key, such as Enter").split("+")
    return _Meaning(Verb.PRESS, values=("+".join(_KEYS.get(key.lower(), key) for key in keys),))


def _keyboard(words: Words) -> _Meaning:
    verb = Verb.TYPE if words.choice(("type", "inserttext")) == "type" else Verb.INSERT_TEXT
    return _Meaning(verb, values=(" ".join(words.rest("text")),))


_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def _is_number(word: str) -> bool:
    return re.fullmatch("[0-9]{1,9}", word) is not None


def _scroll(words: Words) -> _Meaning:
    within = words.option("-s", "--selector")
    direction = words.choice(tuple(_DIRECTIONS)) if words and not _is_number(words.peek()) else "down"
    distance = int(words.take("")) if _is_number(words.peek()) else 300
    targets = () if within is None else (selector(within),)
    return _Meaning(Verb.SCROLL, targets, tuple(str(sign * distance) for sign in _DIRECTIONS[direction]))


_WAIT_STATES = {
    "visible": BuiltInStep.WAIT_VISIBLE,
    "attached": BuiltInStep.WAIT_ATTACHED,
    "hidden": BuiltInStep.WAIT_HIDDEN,
    "detached": BuiltInStep.WAIT_DETACHED,
}
_LOAD_STATES = ("load", "domcontentloaded", "networkidle")


def _wait(words: Words) -> _Meaning:
    if words.flag("--fn", "-f"):
        raise ValueError("--fn is not supported; wait for its effect, with `wait SEL` or `wait --text TEXT`")
    if words.flag("--download", "-d"):
        raise ValueError("--download is not supported; wait for what the page shows, with `wait --text TEXT`")
    if (text := words.option("-t", "--text")) is not None:
        return _Meaning(BuiltInStep.WAIT_TEXT, values=(text,))
    if (glob := words.option("-u", "--url")) is not None:
        patterns.compile_pattern(patterns.from_glob(glob))
        return _Meaning(
            BuiltInStep.WAIT_OTHER_URL if words.flag("--not") else BuiltInStep.WAIT_URL, values=(glob,)
        )
    if (path := words.option("--path")) is not None:
        if not path.startswith(("/", "${")):
            raise ValueError("--path needs a path that starts with /")
        return _Meaning(
            BuiltInStep.WAIT_OTHER_PATH if words.flag("--not") else BuiltInStep.WAIT_PATH, values=(path,)
        )
    if (load := words.option("-l", "--load")) is not None:
        return _Meaning(BuiltInStep.WAIT_LOAD, values=(Words(load).choice(_LOAD_STATES),))
    if _is_number(words.peek()):
        if int(words.peek()) > STEP_SECONDS * 1000:
            raise ValueError(f"may last {STEP_SECONDS * 1000:.0f} ms at most")
        return _Meaning(BuiltInStep.PAUSE, values=(words.take(""),))
    state = Words(words.option("--state") or "visible").choice(tuple(_WAIT_STATES))
    return _Meaning(_WAIT_STATES[state], (words.selector(),))


_FIND_BY = ("role", "text", "label", "placeholder", "alt", "title", "testid", "first", "last", "nth")
_FIND_ACTIONS: dict[str, Verb | BuiltInStep] = {
    "click": Verb.CLICK,
    "fill": Verb.FILL,
    "check": Verb.CHECK,
    "hover": Verb.HOVER,
    "text": BuiltInStep.WAIT_ATTACHED,
}


def _find(words: Words) -> _Meaning:
    name, exact = words.option("--name"), words.flag("--exact")
    by = words.choice(_FIND_BY)
    if name is not None and by != "role":
        raise ValueError("takes --name only with role")
    target: Selector | Query
    if by == "nth":
        if not _is_number(words.peek()):
            raise ValueError("nth needs an index, counted from 0")
        target = words.selector(int(words.take("")))
    elif by in ("first", "last"):
        target = words.selector(0 if by == "first" else -1)
    else:
        target = Query(By(by), words.take(f"a {by}"), name, exact)
    does = _FIND_ACTIONS[words.choice(tuple(_FIND_ACTIONS)) if words else "click"]
    return _Meaning(does, (target,), (" ".join(words.rest("text")),) if does is Verb.FILL else ())


def _get(words: Words) -> _Meaning:
    if words.peek().lower() == "cdp-url":
        raise ValueError("cdp-url is not supported; it says nothing about the page, so remove the step")
    what = words.choice(("text", "html", "value", "count", "box", "styles", "attr", "title", "url"))
    if what in ("title", "url"):
        return _Meaning(BuiltInStep.READ)
    target = words.selector()
    if what == "attr":
        words.take("an attribute name")
    return _Meaning(BuiltInStep.READ) if what == "count" else _Meaning(BuiltInStep.WAIT_ATTACHED, (target,))


def _is(words: Words) -> _Meaning:
    state = words.choice(("visible", "enabled", "checked"))
    return _Meaning(Verb.EXPECT, (words.selector(),), (state,))


def _snapshot(words: Words) -> _Meaning:
    for names in (("-i", "--interactive"), ("-c", "--compact"), ("-C", "--cursor"), ("-u", "--urls")):
        words.flag(*names)
    words.option("-d", "--depth")
    words.option("-s", "--selector")
    return _Meaning(BuiltInStep.READ)


_VERBS: dict[str, Callable[[Words], _Meaning]] = {
    "open": lambda words: _Meaning(BuiltInStep.OPEN, values=(words.take("a location"),)),
    "back": lambda _: _Meaning(Verb.BACK),
    "forward": lambda _: _Meaning(Verb.FORWARD),
    "reload": lambda _: _Meaning(Verb.RELOAD),
    "click": _click,
    "dblclick": partial(_on_element, Verb.DOUBLE_CLICK),
    "hover": partial(_on_element, Verb.HOVER),
    "focus": partial(_on_element, Verb.FOCUS),
    "scrollintoview": partial(_on_element, Verb.SCROLL_INTO_VIEW),
    "check": partial(_on_element, Verb.CHECK),
    "uncheck": partial(_on_element, Verb.UNCHECK),
    "fill": partial(_with_text, Verb.FILL),
    "type": partial(_with_text, Verb.TYPE),
    "press": _press,
    "keyboard": _keyboard,
    "select": lambda words: _Meaning(Verb.SELECT, (words.selector(),), tuple(words.rest("a value"))),
    "upload": lambda words: _Meaning(Verb.UPLOAD, (words.selector(),), (words.take("a file"),)),
    "drag": lambda words: _Meaning(Verb.DRAG, (words.selector(), words.selector())),
    "scroll": _scroll,
    "wait": _wait,
    "find": _find,
    "get": _get,
    "is": _is,
    "snapshot": _snapshot,
}
