"""Parses the steps of journeys, such as `click "#buy"` or `wait --text Paid`."""

import difflib
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from uxgrill.support import patterns
from uxgrill_core.schema.steps import BuiltInStep, By, Query, Selector, Step, Verb

STEP_SECONDS = 25.0
MAX_STEP_LENGTH = 100_000

_PART = re.compile(r"""(\s+)|'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|([^\s'"\\]+)""", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_OPTION = re.compile(r"--?[A-Za-z].*", re.DOTALL)


class _Word(NamedTuple):
    text: str
    quoted: bool


class StepWords:
    """The words and options of a step, which a parser takes one by one. Every mistake is a ValueError."""

    def __init__(self, step: str) -> None:
        self._words = _split_words(step)

    def __bool__(self) -> bool:
        return bool(self._words)

    def peek(self) -> str:
        return self._words[0].text if self._words else ""

    def take(self, what: str) -> str:
        """Removes and returns the next word. `what` says in the error what is missing."""
        if not self._words:
            hint = '; in YAML an unquoted # starts a comment, so write "#id"' if what == "a selector" else ""
            raise ValueError(f"needs {what}{hint}")
        if not self._words[0].quoted and _OPTION.fullmatch(self.peek()):
            raise ValueError(f"has no option {self.peek()}; if that is text, put it in quotes")
        return self._words.pop(0).text

    def choice(self, choices: tuple[str, ...]) -> str:
        listed = f"one of {', '.join(choices)}"
        word = self.take(listed)
        if word.lower() not in choices:
            raise ValueError(f"needs {listed}, not {word}")
        return word.lower()

    def selector(self, index: int | None = None) -> Selector:
        return selector(self.take("a selector"), index)

    def rest(self, what: str) -> list[str]:
        """Takes all the words that are left, of which there must be at least one."""
        taken = [self.take(what)]
        while self:
            taken.append(self.take(what))
        return taken

    def flag(self, *names: str) -> bool:
        """Removes an option that takes no value, and returns whether it was there."""
        return self._remove(names) is not None

    def option(self, *names: str) -> str | None:
        """Removes an option with its value, and returns the value."""
        position = self._remove(names)
        if position is None:
            return None
        if position == len(self._words):
            raise ValueError(f"needs a value after {names[-1]}")
        return self._words.pop(position).text

    def finish(self) -> None:
        """Raises ValueError if any word is left over."""
        if self:
            raise ValueError(f"does not take {self.take('')}; put a selector or name with spaces in quotes")

    def _remove(self, names: tuple[str, ...]) -> int | None:
        for position, word in enumerate(self._words):
            if not word.quoted and word.text in names:
                del self._words[position]
                return position
        return None


def selector(source: str, index: int | None = None) -> Selector:
    """Makes a selector. Raises ValueError if it is empty, or a snapshot reference such as `@e1`."""
    if re.fullmatch(r"(@|ref=)e\d+", source):
        raise ValueError(f"cannot use the reference {source}; name the element by CSS, text= or `find role`")
    if not source.strip():
        raise ValueError("needs a selector that is not empty")
    return Selector(source, index)


def _split_words(step: str) -> list[_Word]:
    """Splits a step into words at spaces, with quotes and backslashes as in a shell."""
    words: list[_Word] = []
    position, in_word = 0, False
    while position < len(step):
        part = _PART.match(step, position)
        if part is None:
            is_backslash = step[position] == "\\"
            raise ValueError("ends in a backslash" if is_backslash else "has a quote that is never closed")
        space, single, double, escaped, bare = part.groups()
        if not space:
            text = _ESCAPE.sub(r"\1", double) if double else single or escaped or bare or ""
            start = words.pop() if in_word else _Word("", quoted=bare is None)
            words.append(_Word(start.text + text, start.quoted))
        position, in_word = part.end(), not space
    return words


class _Action(NamedTuple):
    """What a step does, to which elements, and with which values."""

    does: Verb | BuiltInStep
    targets: tuple[Selector | Query, ...] = ()
    values: tuple[str, ...] = ()


def parse_step(text: str) -> Step:
    """Parses one step of a journey. Raises ValueError with the reason if the text is not a valid step."""
    if len(text) > MAX_STEP_LENGTH:
        raise ValueError(f"the step is longer than the limit of {MAX_STEP_LENGTH:,} characters")
    try:
        words = StepWords(text)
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
        action = _VERBS[verb](words)
        words.finish()
    except ValueError as error:
        raise ValueError(f"{verb} {error}") from None
    return Step(text.strip(), verb, *action, optional=is_optional)


def _parse_target(verb: Verb, words: StepWords) -> _Action:
    return _Action(verb, (words.selector(),))


def _parse_target_and_text(verb: Verb, words: StepWords) -> _Action:
    return _Action(verb, (words.selector(),), (" ".join(words.rest("text")),))


def _parse_click(words: StepWords) -> _Action:
    return _parse_target(Verb.CLICK_INTO_NEW_TAB if words.flag("--new-tab") else Verb.CLICK, words)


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


def _parse_press(words: StepWords) -> _Action:
    keys = words.take("a key, such as Enter").split("+")
    return _Action(Verb.PRESS, values=("+".join(_KEYS.get(key.lower(), key) for key in keys),))


def _parse_keyboard(words: StepWords) -> _Action:
    verb = Verb.TYPE if words.choice(("type", "inserttext")) == "type" else Verb.INSERT_TEXT
    return _Action(verb, values=(" ".join(words.rest("text")),))


_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def _is_number(word: str) -> bool:
    return re.fullmatch("[0-9]{1,9}", word) is not None


def _parse_scroll(words: StepWords) -> _Action:
    within = words.option("-s", "--selector")
    direction = words.choice(tuple(_DIRECTIONS)) if words and not _is_number(words.peek()) else "down"
    distance = int(words.take("")) if _is_number(words.peek()) else 300
    targets = () if within is None else (selector(within),)
    return _Action(Verb.SCROLL, targets, tuple(str(sign * distance) for sign in _DIRECTIONS[direction]))


_WAIT_STATES = {
    "visible": BuiltInStep.WAIT_VISIBLE,
    "attached": BuiltInStep.WAIT_ATTACHED,
    "hidden": BuiltInStep.WAIT_HIDDEN,
    "detached": BuiltInStep.WAIT_DETACHED,
}
_LOAD_STATES = ("load", "domcontentloaded", "networkidle")


def _parse_wait(words: StepWords) -> _Action:
    if words.flag("--fn", "-f"):
        raise ValueError("--fn is not supported; wait for its effect, with `wait SEL` or `wait --text TEXT`")
    if words.flag("--download", "-d"):
        raise ValueError("--download is not supported; wait for what the page shows, with `wait --text TEXT`")
    if (text := words.option("-t", "--text")) is not None:
        return _Action(BuiltInStep.WAIT_TEXT, values=(text,))
    if (glob := words.option("-u", "--url")) is not None:
        patterns.compile_pattern(patterns.from_glob(glob))
        does = BuiltInStep.WAIT_OTHER_URL if words.flag("--not") else BuiltInStep.WAIT_URL
        return _Action(does, values=(glob,))
    if (path := words.option("--path")) is not None:
        if not path.startswith(("/", "${")):
            raise ValueError("--path needs a path that starts with /")
        does = BuiltInStep.WAIT_OTHER_PATH if words.flag("--not") else BuiltInStep.WAIT_PATH
        return _Action(does, values=(path,))
    if (load := words.option("-l", "--load")) is not None:
        return _Action(BuiltInStep.WAIT_LOAD, values=(StepWords(load).choice(_LOAD_STATES),))
    if _is_number(words.peek()):
        if int(words.peek()) > STEP_SECONDS * 1000:
            raise ValueError(f"may last {STEP_SECONDS * 1000:.0f} ms at most")
        return _Action(BuiltInStep.PAUSE, values=(words.take(""),))
    state = StepWords(words.option("--state") or "visible").choice(tuple(_WAIT_STATES))
    return _Action(_WAIT_STATES[state], (words.selector(),))


_FIND_BY = ("role", "text", "label", "placeholder", "alt", "title", "testid", "first", "last", "nth")
_FIND_ACTIONS: dict[str, Verb | BuiltInStep] = {
    "click": Verb.CLICK,
    "fill": Verb.FILL,
    "check": Verb.CHECK,
    "hover": Verb.HOVER,
    "text": BuiltInStep.WAIT_ATTACHED,
}


def _parse_find(words: StepWords) -> _Action:
    """Parses `find BY VALUE [ACTION]`, which acts on an element found by its role, text or the like."""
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
    return _Action(does, (target,), (" ".join(words.rest("text")),) if does is Verb.FILL else ())


def _parse_get(words: StepWords) -> _Action:
    """Parses `get`. The value is not used, so the step at most waits for its element."""
    if words.peek().lower() == "cdp-url":
        raise ValueError("cdp-url is not supported; it says nothing about the page, so remove the step")
    what = words.choice(("text", "html", "value", "count", "box", "styles", "attr", "title", "url"))
    if what in ("title", "url"):
        return _Action(BuiltInStep.READ)
    target = words.selector()
    if what == "attr":
        words.take("an attribute name")
    return _Action(BuiltInStep.READ) if what == "count" else _Action(BuiltInStep.WAIT_ATTACHED, (target,))


def _parse_is(words: StepWords) -> _Action:
    state = words.choice(("visible", "enabled", "checked"))
    return _Action(Verb.EXPECT, (words.selector(),), (state,))


def _parse_snapshot(words: StepWords) -> _Action:
    """Parses `snapshot`, which does nothing. Its options are accepted and ignored."""
    for names in (("-i", "--interactive"), ("-c", "--compact"), ("-C", "--cursor"), ("-u", "--urls")):
        words.flag(*names)
    words.option("-d", "--depth")
    words.option("-s", "--selector")
    return _Action(BuiltInStep.READ)


# Each verb with its parser, which takes the words after the verb.
_VERBS: dict[str, Callable[[StepWords], _Action]] = {
    "open": lambda words: _Action(BuiltInStep.OPEN, values=(words.take("a location"),)),
    "back": lambda _: _Action(Verb.BACK),
    "forward": lambda _: _Action(Verb.FORWARD),
    "reload": lambda _: _Action(Verb.RELOAD),
    "click": _parse_click,
    "dblclick": partial(_parse_target, Verb.DOUBLE_CLICK),
    "hover": partial(_parse_target, Verb.HOVER),
    "focus": partial(_parse_target, Verb.FOCUS),
    "scrollintoview": partial(_parse_target, Verb.SCROLL_INTO_VIEW),
    "check": partial(_parse_target, Verb.CHECK),
    "uncheck": partial(_parse_target, Verb.UNCHECK),
    "fill": partial(_parse_target_and_text, Verb.FILL),
    "type": partial(_parse_target_and_text, Verb.TYPE),
    "press": _parse_press,
    "keyboard": _parse_keyboard,
    "select": lambda words: _Action(Verb.SELECT, (words.selector(),), tuple(words.rest("a value"))),
    "upload": lambda words: _Action(Verb.UPLOAD, (words.selector(),), (words.take("a file"),)),
    "drag": lambda words: _Action(Verb.DRAG, (words.selector(), words.selector())),
    "scroll": _parse_scroll,
    "wait": _parse_wait,
    "find": _parse_find,
    "get": _parse_get,
    "is": _parse_is,
    "snapshot": _parse_snapshot,
}
