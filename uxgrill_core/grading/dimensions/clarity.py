"""clarity: the screens show nothing that only a developer would understand."""

import re
from collections.abc import Iterator

from uxgrill_core.grading.frames import WalkedFrame
from uxgrill_core.grading.marks import Mark, hard, lowest, quoted, sound, span, weak
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.schema.captures import Role

_READ = (Role.PROMPT, Role.HINT, Role.ERROR, Role.TOAST, Role.OTHER)
_SURROUNDINGS = "\"'`()[]{}<>.,:;!?*\u2018\u2019\u201c\u201d\u201e«»…¿¡।،؟。"
_DEVELOPER_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)+$|/data/|#form/|#case/|\$\{")
_MISSING_VALUE = re.compile(r"(?<![\w-])(null|undefined|NaN)(?![\w-])")
_ADDRESS_OR_FILE = re.compile(r"\w@\w|://|^www\.|\w\.[A-Za-z][A-Za-z0-9]{1,4}$|\.3gp$")
_LOOKS_LIKE_AN_ID = re.compile(r"\d|[a-z][A-Z]")


def clarity(walk: Walkthrough) -> Mark:
    answers = (answer for view in walk.views for answer in view.texts(Role.ANSWER))
    typed = (token for text in (*walk.journey.script.typed, *answers) for token in _tokens(text))
    # A recipe's `${NAME}` is a variable, and not what was typed.
    excused = {token.casefold() for token in (*typed, *walk.strings.plain_words) if token[:2] != "${"}
    ids = {name for name in walk.spec.fields if _LOOKS_LIKE_AN_ID.search(name)}
    ids -= set(walk.strings.plain_words)
    faults = (fault for view in walk.views for fault in _faults(view, excused, ids))
    by_ocr = ", as far as OCR read them" if walk.without_roles else ""
    return lowest(faults) or sound(f"no developer's name in {span(walk.views)}{by_ocr}", *walk.views)


def _faults(view: WalkedFrame, excused: set[str], ids: set[str]) -> Iterator[Mark]:
    for prompt in view.texts(Role.PROMPT):
        if prompt in ids:
            yield hard(f"{view} shows the field's id {quoted(prompt)} as its question", view)
    for token in (token for text in view.texts(*_READ) for token in _tokens(text)):
        is_name, missing = _DEVELOPER_NAME.match(token), _MISSING_VALUE.search(token)
        if not (is_name or missing) or token.casefold() in excused:
            continue
        # `${child.name}` ends as a file name does.
        if _ADDRESS_OR_FILE.search(token) and not token.startswith("${"):
            continue
        if is_name:
            whole = token + "}" * (token.count("{") - token.count("}"))
            yield hard(f"{view} shows the developer's name {quoted(whole)}", view)
        elif missing:
            yield weak(f"{view} shows {quoted(missing[0])} where a value belongs", view)


def _tokens(text: str) -> list[str]:
    return [word.strip(_SURROUNDINGS) for word in text.split()]
