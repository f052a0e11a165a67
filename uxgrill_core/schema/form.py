"""The forms of a CommCare app, as read from their XForms and before any check has judged them."""

from attrs import Factory, frozen

from uxgrill_core.schema.coverage import Conditions
from uxgrill_core.schema.readings import Gap

FORM_VIEWPORT = "form"
NOT_RECORDED = Gap("the release that made this run did not record what this check reads", unsupported=True)
OUTPUT_PLACEHOLDER = "\ufffc"
"""The placeholder in a label's text for an answer that CommCare fills in."""


@frozen
class Label:
    """The text, media addresses and outputs of a label, by language. A language with nothing is left out."""

    texts: dict[str, str] = Factory(dict)
    media: dict[str, tuple[str, ...]] = Factory(dict)
    outputs: dict[str, tuple[str, ...]] = Factory(dict)

    @property
    def is_blank(self) -> bool:
        return not self.texts and not self.media


@frozen
class Choice:
    value: str
    label: Label


@frozen
class Question:
    """One question, group or repeat of a form.

    `control` is its XML tag, and `data_type` its bind's type without `xsd:`. `message` is shown when the
    constraint fails. `asides` are its hint and its help. A repeat `is_read_only` if no row can be added.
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
    is_required: bool = False
    has_lookup_table: bool = False

    def labels(self) -> list[tuple[str, Label]]:
        """Each of its texts, with the form builder's name for it."""
        choices = ((f"choice '{choice.value}'", choice.label) for choice in self.choices)
        others = [("Hint or Help", one) for one in self.asides] + [("Validation Message", self.message)]
        return [(name, label) for name, label in (("Display Text", self.label), *choices, *others) if label]


@frozen
class Formula:
    """An expression of the node at `path`. `role` is the form builder's name for its field."""

    path: str
    role: str
    text: str


@frozen
class XForm:
    """One XForm of an app.

    `languages` start with the default. `conditions` and `calculations` are expressions, by question path.
    `formulas` are all the expressions that no question holds. `nodes` says of each data node whether anything
    besides an answer can fill it, and is empty in an older run.
    """

    xmlns: str
    name: str
    menu: str
    file: str
    languages: tuple[str, ...]
    questions: tuple[Question, ...]
    conditions: dict[str, str] = Factory(dict)
    calculations: dict[str, str] = Factory(dict)
    nodes: dict[str, bool] = Factory(dict)
    groups: tuple[Question, ...] = ()
    formulas: tuple[Formula, ...] = ()
    is_hidden: bool = False  # no worker can open it


@frozen
class CommCareApp:
    """A CommCare app: its forms, media and settings.

    `media` are the addresses of the files that it carries, and None if it was exported without any.
    `strings` has each language's `app_strings.txt`.
    """

    name: str
    forms: tuple[XForm, ...]
    media: frozenset[str] | None = None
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
    gps_accuracy: float | None = None  # only in older runs, and no check reads it
    app_languages: tuple[str, ...] = ()
