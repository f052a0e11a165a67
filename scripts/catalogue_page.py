"""Makes the text of docs/reference/catalogue.md."""

from uxgrill.reports.catalogue import facts, heading, sections


def catalogue_page() -> str:
    """Render all checks as Markdown, for `docs/reference/catalogue.md`."""
    introduction = "`scripts/catalogue` writes this page. `uxgrill rubric CHECK` prints one entry."
    lines = ["# Catalogue", "", introduction]
    for title, entries in sections().items():
        lines += ["", f"## {title}"]
        for entry in entries:
            lines += ["", f"### {heading(entry)}", ""]
            lines += [f"- **{label}:** {text.replace('<', '&lt;')}" for label, text in facts(entry)]
    return "\n".join(lines) + "\n"
