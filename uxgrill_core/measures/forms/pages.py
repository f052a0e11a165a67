"""Gives each form the facts about its app that its checks need, so that it can be stored and judged alone."""

import unicodedata

from uxgrill_core.measures.forms.media import files_of
from uxgrill_core.measures.forms.translations import translated_languages
from uxgrill_core.schema.coverage import Conditions
from uxgrill_core.schema.form import App, Form, FormPage
from uxgrill_core.schema.viewport import Screen

ENGINE = "commcare"


def pages_of(app: App) -> dict[str, FormPage]:
    """By `xmlns`."""
    conditions = Conditions(ENGINE, Screen(0, 0))
    languages = tuple(sorted({name for form in app.forms for name in translated_languages(form)}))
    # A Mac stores the accents in a file's name apart from their letters.
    carried = {unicodedata.normalize("NFC", address) for address in app.media or ()}

    def absent(form: Form) -> tuple[str, ...] | None:
        named = {address for question in form.questions for _, address in files_of(question)}
        lacking = (address for address in named if unicodedata.normalize("NFC", address) not in carried)
        return None if app.media is None else tuple(sorted(lacking))

    return {
        form.xmlns: FormPage(conditions, form, absent(form), app.gps_accuracy, languages)
        for form in app.forms
    }
