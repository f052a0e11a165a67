"""The checks of a CommCare form, which need only its XML, and the reading that they take."""

import unicodedata
from typing import Any

from uxgrill_core.measures.check import Check
from uxgrill_core.measures.forms import expressions, labels, media, other_choice, translations, validation
from uxgrill_core.measures.forms.questions import Questionnaire
from uxgrill_core.schema import Conditions, Screen
from uxgrill_core.schema.form import CommCareApp, FormPage, XForm

ENGINE = "commcare"

FORM_CHECKS: dict[str, Check[Any]] = {
    check.id: check
    for check in (
        expressions.BROKEN_REFERENCE,
        expressions.DEAD_END,
        expressions.NEVER_SHOWN,
        translations.BROKEN,
        labels.MISSING,
        labels.IS_CODE,
        validation.NO_MESSAGE,
        validation.UNBOUNDED,
        translations.MISSING,
        media.CHECK,
        validation.INACCURATE,
        other_choice.CHECK,
    )
}


def pages_of(app: CommCareApp) -> dict[str, FormPage]:
    """Each form by its `xmlns`, with the facts about its app that let it be stored and judged alone."""
    conditions = Conditions(ENGINE, Screen(0, 0))
    readings = (Questionnaire(FormPage(conditions, form)) for form in app.forms if not form.is_hidden)
    languages = tuple(sorted(set().union(*map(translations.translated_languages, readings))))
    # A Mac stores the accents in a file's name apart from their letters.
    carried = {unicodedata.normalize("NFC", address) for address in app.media or ()}

    def missing_media(form: XForm) -> tuple[str, ...] | None:
        named = {address for question in form.questions for _, address in media.files_of(question)}
        lacking = (address for address in named if unicodedata.normalize("NFC", address) not in carried)
        return None if app.media is None else tuple(sorted(lacking))

    return {one.xmlns: FormPage(conditions, one, missing_media(one), None, languages) for one in app.forms}
