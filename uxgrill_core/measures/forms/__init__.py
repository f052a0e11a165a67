"""The checks of a CommCare form, which need only its XML."""

from typing import Any

from uxgrill_core.measures.check import Check
from uxgrill_core.measures.forms import labels, location, media, other_choice, translations, validation

__all__ = ["FORM_CHECKS"]

FORM_CHECKS: dict[str, Check[Any]] = {
    check.id: check
    for check in (
        labels.MISSING,
        labels.IS_CODE,
        validation.NO_MESSAGE,
        validation.UNBOUNDED,
        translations.CHECK,
        media.CHECK,
        location.CHECK,
        other_choice.CHECK,
    )
}
