"""Reads a manifest's personas."""

import os
import re
from typing import Any

from attrs import evolve

from uxgrill.inputs.journeys import JourneyReader
from uxgrill.inputs.storage_state import read_storage_state
from uxgrill.inputs.yaml_tree import YamlValue
from uxgrill.support import urls
from uxgrill.support.paths import file_within, is_within
from uxgrill_core.schema.manifest import Persona

_KEYS = (
    "name",
    "goal",
    "login-env-email",
    "login-env-password",
    "login-env-otp",
    "identity-providers",
    "storage-state",
    "headers",
    "cookies",
    "login",
)
_HTTP_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


class PersonaReader:
    """Reads personas, and collects their saved sign-ins in `states` if `reads_states` is true."""

    def __init__(self, journeys: JourneyReader, *, reads_states: bool) -> None:
        self._journeys = journeys
        self._reads_states = reads_states
        self.states: dict[str, dict[str, Any]] = {}

    def persona(self, entry: YamlValue) -> Persona | None:
        keys = entry.fields(*_KEYS)
        if keys is None or (name := keys["name"].required().text()) is None:
            return None
        credentials = Persona(
            name,
            email_variable=keys["login-env-email"].parsed(_variable_name),
            password_variable=keys["login-env-password"].parsed(_variable_name),
            otp_variable=keys["login-env-otp"].parsed(_variable_name),
            providers=keys["identity-providers"].parsed_items("a provider", parse_provider_origin),
            state_file=keys["storage-state"].parsed(lambda file: self._state_file(name, file)),
        )
        login = keys["login"].fields("start", "steps", "success")
        return evolve(
            credentials,
            goal=keys["goal"].text() or "",
            headers=self._variables_to_send(keys["headers"], forbidden="\r\n\0"),
            cookies=self._variables_to_send(keys["cookies"], forbidden="\r\n\0;"),
            login=self._journeys.journey("login", login, credentials) if login else None,
        )

    def _state_file(self, persona: str, file: str) -> str:
        """Checks the name of a persona's storage-state file, and loads the file into `states`."""
        root = self._journeys.root
        if not is_within(root, root / file):
            raise ValueError(f"{file} lies outside the project root")
        if self._reads_states:
            if not os.path.lexists(root / file):
                raise ValueError(f"{file} does not exist; `uxgrill login {persona}` makes it")
            self.states[persona] = read_storage_state(file_within(root, file))
        return file

    def _variables_to_send(self, mapping: YamlValue, *, forbidden: str) -> dict[str, str]:
        """Reads `headers` or `cookies`: for each name, the variable that holds its value."""
        variables = {}
        for name, value in mapping.pairs().items():
            if not _HTTP_TOKEN.fullmatch(name):
                value.defect(f"{name} is not a valid name for one of the {mapping.label}")
            if variable := value.required().parsed(_variable_name):
                variables[name] = variable
                if set(self._journeys.environment.require(variable, value)) & set(forbidden):
                    value.defect(f"{variable} holds a character that {mapping.label} cannot carry")
        return variables


def parse_provider_origin(text: str) -> str:
    """The origin of an identity provider's URL. Raises ValueError unless it is https or loopback."""
    url = urls.web_url(text.strip())
    if "*" in url.hostname:
        raise ValueError("must be one origin, with no *")
    if url.protocol != "https:" and not urls.is_loopback(url.href):
        raise ValueError("must start with https://, because a password is typed there")
    return url.origin


def _variable_name(text: str) -> str:
    """Checks a variable's name. The error does not quote it, since it may be the secret itself."""
    if not re.fullmatch(r"[A-Za-z_][\w.]*", text):
        raise ValueError("must be the name of a variable, not its value")
    return text
