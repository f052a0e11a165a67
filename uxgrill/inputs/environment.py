"""The values behind a manifest's variable names."""

import itertools
import os
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.inputs.env_file import parse_env
from uxgrill.inputs.paths import file_within
from uxgrill.inputs.text import read_text
from uxgrill.inputs.yaml_tree import Value
from uxgrill.redaction import MIN_SECRET_LENGTH

# A value that the audit never uses is hidden only from this length on: `DEBUG=true` is no secret.
_MIN_UNUSED_SECRET_LENGTH = 8
_MOST_DOUBTS = 20


class Environment:
    """The env file, and behind it the process's environment."""

    def __init__(self, root: Path, env_file: Value) -> None:
        self._file: dict[str, str] = {}
        self.used: dict[str, str] = {}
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

    def need(self, name: str, place: Value) -> str:
        """The value, which from now on is a secret. A missing one is a defect at `place`."""
        value = self.get(name)
        if value is None:
            place.defect(f"{name} is not set, in the env file or in the environment")
            return ""
        if name not in self.used and len(value) < MIN_SECRET_LENGTH:
            place.warn(
                f"{name} is under {MIN_SECRET_LENGTH} characters long, too short to be hidden in page text"
            )
        self.used[name] = value
        return value

    @property
    def secrets(self) -> list[str]:
        unused = (value for value in self._file.values() if len(value) >= _MIN_UNUSED_SECRET_LENGTH)
        return [*self.used.values(), *unused]
