"""Raw facts about the forms of a CommCare app. Nothing here is a verdict."""

from attrs import Factory, frozen

from uxgrill_core.schema.coverage import Conditions

FORM_VIEWPORT = "form"
OUTPUT = "\ufffc"
"""Stands in a label's text where CommCare puts in an answer."""


@frozen
class Label:
    """Both are by language, and lack a language that has nothing. `media` are addresses."""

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
    """`control` is its tag, and `data_type` its bind's type without `xsd:`. `message` is the constraint's.

    `asides` are its hint and its help.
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
class Form:
    """`languages` start with the default. `conditions` and `calculations` are expressions, by path."""

    xmlns: str
    name: str
    menu: str
    file: str
    languages: tuple[str, ...]
    questions: tuple[Question, ...]
    conditions: dict[str, str] = Factory(dict)
    calculations: dict[str, str] = Factory(dict)


@frozen
class App:
    """`media` are the addresses of the files that it carries, and None if it was exported without any.

    `gps_accuracy` is the profile's limit in metres. `strings` has each language's `app_strings.txt`.
    """

    name: str
    forms: tuple[Form, ...]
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
    form: Form
    absent_media: tuple[str, ...] | None = None
    gps_accuracy: float | None = None
    app_languages: tuple[str, ...] = ()
