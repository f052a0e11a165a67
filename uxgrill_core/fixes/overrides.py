"""Overrides, which are CSS rules loaded after a page's own, and the style sheet that they make."""

from collections.abc import Container, Iterable

from attrs import evolve, frozen

from uxgrill_core.fixes.cascade import ActiveDeclaration, quoted
from uxgrill_core.schema.fixes import FixResult
from uxgrill_core.triage.plain_text import counted, one_line

_MARK = "Written by uxgrill fix"


@frozen
class Override:
    """A CSS rule that is loaded after the page's own, to outweigh the declaration `cause`."""

    selectors: tuple[str, ...]
    declarations: tuple[tuple[str, str], ...]
    cause: ActiveDeclaration | None = None
    conditions: tuple[str, ...] = ()  # the at-rules around it
    important: bool = False
    # Coming last, it would beat the rules that beat its cause. So it leaves alone what these select.
    excluded: tuple[str, ...] = ()
    link: str | None = None  # it holds only on pages that load a style sheet of this name
    targeted: frozenset[str] = frozenset()  # the fingerprints that it is meant to remove

    @classmethod
    def of(cls, cause: ActiveDeclaration, *declarations: tuple[str, str]) -> "Override":
        """An override that is just as strong as its cause, and in force where that is."""
        important = cause.declaration.important or cause.rule.is_attribute
        return cls(cause.selectors, declarations, cause, cause.rule.conditions, important)

    def scoped_to_sheet(self, links: Container[str]) -> "Override":
        """Limit it to pages that load its cause's sheet, unless that is among the `links` of every page."""
        link = self.cause.rule.sheet.link if self.cause else None
        return evolve(self, link=None if link is None or link in links else link)

    @property
    def selector(self) -> str:
        """The full selector. Its limits stand in `:where`, which adds no specificity."""
        narrowing = f":where(:not({', '.join(self.excluded)}))" if self.excluded else ""
        if self.link:
            page = f":root:has(link[href*={quoted(self.link)}])"
            narrowing += f":where({page}, {page} *)"
        return ", ".join(selector + narrowing for selector in self.selectors)

    @property
    def change(self) -> str:
        """The declarations as one line of CSS."""
        return "; ".join(f"{name}: {value}" for name, value in self.declarations)

    @property
    def css(self) -> str:
        ending = " !important;" if self.important else ";"
        body = (f"  {name}: {value}{ending}" for name, value in self.declarations)
        lines = [f"{self.selector} {{", *body, "}"]
        for condition in reversed(self.conditions):
            lines = [f"{condition} {{", *(f"  {line}" for line in lines), "}"]
        return "\n".join(lines)


def merge_overrides(overrides: Iterable[Override]) -> list[Override]:
    """Merge the overrides that make the same change to the same declaration, and sort them by cause."""
    same: dict[object, Override] = {}
    for one in overrides:
        key = one.cause.key if one.cause else one.selectors, one.declarations, one.conditions
        first = same.setdefault(key, one)
        selectors = tuple(dict.fromkeys((*first.selectors, *one.selectors)))
        same[key] = evolve(first, selectors=selectors, targeted=first.targeted | one.targeted)
    return sorted(same.values(), key=lambda one: (0, one.cause.key) if one.cause else (1, one.selectors))


def css_of(overrides: Iterable[Override]) -> str:
    return "\n".join(override.css for override in overrides)


def style_sheet(result: FixResult) -> str:
    """The text of the CSS file that `uxgrill fix` writes."""
    removed = counted(len(result.by_fingerprint), "finding")
    parts = [
        _comment(
            f"{_MARK} for run {result.run_id}. Load it after every other style sheet.",
            f"On {counted(result.proved_on, 'visit')} it removed {removed} and added no fault.",
            *(f"Not proved on {missed}" for missed in result.missed),
        )
    ]
    for fix in result.mends:
        origin = f"{fix.source} has {fix.was}" if fix.source else "No declaration sets this yet"
        value = [f"Its value is set at {fix.value_source}"] if fix.value_source else []
        effect = f"Removes {counted(len(fix.removes), 'finding')}"
        parts.append(f"{_comment(origin, *value, effect)}\n{fix.css}")
    if not_fixed := [f"{len(one.fingerprints)} {one.check_id}: {one.reason}" for one in result.unmended]:
        parts.append(_comment("Not fixed:", *not_fixed))
    return "\n\n".join(parts) + "\n"


def is_our_sheet(text: str) -> bool:
    return text.startswith(f"/* {_MARK}")


def _comment(*lines: str) -> str:
    """Make a CSS comment that a page's text cannot end, even once it is pasted into a `style` element."""
    safe = (one_line(line, 400).replace("*/", "* /").replace("</", "< /") for line in lines)
    return "/* " + "\n   ".join(safe) + " */"
