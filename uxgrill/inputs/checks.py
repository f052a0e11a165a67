"""The check ids that `--only` accepts."""

import difflib
from collections.abc import Iterable

from uxgrill.errors import InputError
from uxgrill.web.scripts import axe_rule_ids
from uxgrill_core.measures import CATALOGUES
from uxgrill_core.schema import Platform
from uxgrill_core.schema.finding import AXE_PREFIX


def chosen_checks(names: Iterable[str], platform: Platform = Platform.WEB) -> tuple[str, ...]:
    """A misspelt id is refused, because it would measure nothing and pass."""
    known = {*CATALOGUES[platform], *(AXE_PREFIX + rule for rule in axe_rule_ids())}
    chosen = sorted({name.strip().lower() for name in names})
    for name in chosen:
        if name not in known and name in CATALOGUES[Platform.ANDROID]:
            raise InputError(f"{name} is a check of Android screens, not of web pages")
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            advice = f"did you mean {close[0]}?" if close else "`uxgrill rubric` lists the checks"
            raise InputError(f"unknown check {name}; {advice}")
    return tuple(chosen)
