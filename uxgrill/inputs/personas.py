"""Reads a manifest's personas."""

import os
import re
from typing import Any

from attrs import evolve

from uxgrill.inputs.storage_state import read_storage_state
from uxgrill.inputs.walks import WalkReader
from uxgrill.inputs.yaml_tree import Value
from uxgrill.support import urls
from uxgrill.support.paths import file_within, lies_within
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
    """`states` are the saved sign-ins by persona. Without `reads_states` they need not exist yet."""

    def __init__(self, walks: WalkReader, *, reads_states: bool) -> None:
        self._walks = walks
        self._reads_states = reads_states
        self.states: dict[str, dict[str, Any]] = {}

    def persona(self, entry: Value) -> Persona | None:
        keys = entry.fields(*_KEYS)
        if keys is None or (name := keys["name"].required().text()) is None:
            return None
        providers = (one.parsed(provider_origin) for one in keys["identity-providers"].items("a provider"))
        credentials = Persona(
            name,
            email_variable=keys["login-env-email"].parsed(_variable_name),
            password_variable=keys["login-env-password"].parsed(_variable_name),
            otp_variable=keys["login-env-otp"].parsed(_variable_name),
            providers=tuple(filter(None, providers)),
            state_file=keys["storage-state"].parsed(lambda file: self._state_file(name, file)),
        )
        login = keys["login"].fields("start", "steps", "success")
        return evolve(
            credentials,
            goal=keys["goal"].text() or "",
            headers=self._sent_values(keys["headers"], forbidden="\r\n\0"),
            cookies=self._sent_values(keys["cookies"], forbidden="\r\n\0;"),
            login=self._walks.walk("login", login, credentials) if login else None,
        )

    def _state_file(self, persona: str, file: str) -> str:
        root = self._walks.root
        if not lies_within(root, root / file):
            raise ValueError(f"{file} lies outside the project root")
        if self._reads_states:
            if not os.path.lexists(root / file):
                raise ValueError(f"{file} does not exist; `uxgrill login {persona}` makes it")
            self.states[persona] = read_storage_state(file_within(root, file))
        return file

    def _sent_values(self, mapping: Value, *, forbidden: str) -> dict[str, str]:
        variables = {}
        for name, value in (mapping.pairs() or {}).items():
            if not _HTTP_TOKEN.fullmatch(name):
                value.defect(f"{name} is not a valid name for one of the {mapping.label}")
            if variable := value.required().parsed(_variable_name):
                variables[name] = variable
                if set(self._walks.environment.need(variable, value)) & set(forbidden):
                    value.defect(f"{variable} holds a character that {mapping.label} cannot carry")
        return variables


def provider_origin(text: str) -> str:
    """Raises ValueError."""
    url = urls.web_url(text.strip())
    if "*" in url.hostname:
        raise ValueError("must be one origin, with no *")
    if url.protocol != "https:" and not urls.is_loopback(url.href):
        raise ValueError("must start with https://, because a password is typed there")
    return url.origin


def _variable_name(text: str) -> str:
    """The text is not repeated: it may be the secret itself, put here by mistake."""
    if not re.fullmatch(r"[A-Za-z_][\w.]*", text):
        raise ValueError("must be the name of a variable, not its value")
    return text
