"""Reads `--shard`."""

import re

from uxgrill.errors import InputError
from uxgrill_core.schema import Shard


def read_shard(text: str) -> Shard:
    numbers = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", str(text).strip())
    if not numbers or not 1 <= int(numbers[1]) <= int(numbers[2]):
        raise InputError(f"--shard must be I/N with I from 1 to N, such as 1/4, not {text}")
    return Shard(int(numbers[1]), int(numbers[2]))
