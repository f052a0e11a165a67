"""Signs in by filling in one form after another, and keeps the steps for the manifest."""

import os
import re
from typing import Any

from attrs import frozen

from uxgrill.collect.page.load import was_redirected
from uxgrill.collect.page.settle import WaitOptions, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.steps import StepRunner
from uxgrill.commands.init.browser_reader import SECONDS, BrowserReader
from uxgrill.commands.init.login_forms import FORMS, FormField, asks_for_a_code, fields_to_fill, steps_to_fill
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.http_reader import UnreadableError
from uxgrill.inputs.steps import STEP_SECONDS, parse_step
from uxgrill.support import patterns, urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.one_time_codes import read_otp_secret
from uxgrill.support.variables import LOGIN_EMAIL, LOGIN_OTP, LOGIN_PASSWORD
from uxgrill_core.driver import DriverError, NavigationError, Stateful, probes
from uxgrill_core.measures.page.wording import SIGNS_IN
from uxgrill_core.schema.manifest import Persona
from uxgrill_core.triage.records import PLACEHOLDER, pattern_of

USER_VARIABLE, PASSWORD_VARIABLE, OTP_VARIABLE = "UXGRILL_USER", "UXGRILL_PASSWORD", "UXGRILL_OTP_SECRET"

_VARIABLES = {LOGIN_EMAIL: USER_VARIABLE, LOGIN_PASSWORD: PASSWORD_VARIABLE, LOGIN_OTP: OTP_VARIABLE}
_KEYS = {LOGIN_EMAIL: "login-env-email", LOGIN_PASSWORD: "login-env-password", LOGIN_OTP: "login-env-otp"}


def read_credentials() -> dict[str, str]:
    """Reads the user, password and one-time-code secret for `--login` from the environment."""
    values = {name: value for name in _VARIABLES.values() if (value := os.environ.get(name))}
    if PASSWORD_VARIABLE not in values:
        raise InputError(
            f"--login needs {PASSWORD_VARIABLE} in the environment, and most apps {USER_VARIABLE} too"
        )
    if OTP_VARIABLE in values:
        with as_input_error(OTP_VARIABLE):
            read_otp_secret(values[OTP_VARIABLE])
    return values


@frozen
class RecordedLogin:
    """A login that worked, as a manifest's `persona` keys. `page` is its form's path, if on the app."""

    page: str | None
    start: str
    persona: dict[str, Any]
    state: dict[str, Any] | None  # the browser's cookies and storage, for plain HTTP requests to use


