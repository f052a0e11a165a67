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
        Message.NOT_PASSED: (
            "No obtuviste la calificación aprobatoria",
            "Vous n'avez pas obtenu la note de passage",
            "Vous n'avez pas réussi",
            "An kasa samun horo",
            "प्रशिक्षण विफल",
            "Você não ganhou uma pontuação de aprovação",
            "Hukupata alama za kufaulu",
            "ስልጠና ፈሺሉ",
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

# Patterns for the keys. An app overrides one of Android's resources under its name with `odk_` before it.
_KEYS = {
    Message.REQUIRED: "odk_required_answer_error",
    Message.INVALID: "odk_invalid_answer_error",
    Message.WARNING: "odk_attachment_oversized",
    Message.QUIT: "odk_do_not_save|odk_keep_changes",
    Message.FATAL: "form.entry.(segfault|save.error)|sync.fail.(individual|invalid.case.graph)",
    Message.ABANDONED: "form.entry.incomplete.save.success",
    Message.SUCCESS: "form.entry.complete.save.success|sync.success.sent(.singular)?",
    Message.NEUTRAL: "sync.success.(sent.none|synced)|home.unsent.forms.indicator",
}
_TITLE_KEYS = {
    Message.FATAL: "odk_error_occured|app.handled.error.title|crash.warning.header|notification."
    "(case.predicate|formentry.(save_error|unretrievable)|quarantine.+|formrecord.+|.+badstructure).title",
    Message.ABANDONED: "odk_quit_form_title",
}


def strings_of_app(languages: Iterable[Mapping[str, str]]) -> Strings:
    """An app's own wording of CommCare's messages, from each language's `app_strings.txt`."""
    entries = [entry for texts in languages for entry in texts.items()]

    def wordings(keys: str) -> tuple[str, ...]:
        texts = (text for key, text in entries if re.fullmatch(keys, key))
        # The longest part between its placeholders is enough to recognise a message.
        parts = (collapse_spaces(max(re.split(r"%(?:\d\$)?s", text), key=len)) for text in texts)
        return tuple(part.replace("${0}", COUNT) for part in parts if any(map(str.isalpha, part)))

    messages, titles = ({kind: wordings(keys) for kind, keys in one.items()} for one in (_KEYS, _TITLE_KEYS))
    return Strings(messages, titles=titles)
