"""Parses one XForm of a CommCare app into its questions, labels and conditions."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from uxgrill.errors import InputError
from uxgrill.support.text import MIB, decode_text
from uxgrill_core.android import xpath
from uxgrill_core.schema.fingerprint import make_locator
from uxgrill_core.schema.form import OUTPUT_PLACEHOLDER, Choice, Formula, Label, Question, XForm

MAX_NESTING, MAX_PATH_LENGTH = 100, 2000
# Many questions can share one long text in many languages, so a small file can stand for a vast form.
MAX_LABEL_BYTES = 32 * MIB

_CONTROLS = ("input", "secret", "select", "select1", "upload", "trigger")
_PARTS = (*_CONTROLS, "group", "repeat")
_TEXT_FORMS = ("markdown", "", "long", "short")  # CommCare shows the first that a text has
_ROLES = {"relevant": "Display Condition", "calculate": "Calculate Condition", "required": "Required field"}
_FILLERS = ("setvalue", "response", "submission", "pollsensor", "setgeopoint", "recordaudio", "range", "rank")
_JAVAROSA = "{http://openrosa.org/javarosa}"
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
    xmlns = instance.tag[1:].partition("}")[0] if instance.tag.startswith("{") else ""
    if not xmlns.strip() or model.tag.startswith(f"{{{xmlns}}}"):
        xmlns = instance.get("id", "")  # as ODK names a form
    if not xmlns.strip():
        raise InputError(f"{place}: its instance has no xmlns of its own and no id, by which a form is known")
    reader = _XFormReader(root, model, instance, place)
    return XForm(
        xmlns=make_locator(xmlns),
        name=" ".join((root.findtext("{*}head/{*}title") or instance.get("name") or file).split()),
        menu="",
        file=file,
        languages=reader.languages,
        questions=tuple(reader.questions(body, reader.root, 0)),
        conditions={one.path: one.text for one in reader.formulas if one.role == _ROLES["relevant"]},
        calculations={one.path: one.text for one in reader.formulas if one.role == _ROLES["calculate"]},
        nodes=reader.nodes,
        groups=tuple(reader.groups),
        formulas=tuple(reader.formulas),
    )


class _XFormReader:
    """Reads the questions of an XForm's body, with the binds and translations of its model."""

    def __init__(self, root: Element, model: Element, instance: Element, place: str) -> None:
        self.root = f"/{_local_name(instance.tag)}"
        self._place = place
        self._label_bytes = 0
        self.groups: list[Question] = []
        self.formulas: list[Formula] = []
        self.nodes: dict[str, bool] = {}
        self._read_nodes(instance, self.root)
        self._binds: dict[str, dict[str, str]] = {}
        self._paths_by_bind_id: dict[str, str] = {}
        for bind in model.iterfind("{*}bind"):
            # CommCare ignores the bind of a node that does not exist.
            if (path := self._path(bind, self.root)) not in self.nodes:
                continue
            self.nodes[path] |= "calculate" in bind.attrib or f"{_JAVAROSA}preload" in bind.attrib
            for key, value in bind.items():
                # CommCare ignores the form builder's copies, such as `vellum:relevant`.
                if "{" not in key or key.endswith("}constraintMsg"):
                    self._binds.setdefault(path, {})[_local_name(key)] = value.strip()
            self.formulas += (Formula(path, _ROLES[key], bind.attrib[key]) for key in _ROLES if bind.get(key))
            self._paths_by_bind_id[bind.get("id", "")] = path
        for action in (one for one in root.iter() if _local_name(one.tag) in _FILLERS):
            if (path := self._path(action, self.root)) in self.nodes:
                self.nodes[path] = True
            if default := action.get("value"):
                self.formulas.append(Formula(path, "Default Value", default))
        translations = model.findall("{*}itext/{*}translation")
        translations.sort(key=lambda translation: translation.get("default") is None)
        languages = [translation.get("lang", "").strip() or _DEFAULT_LANGUAGE for translation in translations]
        self.languages = tuple(dict.fromkeys(languages)) or (_DEFAULT_LANGUAGE,)
        self._itext: dict[str, Label] = {}
        for language, translation in zip(languages, translations, strict=True):
            for text in translation.iterfind("{*}text"):
                _add_values(text, language, self._itext.setdefault(text.get("id", ""), Label()))

    def _read_nodes(self, element: Element, path: str) -> None:
        if path.count("/") > 2 * MAX_NESTING or len(path) > MAX_PATH_LENGTH:
            raise InputError(f"{self._place}: the path {path[:80]}... is past the limit of length or depth")
        self.nodes[path] = self.nodes.get(path) or bool((element.text or "").strip())
        self.nodes |= {f"{path}/@{_local_name(key)}": True for key in element.attrib}
        for child in element:
            self._read_nodes(child, f"{path}/{_local_name(child.tag)}")

    def _path(self, element: Element, context: str) -> str:
        """The path of the node that an element names, or `context` if it names none."""
        if not (text := element.get("targetref") or element.get("ref") or element.get("nodeset")):
            return self._paths_by_bind_id.get(element.get("bind") or "?", context)
        if not isinstance(tree := xpath.parse(text, context), xpath.Reference):
            raise InputError(f'{self._place}: the {_local_name(element.tag)} for "{text[:80]}" names no path')
        return tree.path

    def questions(self, parent: Element, context: str, depth: int) -> Iterator[Question]:
        """Yields the questions under an element of the body, and notes the groups among them."""
        if depth > MAX_NESTING:
            raise InputError(f"{self._place}: nests groups more deeply than the limit of {MAX_NESTING}")
        for element in parent:
            tag = _local_name(element.tag)
            # A repeat and the group around it name the same node, and the group has the label.
            is_same = tag == "repeat" and element.get("nodeset", "?") == parent.get("ref")
            path = context if is_same or tag not in _PARTS else self._path(element, context)
            if tag in _CONTROLS:
                yield self._question(element, path)
                continue
            if tag == "repeat" or path != context:
                self.groups.append(self._group(element, parent if tag == "repeat" else element, path))
            if count := element.get(f"{_JAVAROSA}count"):
                self.formulas.append(Formula(context, "Repeat Count", count))
            yield from self.questions(element, path, depth + 1)

    def _group(self, group: Element, labelled: Element, path: str) -> Question:
        places = (labelled.find("{*}label"), group.find("{*}addCaption"), group.find("{*}label"))
        label = next((one for one in map(self._label, places) if not one.is_blank), Label())
        is_fixed = any(f"{_JAVAROSA}{name}" in group.attrib for name in ("count", "noAddRemove"))
        return Question(path, _local_name(group.tag), label, is_read_only=is_fixed)

    def _question(self, control: Element, path: str) -> Question:
        bind = self._binds.get(path, {})
        message = self._label(control.find("{*}alert"))
        if message.is_blank:
            message = self._resolve_label(bind.get("constraintMsg", ""), bind.get("constraintMsg", ""))
        if (itemset := control.find("{*}itemset")) is not None:
            self.formulas.append(Formula(path, "Lookup Table Filter", itemset.get("nodeset", "")))
        return Question(
            path=path,
            control=_local_name(control.tag),
            label=self._label(control.find("{*}label")),
            data_type=bind.get("type", "").rpartition(":")[2].lower(),
            appearance=control.get("appearance", ""),
            constraint=bind.get("constraint", ""),
            message=None if message.is_blank else message,
            is_read_only=xpath.is_always(xpath.parse(bind.get("readonly", "")), True),
            choices=tuple(
                Choice((item.findtext("{*}value") or "").strip(), self._label(item.find("{*}label")))
                for item in control.iterfind("{*}item")
            ),
            asides=tuple(self._label(one) for one in control if _local_name(one.tag) in ("hint", "help")),
            is_required=xpath.is_always(xpath.parse(bind.get("required", "")), True),
            has_lookup_table=itemset is not None,
        )

    def _label(self, element: Element | None) -> Label:
        if element is None:
            return Label()
        reference = element.get("ref", "").strip()  # refers to an itext entry, or else to an answer
        literal = OUTPUT_PLACEHOLDER if reference else _plain_text(element)
        return self._resolve_label(reference, literal, _outputs(element))

    def _resolve_label(self, reference: str, literal: str, outputs: tuple[str, ...] = ()) -> Label:
        """The translated label that `reference` names, or else `literal` in every language."""
        match xpath.parse(reference):
            case xpath.Call("jr:itext", [str(key)]):
                label = self._itext.get(key, Label())
            case _:
                texts = dict.fromkeys(self.languages if literal else (), literal)
                label = Label(texts, outputs=dict.fromkeys(texts if outputs else (), outputs))
        parts = (*self.languages, *label.texts.values(), str(label.media), str(label.outputs))
        self._label_bytes += sum(map(len, parts))
        if self._label_bytes > MAX_LABEL_BYTES:
            limit = MAX_LABEL_BYTES // MIB
            raise InputError(f"{self._place}: its labels come to more than the limit of {limit} MiB")
        return label


def _add_values(text: Element, language: str, label: Label) -> None:
    """Adds the text and the media of one itext entry to `label`, under `language`."""
    values = {value.get("form", ""): value for value in text if _plain_text(value)}
    if (shown := next((values[form] for form in _TEXT_FORMS if form in values), None)) is not None:
        label.texts[language] = _plain_text(shown)
        if outputs := _outputs(shown):
            label.outputs[language] = outputs
    if media := tuple(_plain_text(value) for form, value in values.items() if form not in _TEXT_FORMS):
        label.media[language] = media


def _outputs(element: Element) -> tuple[str, ...]:
    return tuple(one.get("ref", one.get("value", "")) for one in element if _local_name(one.tag) == "output")


def _plain_text(element: Element) -> str:
    """An element's text on one line, with a placeholder for each `<output>`."""
    parts = [element.text or ""]
    for child in element:
        inner = OUTPUT_PLACEHOLDER if _local_name(child.tag) == "output" else "".join(child.itertext())
        parts += (inner, child.tail or "")
    return " ".join("".join(parts).split())


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]
