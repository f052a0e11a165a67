"""The values behind a manifest's variable names."""

import itertools
import os
import re
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.inputs.yaml_tree import Value
from uxgrill.support.paths import file_within
from uxgrill.support.redaction import MIN_SECRET_LENGTH
from uxgrill.support.text import read_text

# A value that the audit never uses is hidden only from this length on: `DEBUG=true` is no secret.
_MIN_UNUSED_SECRET_LENGTH = 8
_MOST_DOUBTS = 20


_LINE = re.compile(r"(?:export\s+)?(?P<key>[^=\s]+)\s*=\s*(?P<value>.*)", re.DOTALL)
_COMMENT = re.compile(r"\s#")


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
