"""The forms of a CommCare app, as read from their XForms and before any check has judged them."""

from attrs import Factory, frozen

from uxgrill_core.schema.coverage import Conditions

FORM_VIEWPORT = "form"
OUTPUT_PLACEHOLDER = "\ufffc"
"""The placeholder in a label's text for an answer that CommCare fills in."""


@frozen
class Label:
    """The text and media addresses of a label, by language. A language with nothing is left out."""

    texts: dict[str, str] = Factory(dict)
    media: dict[str, tuple[str, ...]] = Factory(dict)

    @property
    def is_blank(self) -> bool:
        return not self.texts and not self.media


@frozen
class Choice:
    value: str
    label: Label


@frozen
class Question:
    """One question of a form.

    `control` is its XML tag, and `data_type` its bind's type without `xsd:`. `message` is shown when the
    constraint fails. `asides` are its hint and its help.
    """

    path: str
    control: str
    label: Label
    data_type: str = ""
    appearance: str = ""
    constraint: str = ""
    message: Label | None = None
    is_read_only: bool = False
    choices: tuple[Choice, ...] = ()
    asides: tuple[Label, ...] = ()


@frozen
class XForm:
    """One XForm of an app.

    `languages` start with the default. `conditions` and `calculations` are expressions, by question path.
    """

    xmlns: str
    name: str
    menu: str
    file: str
    languages: tuple[str, ...]
    questions: tuple[Question, ...]
    conditions: dict[str, str] = Factory(dict)
    calculations: dict[str, str] = Factory(dict)


@frozen
class CommCareApp:
    """A CommCare app: its forms, media and settings.

    `media` are the addresses of the files that it carries, and None if it was exported without any.
    `gps_accuracy` is the profile's limit in metres. `strings` has each language's `app_strings.txt`.
    """

    name: str
    forms: tuple[XForm, ...]
    media: frozenset[str] | None = None
    gps_accuracy: float | None = None
    strings: tuple[dict[str, str], ...] = ()


@frozen
class FormPage:
    """One form, with what its checks need to know of the app around it.

    `absent_media` are the addresses that it names and the app lacks, and None if the app has no media.
    `app_languages` are those into which some form of the app is translated.
    """

    conditions: Conditions
    form: XForm
    absent_media: tuple[str, ...] | None = None
    gps_accuracy: float | None = None
    app_languages: tuple[str, ...] = ()
