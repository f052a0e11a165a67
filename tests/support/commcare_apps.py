"""CommCare apps written in Python."""

import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr


class Ask:
    """One question, or a group if it has `children`. Other keywords are its bind's attributes.

    A label is inline XML, or maps each language to a text or to its values by form. `control=None` hides it.
    """

    def __init__(
        self,
        name,
        label="Say something",
        *children,
        control="input",
        choices=None,
        alert=None,
        looks="",
        **bind,
    ):
        self.name, self.label, self.children, self.bind = name, label, children, bind
        self.control, self.choices, self.alert, self.looks = control, choices or {}, alert, looks


def xform(*questions, name="visit", languages=("en",)):
    binds, texts = [], {language: [] for language in languages}

    def label_of(tag, label, key):
        if not isinstance(label, dict):
            return "" if label is None else f"<{tag}>{label}</{tag}>"
        for language, given in label.items():
            forms = given if isinstance(given, dict) else {"": given}
            values = "".join(
                f"<value{f' form={form!r}' * bool(form)}>{text}</value>" for form, text in forms.items()
            )
            texts[language].append(f'<text id="{key}">{values}</text>')
        return f"""<{tag} ref="jr:itext('{key}')"/>"""

    def element(question, parent):
        path = f"{parent}/{question.name}"
        attributes = (f"{key.replace('_', ':')}={quoteattr(value)}" for key, value in question.bind.items())
        binds.append(f'<bind nodeset="{path}" {" ".join(attributes)}/>')
        if question.children:
            return f'<group ref="{question.name}">{"".join(element(child, path) for child in question.children)}</group>'
        if question.control is None:
            return ""
        tag = "select1" if question.choices else question.control
        items = (
            f"<item>{label_of('label', label, f'{path}-{value}')}<value>{value}</value></item>"
            for value, label in question.choices.items()
        )
        parts = (
            label_of("label", question.label, path)
            + label_of("alert", question.alert, f"{path}!")
            + "".join(items)
        )
        return f'<{tag} ref="{question.name}" appearance="{question.looks}">{parts}</{tag}>'

    def node(question):
        return f"<{question.name}>{''.join(map(node, question.children))}</{question.name}>"

    body = "\n".join(element(question, "/data") for question in questions)
    # The default language comes last, as it may.
    itext = "".join(
        f"""<translation lang="{language}"{' default=""' * (language == languages[0])}>{"".join(texts[language])}</translation>"""
        for language in reversed(languages)
    )
    return (
        '<h:html xmlns:h="http://www.w3.org/1999/xhtml" xmlns="http://www.w3.org/2002/xforms" '
        'xmlns:jr="http://openrosa.org/javarosa" xmlns:vellum="http://commcarehq.org/xforms/vellum">\n'
        f'<h:head><h:title>{escape(name)}</h:title><model><instance><data xmlns="urn:{name}">'
        f"{''.join(map(node, questions))}</data></instance>\n"
        f"{''.join(binds)}<itext>{itext}</itext></model></h:head>\n<h:body>{body}</h:body></h:html>\n"
    )


def app_files(forms, more=None):
    """`forms` maps each form's name to its XML. Each has a menu of its own."""
    files, suite, strings = {}, [], []
    for number, (name, form) in enumerate(forms.items()):
        files[file := f"modules-{number}/forms-0.xml"] = form
        suite.append(
            f'<xform><resource><location authority="local">./{file}</location></resource></xform>'
            f'<entry><form>urn:{name}</form><command id="m{number}-f0"><display><text><locale id="forms.m{number}f0"/></text></display></command></entry>'
            f'<menu id="m{number}"><text><locale id="modules.m{number}"/></text><command id="m{number}-f0"/></menu>'
        )
        strings += [f"forms.m{number}f0=Form {name}", f"modules.m{number}=Menu {name}"]
    return (
        files
        | {"suite.xml": f"<suite>{''.join(suite)}</suite>", "default/app_strings.txt": "\n".join(strings)}
        | (more or {})
    )


def write_ccz(files, path="app.ccz"):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Path(path)
