"""Looks up a manifest's variables in its env file and in the environment, and tracks which are secrets."""

import itertools
import os
import re
from collections.abc import Iterable
from pathlib import Path

from uxgrill.inputs.yaml_tree import YamlValue
from uxgrill.support.access import basic_token
from uxgrill.support.credentials import is_named_as_secret, secrets_in_setting
from uxgrill.support.paths import file_within
from uxgrill.support.redaction import MIN_SECRET_LENGTH, Redactor
from uxgrill.support.text import read_text
from uxgrill_core.schema.manifest import Persona

# A shorter secret that the audit never uses, such as `root`, is hidden only as a word of its own.
_MIN_UNUSED_SECRET_LENGTH = 8
_MAX_WARNINGS = 20

_LINE = re.compile(r"(?:export\s+)?(?P<key>[^=\s]+)\s*=\s*(?P<value>.*)", re.DOTALL)
_COMMENT = re.compile(r"\s#")


class Environment:
    """The values of variables: from the env file first, and then from the process's environment.

    `variables` are those that the manifest declares. `used` has every value that was taken by `require`.
    """

    def __init__(self, root: Path, env_file: YamlValue) -> None:
        self._file: dict[str, str] = {}
        self.used: dict[str, str] = {}
        self.variables: dict[str, str] = {}
        self._credentials: set[str] = set()
        if name := env_file.text():
            with env_file.errors_as_defects("env-file"):
                path = file_within(root, name)
                self._file, warnings = parse_env(read_text(path))
                for line, warning in itertools.islice(warnings.items(), _MAX_WARNINGS):
                    env_file.warn(f"line {line} of {path.name} {warning}")

    def get(self, name: str) -> str | None:
        return self._file.get(name, os.environ.get(name)) or None

    def require(self, name: str, place: YamlValue, *, is_credential: bool = False) -> str:
        """Returns a variable's value, and notes it for redaction. A missing one is a defect at `place`."""
        value = self.get(name)
        if value is None:
            place.defect(f"{name} is not set, in the env file or in the environment")
            return ""
        if is_credential or is_named_as_secret(name, value):
            self._credentials.add(value)
        self.used[name] = value
        return value

    def declare(self, names: YamlValue) -> None:
        """Adds the names in a manifest's `variables` list to `variables`. Each must have a value."""
        for entry in names.items("a variable's name"):
            if name := entry.text():
                self.variables[name] = self.require(name, entry)

    def redactor(self, tokens: Iterable[str] = (), personas: Iterable[Persona] = ()) -> Redactor:
        """Makes a redactor for the values used, the env file's secrets, `tokens` and the personas' logins."""
        # A very short value that is no credential, such as a quantity, would be found all over a page.
        used = (value for value in self.used.values() if len(value) >= MIN_SECRET_LENGTH)
        # Also without what follows a #, which the app itself may read as a comment.
        settings = [*self._file.items(), *((n, _COMMENT.split(v)[0].strip()) for n, v in self._file.items())]
        unused = {secret for name, value in settings for secret in secrets_in_setting(name, value)}
        short = {secret for secret in unused if len(secret) < _MIN_UNUSED_SECRET_LENGTH}
        names = ((one.email_variable or "", one.password_variable or "") for one in personas)
        logins = [(self.used.get(user), self.used.get(password)) for user, password in names]
        basic_auth = [basic_token((name, word)).rstrip("=") for name, word in logins if name and word]
        ordinary = {*self.used.values()} - self._credentials | {name for name, _ in logins if name}
        return Redactor([*used, *self._credentials, *unused - short, *tokens, *basic_auth], short, ordinary)


def parse_env(text: str) -> tuple[dict[str, str], dict[int, str]]:
    """Parses a `.env` file into its values, and warnings by line number for what may have been misread."""
    values, warnings = {}, {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if match := _LINE.fullmatch(line):
            value = match["value"]
            is_quoted = len(value) >= 2 and value[0] == value[-1] and value[0] in "'\""
            values[match["key"]] = value[1:-1] if is_quoted else value
            if not is_quoted and _COMMENT.search(value):
                warnings[number] = "has a # that is read as part of the value; put a comment on its own line"
        else:
            warnings[number] = "is not KEY=VALUE, and is ignored"
    return values, warnings
