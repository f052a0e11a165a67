"""The check ids that a user can name."""

import difflib
from collections.abc import Iterable

from uxgrill.errors import InputError
from uxgrill.web.scripts import axe_rule_ids
from uxgrill_core.measures import CATALOGUES
from uxgrill_core.schema import Platform
from uxgrill_core.schema.finding import AXE_PREFIX


def known_check(name: str, platform: Platform = Platform.WEB, own: Iterable[str] = ()) -> str:
    """A misspelt id raises ValueError, because it would measure nothing and pass."""
    rules = () if platform is Platform.FORMS else axe_rule_ids()
    known = {*CATALOGUES[platform], *own, *(AXE_PREFIX + rule for rule in rules)}
    if (name := name.strip().lower()) in known:
        return name
    if name in CATALOGUES[Platform.FORMS]:
        raise ValueError(f"{name} is a check of a CommCare app's forms, for `uxgrill audit --app`")
    if platform is Platform.FORMS:
        raise ValueError(f"{name} is not a check of forms; those are {', '.join(sorted(known))}")
    if name in CATALOGUES[Platform.ANDROID]:
        raise ValueError(f"{name} is a check of Android screens, not of web pages")
    if name in CATALOGUES[Platform.WEB]:
        raise ValueError(f"{name} is a check of web pages that `uxgrill audit` opens itself")
    close = difflib.get_close_matches(name, known, n=1)
    advice = f"did you mean {close[0]}?" if close else "`uxgrill rubric` lists the checks"
    raise ValueError(f"unknown check {name}; {advice}")


def chosen_checks(
    names: Iterable[str], platform: Platform = Platform.WEB, own: Iterable[str] = ()
) -> tuple[str, ...]:
    try:
        return tuple(sorted({known_check(name, platform, own) for name in names}))
    except ValueError as error:
        raise InputError(str(error)) from None
