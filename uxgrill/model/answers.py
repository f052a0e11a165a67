"""Finds the JSON in what a model wrote."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any

_MOST_STARTS = 20


def objects_in(text: str, *first_keys: str) -> Iterator[dict[str, Any]]:
    """Those that open with one of these keys, the last first.

    Models put prose and code fences around their JSON, and drafts before it.
    """
    starts = list(re.finditer(rf'\{{\s*"(?:{"|".join(first_keys)})"', text))
    for start in reversed(starts[-_MOST_STARTS:]):
        with contextlib.suppress(ValueError, RecursionError):
            yield json.JSONDecoder(strict=False).raw_decode(text, start.start())[0]
