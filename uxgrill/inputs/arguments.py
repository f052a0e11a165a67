"""The arguments of the Python calls, which the commands pass on. Messages name them as options."""

import os
import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from uxgrill.errors import InputError
from uxgrill_core.schema import Shard

E = TypeVar("E", bound=StrEnum)
StrPath = str | os.PathLike[str]

_MAX_WORKERS = 64
_MIN_RATE, _MAX_RATE = 0.001, 1000
_MAX_TIMEOUT = 3600


def listed(value: str | Sequence[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def member(kind: type[E], value: str, option: str) -> E:
    try:
        return kind(value.lower())
    except ValueError:
        raise InputError(f"{option} must be one of {', '.join(kind)}, not {value}") from None


def check_pace(workers: int | None, rate: float | None) -> None:
    if workers is not None:
        check_range("--workers", workers, 1, _MAX_WORKERS)
    if rate is not None:
        check_range("--rate", rate, _MIN_RATE, _MAX_RATE)


def check_range(option: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        raise InputError(f"{option} must be from {lowest} to {highest}, not {value:g}")


def seconds(timeout: float) -> float:
    check_range("--timeout", timeout, 1, _MAX_TIMEOUT)
    return float(timeout)


def read_shard(text: str) -> Shard:
    numbers = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", str(text).strip())
    if not numbers or not 1 <= int(numbers[1]) <= int(numbers[2]):
        raise InputError(f"--shard must be I/N with I from 1 to N, such as 1/4, not {text}")
    return Shard(int(numbers[1]), int(numbers[2]))


def paths(given: StrPath | Iterable[StrPath]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else [*map(Path, given)]
