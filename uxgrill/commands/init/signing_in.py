"""Signs in by filling in one form after another, and keeps the steps for the manifest."""

import os
import re
from pathlib import Path
from typing import Any

from attrs import frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import Destination, load, was_redirected
from uxgrill.collect.page.settle import WaitOptions, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.steps import StepRunner
from uxgrill.commands.init.login_forms import FORMS, Field, fields_to_fill, steps_to_fill, wants_a_code
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.project import Project
from uxgrill.inputs.steps import STEP_SECONDS, parse_step
from uxgrill.support import patterns, urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.one_time_codes import read_otp_secret
from uxgrill.support.redaction import Redactor
from uxgrill.support.variables import LOGIN_EMAIL, LOGIN_OTP, LOGIN_PASSWORD
from uxgrill_core.driver import DriverError, Session, probes
from uxgrill_core.driver.probes import PageState
from uxgrill_core.measures.page.wording import SIGNS_IN
from uxgrill_core.schema import Build, Screen, Settings
from uxgrill_core.schema.manifest import Manifest, Persona

USER_VARIABLE, PASSWORD_VARIABLE, OTP_VARIABLE = "UXGRILL_USER", "UXGRILL_PASSWORD", "UXGRILL_OTP_SECRET"

_SECONDS = 60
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


class SignIn:
    """Signs in to an app in a browser by finding and filling its forms, and records the steps."""

    def __init__(
        self, session: Session, engine: str, screen: Screen, origin: str, providers: tuple[str, ...]
    ) -> None:
        self._session = session
        self._origin = origin
        self._providers = providers
        self._values = read_credentials()
        self._redact = Redactor(self._values.values())
        manifest = Manifest(origin, Build.PROD)
        project = Project(Path.cwd(), manifest, "", values=self._values, redact=self._redact)
        context = PageContext(session, project, Settings(), engine, screen, self._redact)
        persona = Persona(
            "", "", USER_VARIABLE, PASSWORD_VARIABLE, otp_variable=OTP_VARIABLE, providers=providers
        )
        self._runner = StepRunner(context, persona)
        self._typed: set[str] = set()
        self._steps: list[str] = []

    def has_form(self, start: str) -> bool:
        """Opens the page at `start`, and returns whether it has a sign-in form."""
        destination = Destination(self._origin + start, keep_origin=False, may_be_login=True)
        load(self._session, Traffic(self._session), destination, Deadline(_SECONDS))
        return bool(self._fields_to_fill())

    def walk(self, start: str) -> RecordedLogin:
        """Signs in from the form that is showing, by running the same steps that the manifest will hold."""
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
        return RecordedLogin(page, start, persona)

    def _fields_to_fill(self) -> dict[str, Field]:
        url = self._state().url
        is_login_page = urls.origin_of(url) != self._origin or bool(SIGNS_IN.search(url.partition("?")[0]))
        forms = self._session.eval(FORMS, timeout=_SECONDS)
        return fields_to_fill(forms, self._typed, is_login_page=is_login_page)

    def _fill(self, fields: dict[str, Field]) -> None:
        """Types the credentials into a form and submits it, but only on the app's or a provider's origin."""
        if (origin := urls.origin_of(self._state().url)) not in (self._origin, *self._providers):
            raise DriverError(
                f"its form is on {origin}. If people sign in there, give --identity-provider {origin}"
            )
        if unset := [_VARIABLES[name] for name in fields if _VARIABLES[name] not in self._values]:
            raise DriverError(f"its form needs {unset[0]}, which is not set")
        traffic = Traffic(self._session)
        for step in steps_to_fill(fields):
            self._runner.perform(parse_step(step), traffic, Deadline(STEP_SECONDS))
            self._steps.append(step)
        self._typed |= fields.keys()
        settle(self._session, traffic, Deadline(_SECONDS), WaitOptions(wait_for_content=True))

    def _check_signed_in(self) -> None:
        state = self._state()
        if LOGIN_PASSWORD not in self._typed:
            raise DriverError("no page asked for the password; check the user")
        if state.password_field:
            raise DriverError("it did not lead into the app; check the user and the password")
        if wants_a_code(self._session.eval(FORMS, timeout=_SECONDS)):
            raise DriverError(f"the one-time code was not accepted; check {OTP_VARIABLE} and the clock")
        if (origin := urls.origin_of(state.url)) != self._origin:
            raise DriverError(f"it ended on {origin}; write its steps by hand, or use `uxgrill login`")

    def _success_pattern(self, first: str, before: list[str]) -> str:
        """A pattern that shows the login worked: the URL it led to, or else a line of text that appeared."""
        url = self._state().url
        if was_redirected(first, url) or urls.origin_of(first) != self._origin:
            path = re.sub(r"\d+", r"\\d+", patterns.literal(urls.route_name(url).partition("?")[0]))
            return f"^https?://[^/]+{path}([?#]|$)"
        new_lines = (
            line for line in self._visible_lines() if line not in before and self._redact(line) == line
        )
        if (marker := next((line for line in new_lines if re.fullmatch(r"\D{4,60}", line)), None)) is None:
            raise CannotMeasureError("the login changed nothing that shows; write its steps by hand")
        return patterns.literal(marker)

    def _state(self) -> PageState:
        return self._session.eval(probes.STATE, timeout=_SECONDS)

    def _visible_lines(self) -> list[str]:
        text = self._session.eval(probes.VISIBLE_TEXT, timeout=_SECONDS)
        return [line.strip() for line in re.split("[\n\t]", text)]
