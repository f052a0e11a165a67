"""The dimension clarity: the screens show nothing that only a developer would understand."""

import re
from collections.abc import Iterator

from uxgrill_core.android.developer_names import (
    SPREADSHEET_ERROR,
    code_like_ids,
    developer_name,
    is_address_or_file,
    tokens,
)
from uxgrill_core.grading.frames import ParsedFrame
from uxgrill_core.grading.rating import Rating, fail, lowest, ok, warn
from uxgrill_core.grading.strings import quoted
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.schema.captures import Role

_CHECKED_ROLES = (Role.PROMPT, Role.HINT, Role.ERROR, Role.TOAST, Role.OTHER)
_MISSING_VALUE = re.compile(r"(?<![\w-])(null|undefined|NaN)(?![\w-])")
# What a spreadsheet or a template leaves where it fails: #VALUE!, #¿NOMBRE?, {{name}}.
_FAILED_TEXT = re.compile(rf"{SPREADSHEET_ERROR.pattern}|\[object Object\]|\{{\{{[^{{}}]+\}}\}}")
# A record's id ends in a serial number, as in hh_0042. The q_101 of a questionnaire does not count.
_RECORD_ID = re.compile(r"(?!(q|question|field)\d*_)(\w+_[a-z]?\d{3,}[a-z]?|[a-z]+_0\d)", re.IGNORECASE)


def words_of(walk: Walkthrough, role: Role) -> set[str]:
    """The words of a journey's answers, with all that it typed, or of its case data."""
    texts = [text for frame in walk.frames for text in frame.texts(role)]
    texts += walk.journey.script.typed if role is Role.ANSWER else ()
    # A recipe's `${NAME}` is a variable, and not what was typed.
    return {token.casefold() for text in texts for token in tokens(text) if token[:2] != "${"}


def rate_clarity(walk: Walkthrough, stored: set[str]) -> Rating:
    """Rate whether the screens are free of developers' names. `stored` are the words of the run's data."""
    allowed = words_of(walk, Role.ANSWER).union(map(str.casefold, walk.strings.plain_words))
    faults = (fault for frame in walk.frames for fault in _faults(frame, walk, allowed, stored))
    by_ocr = ", as far as OCR read them" if walk.without_roles else ""
    return lowest(faults) or ok(f"no developer's name in {walk.frame_range}{by_ocr}", *walk.frames)


def _faults(frame: ParsedFrame, walk: Walkthrough, allowed: set[str], stored: set[str]) -> Iterator[Rating]:
    """A rating for each id, developer's name or missing value in the frame, other than `allowed` words."""
    prompts, texts = frame.texts(Role.PROMPT), frame.texts(*_CHECKED_ROLES)
    for field in sorted(code_like_ids(walk.spec.fields, walk.strings.plain_words).intersection(prompts)):
        yield fail(f"{frame} shows the field's id {quoted(field)} as its question", frame)
    for failed in _FAILED_TEXT.findall("\n".join(texts)):
        yield fail(f"{frame} shows {quoted(failed)} in place of a text", frame)
    for token in (token for text in texts for token in tokens(text)):
        name, missing = developer_name(token), _MISSING_VALUE.search(token)
        if not (name or missing) or token.casefold() in allowed:
            continue
        # A name that is a whole prompt or choice needs both signs of being data, and any other needs one.
        signs_of_data = (token.casefold() in stored) + bool(_RECORD_ID.fullmatch(token))
        needed = 2 if [token] in map(tokens, frame.texts(Role.PROMPT, Role.HINT)) else 1
        if name and (signs_of_data < needed or token in walk.spec.fields):
            yield fail(f"{frame} shows the developer's name {quoted(name)}", frame)
        elif missing and not is_address_or_file(token):
            yield warn(f"{frame} shows {quoted(missing[0])} where a value belongs", frame)
