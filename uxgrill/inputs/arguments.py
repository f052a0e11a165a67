"""Checks and converts the arguments of the Python calls."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from uxgrill.errors import InputError, named
from uxgrill_core.schema import Shard

E = TypeVar("E", bound=StrEnum)
StrPath = str | os.PathLike[str]

_MAX_WORKERS = 64
_MIN_RATE, _MAX_RATE = 0.001, 1000
_MAX_TIMEOUT = 3600


@contextlib.contextmanager
def as_input_error(subject: str = "") -> Iterator[None]:
    """Turns a ValueError into an InputError that starts with `subject`, such as the name of an option."""
    try:
        yield
    except ValueError as error:
        raise InputError(f"{subject} {error}" if subject else str(error)) from None


def as_list(value: str | Sequence[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def parse_enum(kind: type[E], value: str, option: str) -> E:
    """Converts an option's text to a member of the enum `kind`, in any letter case."""
    try:
        return kind(value.lower())
    except ValueError:
        raise InputError(f"{option} must be one of {', '.join(kind)}, not {value}") from None


def check_workers_and_rate(workers: int | None, rate: float | None) -> None:
    if workers is not None:
        check_range(named("workers"), workers, 1, _MAX_WORKERS)
    if rate is not None:
        check_range(named("rate"), rate, _MIN_RATE, _MAX_RATE)


def check_range(option: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        raise InputError(f"{option} must be from {lowest} to {highest}, not {value:g}")


def checked_timeout(timeout: float) -> float:
    """Returns `--timeout` as a float, or raises `InputError` if it is out of range."""
    check_range(named("timeout"), timeout, 1, _MAX_TIMEOUT)
    return float(timeout)


def read_shard(text: str) -> Shard:
    numbers = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", str(text).strip())
    if not numbers or not 1 <= int(numbers[1]) <= int(numbers[2]):
        raise InputError(f"{named('shard')} must be I/N with I from 1 to N, such as 1/4, not {text}")
    return Shard(int(numbers[1]), int(numbers[2]))


def as_paths(given: StrPath | Iterable[StrPath]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else [*map(Path, given)]
