"""form-media-missing: a question names a file that the app does not carry."""

from collections.abc import Iterator

from uxgrill_core.measures.check import Judgement, make_judgement
from uxgrill_core.measures.forms.questions import Questionnaire, form_check, some_of
from uxgrill_core.schema import Gap, Severity
from uxgrill_core.schema.form import Question

FILE_SCHEME = "jr://file/"


def files_of(question: Question) -> Iterator[tuple[str, str]]:
    """Yields the language and the address of each of the app's own files that a question names."""
    for _, label in question.labels():
        for language, addresses in label.media.items():
            yield from ((language, address) for address in addresses if address.startswith(FILE_SCHEME))


def _judge_missing_media(form: Questionnaire) -> Judgement:
    if form.page.absent_media is None and any(any(files_of(question)) for question in form.questions):
        return Judgement(gap=Gap("the app was exported without its multimedia", unsupported=True))
    absent, defects = set(form.page.absent_media or ()), []
    for question in form.questions if absent else ():
        if lacking := [(language, address) for language, address in files_of(question) if address in absent]:
            files = list(dict.fromkeys(address.removeprefix(FILE_SCHEME) for _, address in lacking))
            languages = (language for language, _ in lacking)
            defects.append(form.defect(question, f"the app lacks {some_of(files)}", languages, media=files))
    return make_judgement(defects)


CHECK = form_check(
    id="form-media-missing",
    judge=_judge_missing_media,
    measures="Pictures, sounds and videos that a question names and the app lacks",
    fix="Upload the file to the question or through Manage Multimedia, or remove the reference.",
    misses="Files that are there but do not play, and the icons of menus.",
    severity=Severity.MEDIUM,
)
