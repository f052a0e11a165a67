"""The dimension clarity: the screens show nothing that only a developer would understand."""

import re
from collections.abc import Iterator

from uxgrill_core.android.developer_names import code_like_ids, developer_name, is_address_or_file, tokens
from uxgrill_core.grading.frames import ParsedFrame
from uxgrill_core.grading.rating import Rating, fail, lowest, ok, warn
from uxgrill_core.grading.strings import quoted
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.schema.captures import Role

_CHECKED_ROLES = (Role.PROMPT, Role.HINT, Role.ERROR, Role.TOAST, Role.OTHER)
_MISSING_VALUE = re.compile(r"(?<![\w-])(null|undefined|NaN)(?![\w-])")


def rate_clarity(walk: Walkthrough) -> Rating:
    """Rate whether the screens are free of field ids, developers' names and values such as `null`."""
    answers = (answer for frame in walk.frames for answer in frame.texts(Role.ANSWER))
    typed = (token for text in (*walk.journey.script.typed, *answers) for token in tokens(text))
    # A recipe's `${NAME}` is a variable, and not what was typed.
    allowed = {token.casefold() for token in (*typed, *walk.strings.plain_words) if token[:2] != "${"}
    ids = code_like_ids(walk.spec.fields, walk.strings.plain_words)
    faults = (fault for frame in walk.frames for fault in _faults(frame, allowed, ids))
    by_ocr = ", as far as OCR read them" if walk.without_roles else ""
    return lowest(faults) or ok(f"no developer's name in {walk.frame_range}{by_ocr}", *walk.frames)


def _faults(frame: ParsedFrame, allowed: set[str], ids: set[str]) -> Iterator[Rating]:
    """A rating for each id, developer's name or missing value in the frame, other than `allowed` words."""
    for prompt in frame.texts(Role.PROMPT):
        if prompt in ids:
            yield fail(f"{frame} shows the field's id {quoted(prompt)} as its question", frame)
    for token in (token for text in frame.texts(*_CHECKED_ROLES) for token in tokens(text)):
        name, missing = developer_name(token), _MISSING_VALUE.search(token)
        if not (name or missing) or token.casefold() in allowed:
            continue
        if name:
            yield fail(f"{frame} shows the developer's name {quoted(name)}", frame)
        elif missing and not is_address_or_file(token):
            yield warn(f"{frame} shows {quoted(missing[0])} where a value belongs", frame)
