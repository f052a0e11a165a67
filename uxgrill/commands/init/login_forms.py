"""Picks the form that signs in among those of a page, and writes the steps that fill it in."""

import re
from collections.abc import Sequence, Set

from attrs import frozen

from uxgrill.support.variables import LOGIN_EMAIL, LOGIN_OTP, LOGIN_PASSWORD
from uxgrill_core.driver import Probe
from uxgrill_core.measures.page.wording import SIGNS_IN

_REGISTERS = re.compile(r"regist|sign[\W_]?up|join|create|new[\W_]?pass|reset|subscribe", re.IGNORECASE)
_NAMES_A_USER = re.compile(r"user|login|e-?mail|identifier|account", re.IGNORECASE)
_NAMES_A_CODE = re.compile(
    r"one.?time|t?otp\b|otp_|2fa|mfa|passcode|authenticator|(verification|authentication).?code|^\W*code\b",
    re.IGNORECASE,
)


@frozen
class FormField:
    """A text field of a form. `words` are those of its name, label and other attributes."""

    selector: str
    type: str
    is_one_character: bool
    words: str


@frozen
class PageForm:
    """A form that may be for signing in. `words` are those of its address and its buttons."""

    words: str
    fields: tuple[FormField, ...]

    @property
    def passwords(self) -> list[FormField]:
        return [field for field in self.fields if field.type == "password"]

    @property
    def registers(self) -> bool:
        """Whether it seems to be for a new account or a new password."""
        return bool(_REGISTERS.search(" ".join([self.words, *(field.words for field in self.passwords)])))


FORMS = Probe("forms", list[PageForm])


def fields_to_fill(
    forms: Sequence[PageForm], typed: Set[str], *, is_login_page: bool
) -> dict[str, FormField]:
    """Chooses the next fields of a login, by the variable to type: user, password or one-time code.

    No variable that was `typed` already is tried again, since that could lock the account.
    """
    if LOGIN_PASSWORD in typed:
        codes = (form.fields[0] for form in forms if asks_for_a_code(form))
        return {LOGIN_OTP: code} if LOGIN_OTP not in typed and (code := next(codes, None)) else {}
    # More than one password is for registering, or for changing it.
    if with_password := [form for form in forms if len(form.passwords) == 1]:
        form = min(
            with_password, key=lambda one: (one.registers, not SIGNS_IN.search(one.words), len(one.fields))
        )
        before = form.fields[: form.fields.index(form.passwords[0])]
        user = {LOGIN_EMAIL: before[-1]} if before and LOGIN_EMAIL not in typed else {}
        return user | {LOGIN_PASSWORD: form.passwords[0]}
    # Some logins ask for the user alone at first.
    for form in (form for form in forms if not typed and len(form.fields) == 1):
        is_for_signing_in = (is_login_page or SIGNS_IN.search(form.words)) and not form.registers
        if is_for_signing_in and _NAMES_A_USER.search(f"{form.fields[0].type} {form.fields[0].words}"):
            return {LOGIN_EMAIL: form.fields[0]}
    return {}


def asks_for_a_code(form: PageForm) -> bool:
    if len(form.fields) > 1:
        return len(form.fields) >= 6 and all(field.is_one_character for field in form.fields)
    return _NAMES_A_CODE.search(form.fields[0].words) is not None


def steps_to_fill(fields: dict[str, FormField]) -> list[str]:
    steps = []
    for name, field in fields.items():
        if field.is_one_character:  # the page moves the focus from box to box
            steps += [f"click '{field.selector}'", f"keyboard type ${{{name}}}"]
        else:
            steps.append(f"fill '{field.selector}' ${{{name}}}")
    return [*steps, "press Enter"]