class SignIn:
    """Signs in to an app in a browser by finding and filling its forms, and records the steps."""

    def __init__(self, browser: BrowserReader, providers: tuple[str, ...]) -> None:
        context = browser.context
        self._browser, self._providers = browser, providers
        self._session, self._origin = context.session, context.origin
        self._credentials, self._redact = context.project.values, context.project.redact
        persona = Persona(
            "", "", USER_VARIABLE, PASSWORD_VARIABLE, otp_variable=OTP_VARIABLE, providers=providers
        )
        self._runner = StepRunner(context, persona)
        self._typed: set[str] = set()
        self._steps: list[str] = []

    def run(self, start: str) -> RecordedLogin:
        """Signs in at `start`, or where its sign-in link leads, by the steps that the manifest will hold."""
        try:
            start = self._open_form(start)
        except NavigationError as error:
            raise UnreadableError(str(error)) from None
        first, before = self._state().url, self._visible_lines()
        try:
            while fields := self._fields_to_fill():
                self._fill(fields)
            self._check_signed_in()
        except DriverError as error:
            raise CannotMeasureError(self._redact(f"the login at {start} failed: {error}")) from None
        login = {"start": start, "steps": self._steps, "success": self._success_pattern(first, before)}
        keys = {key: _VARIABLES[name] for name, key in _KEYS.items() if name in self._typed}
        page = urls.route_name(first).partition("?")[0] if urls.origin_of(first) == self._origin else None
        persona = {"identity-providers": list(self._providers) or None, **keys, "login": login}
        state = self._session.storage_state(timeout=SECONDS) if isinstance(self._session, Stateful) else None
        return RecordedLogin(page, start, persona, state)

    def _open_form(self, start: str) -> str:
        """Opens `start`, and its sign-in link if it has no form to sign in with. Returns the form's route."""
        if self._has_form(start):
            return start
        if urls.origin_of((page := self._browser.current_page()).url) == self._origin:
            links = (link for link in page.links if SIGNS_IN.search(f"{link.href} {link.look.words}"))
            if onward := next(filter(None, map(page.route_of, links)), None):
                if self._has_form(onward):
                    return onward
                start = onward
        raise CannotMeasureError(f"{start} has no form to sign in with; give init the login page's URL")

    def _has_form(self, route: str) -> bool:
        self._browser.open(route, keep_origin=False)
        return bool(self._fields_to_fill())

    def _fields_to_fill(self) -> dict[str, FormField]:
        url = self._state().url
        is_login_page = urls.origin_of(url) != self._origin or bool(SIGNS_IN.search(url.partition("?")[0]))
        forms = self._session.eval(FORMS, timeout=SECONDS)
        return fields_to_fill(forms, self._typed, is_login_page=is_login_page)

    def _fill(self, fields: dict[str, FormField]) -> None:
        """Types the credentials into a form and submits it, but only on the app's or a provider's origin."""
        if (origin := urls.origin_of(self._state().url)) not in (self._origin, *self._providers):
            raise DriverError(
                f"its form is on {origin}. If people sign in there, give --identity-provider {origin}"
            )
        if unset := [_VARIABLES[name] for name in fields if _VARIABLES[name] not in self._credentials]:
            raise DriverError(f"its form needs {unset[0]}, which is not set")
        traffic = Traffic(self._session)
        for step in steps_to_fill(fields):
            self._runner.perform(parse_step(step), traffic, Deadline(STEP_SECONDS))
            self._steps.append(step)
        self._typed |= fields.keys()
        settle(self._session, traffic, Deadline(SECONDS), WaitOptions(wait_for_content=True))

    def _check_signed_in(self) -> None:
        state = self._state()
        if LOGIN_PASSWORD not in self._typed:
            raise DriverError("no page asked for the password; check the user")
        if state.password_field:
            raise DriverError("it did not lead into the app; check the user and the password")
        if any(map(asks_for_a_code, self._session.eval(FORMS, timeout=SECONDS))):
            raise DriverError(f"the one-time code was not accepted; check {OTP_VARIABLE} and the clock")
        if (origin := urls.origin_of(state.url)) != self._origin:
            raise DriverError(f"it ended on {origin}; write its steps by hand, or use `uxgrill login`")

    def _success_pattern(self, first: str, before: list[str]) -> str:
        """A pattern that shows the login worked: the URL it led to, or else a line of text that appeared."""
        url = self._state().url
        if was_redirected(first, url) or urls.origin_of(first) != self._origin:
            fixed_parts = PLACEHOLDER.split(pattern_of(urls.route_name(url).partition("?")[0]))[::2]
            path = re.sub(r"\d+", r"\\d+", "[^/]+".join(map(patterns.literal, fixed_parts)))
            return f"^https?://[^/]+{path}([?#]|$)"
        added = (line for line in self._visible_lines() if line not in before)
        new_lines = (line for line in added if self._redact(line) == line)
        if (marker := next((line for line in new_lines if re.fullmatch(r"\D{4,60}", line)), None)) is None:
            raise CannotMeasureError("the login changed nothing that shows; write its steps by hand")
        return patterns.literal(marker)

    def _state(self) -> probes.PageState:
        return self._session.eval(probes.STATE, timeout=SECONDS)

    def _visible_lines(self) -> list[str]:
        text = self._session.eval(probes.VISIBLE_TEXT, timeout=SECONDS)
        return [line.strip() for line in re.split("[\n\t]", text)]
