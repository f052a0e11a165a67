"""Reads a manifest's personas."""

import os
import re
from typing import Any

from attrs import evolve

from uxgrill.inputs.environment import Environment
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


def read_persona(journeys: JourneyReader, states: dict[str, Any] | None, entry: YamlValue) -> Persona | None:
    """Reads one persona, and adds its saved sign-in to `states`. Without them, its file need not exist."""
    keys = entry.fields(*_KEYS)
    if keys is None or (name := keys["name"].required().text()) is None:
        return None

    def load_state(file: str) -> str:
        if not is_within(journeys.root, journeys.root / file):
            raise ValueError(f"{file} lies outside the project root")
        if states is not None:
            if not os.path.lexists(journeys.root / file):
                raise ValueError(f"{file} does not exist; `uxgrill login {name}` makes it")
            states[name] = read_storage_state(file_within(journeys.root, file))
        return file

    persona = Persona(
        name,
        email_variable=keys["login-env-email"].parsed(_variable_name),
        password_variable=keys["login-env-password"].parsed(_variable_name),
        otp_variable=keys["login-env-otp"].parsed(_variable_name),
        providers=keys["identity-providers"].parsed_items("a provider", parse_provider_origin),
        state_file=keys["storage-state"].parsed(load_state),
        goal=keys["goal"].text() or "",
        headers=_variables_to_send(keys["headers"], journeys.environment, forbidden="\r\n\0"),
        cookies=_variables_to_send(keys["cookies"], journeys.environment, forbidden="\r\n\0;"),
    )
    login = keys["login"].fields("start", "steps", "success")
    return evolve(persona, login=journeys.journey("login", login, persona)) if login else persona


def _variables_to_send(mapping: YamlValue, environment: Environment, *, forbidden: str) -> dict[str, str]:
    """Reads `headers` or `cookies`: for each name, the variable that holds its value."""
    variables = {}
    for name, value in mapping.pairs().items():
        if not _HTTP_TOKEN.fullmatch(name):
            value.defect(f"{name} is not a valid name for one of the {mapping.label}")
        if variable := value.required().parsed(_variable_name):
            variables[name] = variable
            if set(environment.require(variable, value)) & set(forbidden):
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
