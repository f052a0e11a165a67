"""CommCare's messages in the other languages that it ships, and in those that an app adds."""

import re
from collections.abc import Iterable, Mapping

from uxgrill_core.grading.strings import COUNT, ENGLISH, Message, Strings, collapse_spaces

# Spanish, French, Hausa, Hindi, Lithuanian, Norwegian, Portuguese, Swahili and Tigrinya, where each has it.
_SHIPPED = Strings(
    {
        Message.REQUIRED: (
            "Esta respuesta es obligatoria!",
            "Désolé, cette réponse est obligatoire",
            "Yi haƙuri, wannan amsa tana wajibi!",
            "क्षमा करें, यह उत्तर आवश्यक है!",
            "Atsakymas į šį klausimą yra privalomas!",
            "Beklager, svaret er påkrevd!",
            "Desculpe, esta resposta é obrigatória!",
            "Samahani, jibu hili linahitajika!",
            "ይቐሬታ፣እዚ መልሲ ክወሃቦ ኣለዎ",
        ),
        Message.INVALID: (
            "Esta respuesta es invalida!",
            "Désolé, cette réponse n'est pas valide",
            "Yi haƙuri, wannan amsa ba ta da inganci!",
            "क्षमा करें, यह उत्तर मान्य नहीं है!",
            "Deja, šis atsakymas yra netinkamas!",
            "Desculpe, esta resposta é inválida!",
            "Samahani, jibu hili si sahihi!",
            "ይቕሬታ፡እዚ መልሲ ትኽክል ኣይኮንን",
        ),
        Message.WARNING: (
            "Advertencia: archivo adjunto grande",
            "Attention: fichier volumineux ci-joint",
            "Gargaɗi: an haɗa babban fayil",
            "आकार की बड़ी फ़ाइल संलग्न है",
            "Aviso: arquivo grande anexado",
            "Onyo: faili kubwa iliyoambatishwa",
            "ዝዓቐኑ ዓቢ ፋይል ተተሓሒዙ ኣሎ",
        ),
        Message.QUIT: (
            "Ignorar Cambios",
            "Sortie sans enregistrer",
            "Fita ba tare da adanawa ba",
            "बिना सहेजे बाहर निकलें",
            "Ignoruoti pakeitimus",
            "Annuler endringer",
            "Ignorar Alterações",
            "Ondoka bila kuhifadhi",
            "ከይኣቐመጥካ ውፃእ",
        ),
    },
    titles={
        Message.FATAL: (
            "Un Error Ocurrio",
            "Une erreur s'est produite",
            "An sami kuskure",
            "एक त्रुटि हुई",
            "Įvyko klaida",
            "Det er oppstatt en feil",
            "Ocorreu Um Erro",
            "Hitilafu Imetokea",
            "ጌጋ ኣጋጢሙ",
        ),
        Message.ABANDONED: (
            "¿Salir del formulario?",
            "Formulaire de sortie ?",
            "Fita daga fomun?",
            "फ़ॉर्म से बाहर निकलें?",
            "Guarde o formulário e saia",
            "Ungependa Kufunga Fomu?",
            "ከካብ ቐጥዒ ክትወፅእ;",
        ),
    },
)

BUILT_IN = ENGLISH.extended(_SHIPPED)

# An app overrides one of Android's resources under its name with `odk_` before it.
_KEYS = {
    "odk_required_answer_error": Message.REQUIRED,
    "odk_invalid_answer_error": Message.INVALID,
    "odk_attachment_oversized": Message.WARNING,
    "odk_do_not_save": Message.QUIT,
    "odk_keep_changes": Message.QUIT,
    "form.entry.segfault": Message.FATAL,
    "form.entry.save.error": Message.FATAL,
    "form.entry.incomplete.save.success": Message.ABANDONED,
    "form.entry.complete.save.success": Message.SUCCESS,
    "sync.success.sent.singular": Message.SUCCESS,
    "sync.success.sent": Message.SUCCESS,
    "sync.success.sent.none": Message.NEUTRAL,
    "sync.success.synced": Message.NEUTRAL,
    "home.unsent.forms.indicator": Message.NEUTRAL,
}
_TITLE_KEYS = {
    "odk_error_occured": Message.FATAL,
    "odk_quit_form_title": Message.ABANDONED,
    "app.handled.error.title": Message.FATAL,
    "crash.warning.header": Message.FATAL,
    "notification.case.predicate.title": Message.FATAL,
    "notification.formentry.save_error.title": Message.FATAL,
    "notification.formentry.unretrievable.title": Message.FATAL,
}


def strings_of_app(languages: Iterable[Mapping[str, str]]) -> Strings:
    """An app's own wording of CommCare's messages, from each language's `app_strings.txt`."""
    messages: dict[Message, tuple[str, ...]] = {}
    titles: dict[Message, tuple[str, ...]] = {}
    for texts in languages:
        for keys, found in ((_KEYS, messages), (_TITLE_KEYS, titles)):
            for key, kind in keys.items():
                # The longest part between its placeholders is enough to recognise a message.
                text = collapse_spaces(max(re.split(r"%(?:\d\$)?s", texts.get(key, "")), key=len))
                if any(map(str.isalpha, text)):
                    found[kind] = (*found.get(kind, ()), text.replace("${0}", COUNT))
    return Strings(messages, titles=titles)
