"""Parses one XForm of a CommCare app into its questions, labels and conditions."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from uxgrill.errors import InputError
from uxgrill.support.text import MIB, decode_text
from uxgrill_core.android.xpath import constant_value, resolve_path
from uxgrill_core.schema.fingerprint import make_locator
from uxgrill_core.schema.form import OUTPUT_PLACEHOLDER, Choice, Label, Question, XForm

MAX_NESTING = 100
# Many questions can share one long text in many languages, so a small file can stand for a vast form.
MAX_LABEL_BYTES = 32 * MIB

_CONTROLS = ("input", "secret", "select", "select1", "upload", "trigger")
_TEXT_FORMS = ("", "markdown", "long", "short")
_ITEXT = re.compile(r"""\s*jr:itext\(\s*(['"])(.*)\1\s*\)\s*""")
_DEFAULT_LANGUAGE = "default"


def parse_xml(data: bytes, place: str) -> Element:
    """Parses XML that has no DOCTYPE. Raises `InputError`, which names `place` and the line."""
    text = decode_text(data, place)
    try:
        return fromstring(document := text.lstrip(), forbid_dtd=True)
    except ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(document))
        raise InputError(f"{place}:{line}: is not well-formed XML: {str(error).partition(':')[0]}") from None
    except DefusedXmlException:
        raise InputError(f"{place}: has a DOCTYPE, which an app's XML must not have") from None


def read_xform(data: bytes, place: str, file: str) -> XForm:
    """Parses an XForm into a form that is named by its title and has no menu. `place` names it in errors."""
    root = parse_xml(data, place)
    model, body = root.find("{*}head/{*}model"), root.find("{*}body")
    instance = root.find("{*}head/{*}model/{*}instance/*")
    if model is None or body is None or instance is None:
        raise InputError(f"{place}: is not an XForm: it lacks a model with an instance, or a body")
    reader = _XFormReader(model, f"/{_local_name(instance)}", place)
    xmlns = instance.tag[1:].partition("}")[0] if instance.tag.startswith("{") else ""
    if not xmlns.strip() or model.tag.startswith(f"{{{xmlns}}}"):
        raise InputError(f"{place}: its instance has no xmlns of its own, by which CommCare knows a form")
    return XForm(
        xmlns=make_locator(xmlns),
        name=" ".join((root.findtext("{*}head/{*}title") or instance.get("name") or file).split()),
        menu="",
        file=file,
        languages=reader.languages,
        questions=tuple(reader.questions(body, reader.root, 0)),
        conditions=reader.expressions("relevant"),
        calculations=reader.expressions("calculate"),
    )


class _XFormReader:
    """Reads the questions of an XForm's body, with the binds and translations of its model."""

    def __init__(self, model: Element, root: str, place: str) -> None:
        self.root = root
        self._place = place
        self._label_bytes = 0
        self._binds: dict[str, dict[str, str]] = {}
        self._paths_by_bind_id: dict[str, str] = {}
        for bind in model.iterfind("{*}bind"):
            path = resolve_path(bind.get("nodeset") or bind.get("ref") or "", root)
            for key, value in bind.items():
                # CommCare ignores the form builder's copies, such as `vellum:relevant`.
                if "{" not in key or key.endswith("}constraintMsg"):
                    self._binds.setdefault(path, {})[key.rpartition("}")[2]] = value.strip()
            self._paths_by_bind_id[bind.get("id", "")] = path
        translations = model.findall("{*}itext/{*}translation")
        translations.sort(key=lambda translation: translation.get("default") is None)
        self.languages = tuple(dict.fromkeys(map(_language, translations))) or (_DEFAULT_LANGUAGE,)
        self._itext: dict[str, Label] = {}
        for translation in translations:
            for text in translation.iterfind("{*}text"):
                _add_values(text, _language(translation), self._itext.setdefault(text.get("id", ""), Label()))

    def expressions(self, attribute: str) -> dict[str, str]:
        """The XPath expression in this attribute of each bind, by the path of the bind's node."""
        return {path: bind[attribute] for path, bind in self._binds.items() if bind.get(attribute)}

    def questions(self, parent: Element, context: str, depth: int) -> Iterator[Question]:
        if depth > MAX_NESTING:
            raise InputError(f"{self._place}: nests groups more deeply than the limit of {MAX_NESTING}")
        for element in parent:
            reference = element.get("ref") or element.get("nodeset")
            # A repeat and the group around it name the same node.
            is_same = _local_name(element) == "repeat" and reference == parent.get("ref")
            path = self._paths_by_bind_id.get(element.get("bind") or "?", context)
            if reference and not is_same:
                path = resolve_path(reference.strip(), context)
            if _local_name(element) in _CONTROLS:
                yield self._question(element, path)
            else:
                yield from self.questions(element, path, depth + 1)

    def _question(self, control: Element, path: str) -> Question:
        bind = self._binds.get(path, {})
        message = self._label(control.find("{*}alert"))
        if message.is_blank:
            message = self._resolve_label(bind.get("constraintMsg", ""), bind.get("constraintMsg", ""))
        return Question(
            path=path,
            control=_local_name(control),
            label=self._label(control.find("{*}label")),
            data_type=bind.get("type", "").rpartition(":")[2].lower(),
            appearance=control.get("appearance", ""),
            constraint=bind.get("constraint", ""),
            message=None if message.is_blank else message,
            is_read_only=constant_value(bind.get("readonly", "")) is True,
            choices=tuple(
                Choice((item.findtext("{*}value") or "").strip(), self._label(item.find("{*}label")))
                for item in control.iterfind("{*}item")
            ),
            asides=tuple(self._label(child) for child in control if _local_name(child) in ("hint", "help")),
        )

    def _label(self, element: Element | None) -> Label:
        if element is None:
            return Label()
        reference = element.get("ref", "").strip()  # refers to an itext entry, or else to an answer
        return self._resolve_label(reference, OUTPUT_PLACEHOLDER if reference else _plain_text(element))

    def _resolve_label(self, reference: str, literal: str) -> Label:
        """The translated label that `reference` names, or else `literal` in every language."""
        if found := _ITEXT.fullmatch(reference):
            label = self._itext.get(found[2], Label())
        else:
            label = Label(dict.fromkeys(self.languages if literal else (), literal))
        parts = (*self.languages, *label.texts.values(), *map(str, label.media.values()))
        self._label_bytes += sum(map(len, parts))
        if self._label_bytes > MAX_LABEL_BYTES:
            limit = MAX_LABEL_BYTES // MIB
            raise InputError(f"{self._place}: its labels come to more than the limit of {limit} MiB")
        return label


def _language(translation: Element) -> str:
    return translation.get("lang", "").strip() or _DEFAULT_LANGUAGE


def _add_values(text: Element, language: str, label: Label) -> None:
    """Adds the text and the media of one itext entry to `label`, under `language`."""
    values = {value.get("form", ""): words for value in text if (words := _plain_text(value))}
    if words := next((values[form] for form in _TEXT_FORMS if form in values), ""):
        label.texts[language] = words
    if media := tuple(address for form, address in values.items() if form not in _TEXT_FORMS):
        label.media[language] = media


def _plain_text(element: Element) -> str:
    """An element's text on one line, with a placeholder for each `<output>`."""
    parts = [element.text or ""]
    for child in element:
        parts.append(OUTPUT_PLACEHOLDER if _local_name(child) == "output" else "".join(child.itertext()))
        parts.append(child.tail or "")
    return " ".join("".join(parts).split())


def _local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
