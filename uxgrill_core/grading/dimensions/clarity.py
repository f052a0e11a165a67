"""clarity: the screens show nothing that only a developer would understand."""

import re
from collections.abc import Iterator

from uxgrill_core.android.developer_names import developer_name, is_address_or_file, telling_ids, tokens
from uxgrill_core.grading.frames import WalkedFrame
from uxgrill_core.grading.marks import Mark, hard, lowest, quoted, sound, span, weak
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.schema.captures import Role

_READ = (Role.PROMPT, Role.HINT, Role.ERROR, Role.TOAST, Role.OTHER)
_MISSING_VALUE = re.compile(r"(?<![\w-])(null|undefined|NaN)(?![\w-])")


def clarity(walk: Walkthrough) -> Mark:
    answers = (answer for view in walk.views for answer in view.texts(Role.ANSWER))
    typed = (token for text in (*walk.journey.script.typed, *answers) for token in tokens(text))
    # A recipe's `${NAME}` is a variable, and not what was typed.
    excused = {token.casefold() for token in (*typed, *walk.strings.plain_words) if token[:2] != "${"}
    ids = telling_ids(walk.spec.fields, walk.strings.plain_words)
    faults = (fault for view in walk.views for fault in _faults(view, excused, ids))
    by_ocr = ", as far as OCR read them" if walk.without_roles else ""
    return lowest(faults) or sound(f"no developer's name in {span(walk.views)}{by_ocr}", *walk.views)


def _faults(view: WalkedFrame, excused: set[str], ids: set[str]) -> Iterator[Mark]:
    for prompt in view.texts(Role.PROMPT):
        if prompt in ids:
            yield hard(f"{view} shows the field's id {quoted(prompt)} as its question", view)
    for token in (token for text in view.texts(*_READ) for token in tokens(text)):
        name, missing = developer_name(token), _MISSING_VALUE.search(token)
        if not (name or missing) or token.casefold() in excused:
            continue
        if name:
            yield hard(f"{view} shows the developer's name {quoted(name)}", view)
        elif missing and not is_address_or_file(token):
            yield weak(f"{view} shows {quoted(missing[0])} where a value belongs", view)
