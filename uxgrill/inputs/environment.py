"""The values behind a manifest's variable names."""

import itertools
import os
import re
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.inputs.yaml_tree import Value
from uxgrill.support.credentials import is_named_as_secret, secrets_in_setting
from uxgrill.support.paths import file_within
from uxgrill.support.redaction import MIN_SECRET_LENGTH, Redactor
from uxgrill.support.text import read_text
from uxgrill_core.schema.manifest import Persona

# A shorter secret that the audit never uses, such as `root`, is hidden only as a word of its own.
_MIN_UNUSED_SECRET_LENGTH = 8
_MOST_DOUBTS = 20


_LINE = re.compile(r"(?:export\s+)?(?P<key>[^=\s]+)\s*=\s*(?P<value>.*)", re.DOTALL)
_COMMENT = re.compile(r"\s#")


class Environment:
    """The env file, and behind it the process's environment."""

    def __init__(self, root: Path, env_file: Value) -> None:
        self._file: dict[str, str] = {}
        self.used: dict[str, str] = {}
        self._credentials: set[str] = set()
        if path := env_file.parsed(lambda name: file_within(root, name)):
            try:
                self._file, doubts = parse_env(read_text(path))
            except InputError as error:
                env_file.defect(f"env-file {error}")
            else:
                for line, doubt in itertools.islice(doubts.items(), _MOST_DOUBTS):
                    env_file.warn(f"line {line} of {path.name} {doubt}")

    def get(self, name: str) -> str | None:
        return self._file.get(name, os.environ.get(name)) or None

    def need(self, name: str, place: Value, *, is_credential: bool = False) -> str:
        """The value, which from now on is a secret. A missing one is a defect at `place`."""
        value = self.get(name)
        if value is None:
            place.defect(f"{name} is not set, in the env file or in the environment")
            return ""
        if is_credential or is_named_as_secret(name, value):
            self._credentials.add(value)
        self.used[name] = value
        return value

    def redactor(self, tokens: Iterable[str] = (), personas: Iterable[Persona] = ()) -> Redactor:
        """A very short value that is no credential, such as a quantity, would be found all over a page."""
        used = (value for value in self.used.values() if len(value) >= MIN_SECRET_LENGTH)
        # The app may read as a comment what is part of the value here.
        settings = [*self._file.items(), *((n, _COMMENT.split(v)[0].strip()) for n, v in self._file.items())]
        unused = {secret for name, value in settings for secret in secrets_in_setting(name, value)}
        short = {secret for secret in unused if len(secret) < _MIN_UNUSED_SECRET_LENGTH}
        logins = [
            (self.used.get(p.email_variable or ""), self.used.get(p.password_variable or ""))
            for p in personas
        ]
        basic = [
            b64encode(f"{name}:{password}".encode(errors="replace")).decode()
            for name, password in logins
            if name and password
        ]
        ordinary = {*self.used.values()} - self._credentials | {name for name, _ in logins if name}
        secrets = [*used, *self._credentials, *unused - short, *tokens, *(one.rstrip("=") for one in basic)]
        return Redactor(secrets, short, ordinary)


def parse_env(text: str) -> tuple[dict[str, str], dict[int, str]]:
    """The values, and by line number what may not have been read as it was meant."""
    values, doubts = {}, {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if match := _LINE.fullmatch(line):
            value = match["value"]
            is_quoted = len(value) >= 2 and value[0] == value[-1] and value[0] in "'\""
            values[match["key"]] = value[1:-1] if is_quoted else value
            if not is_quoted and _COMMENT.search(value):
                doubts[number] = "has a # that is read as part of the value; put a comment on its own line"
        else:
            doubts[number] = "is not KEY=VALUE, and is ignored"
    return values, doubts
