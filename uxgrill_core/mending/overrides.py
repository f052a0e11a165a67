"""A rule that is loaded after a page's own, and the style sheet that such rules make."""

from collections.abc import Container, Iterable

from attrs import evolve, frozen

from uxgrill_core.mending.cascade import Cause, quoted
from uxgrill_core.schema.mends import Mending
from uxgrill_core.triage.plain_text import counted, one_line

_MARK = "Written by uxgrill fix"


@frozen
class Override:
    """`aims` are the fingerprints that it is meant to remove.

    Coming last, it would beat rules that beat its `cause`. It leaves what those `rivals` select alone.
    With a `link`, it holds only on pages that load a style sheet of that name.
    """

    selectors: tuple[str, ...]
    declarations: tuple[tuple[str, str], ...]
    cause: Cause | None = None
    conditions: tuple[str, ...] = ()
    important: bool = False
    rivals: tuple[str, ...] = ()
    link: str | None = None
    aims: frozenset[str] = frozenset()

    @classmethod
    def of(cls, cause: Cause, *declarations: tuple[str, str]) -> "Override":
        """Just as strong as its cause, and in force where that is."""
        return cls(cause.selectors, declarations, cause, cause.rule.conditions, cause.needs_importance)

    def among(self, links: Container[str]) -> "Override":
        """Tied to the sheet of its cause, unless that is among the `links` that every page has."""
        link = self.cause.rule.sheet.link if self.cause else None
        return evolve(self, link=None if link is None or link in links else link)

    @property
    def selector(self) -> str:
        """What narrows it stands in `:where`, which adds no specificity."""
        narrowing = f":where(:not({', '.join(self.rivals)}))" if self.rivals else ""
        if self.link:
            page = f":root:has(link[href*={quoted(self.link)}])"
            narrowing += f":where({page}, {page} *)"
        return ", ".join(selector + narrowing for selector in self.selectors)

    @property
    def change(self) -> str:
        return "; ".join(f"{name}: {value}" for name, value in self.declarations)

    @property
    def css(self) -> str:
        ending = " !important;" if self.important else ";"
        lines = [
            f"{self.selector} {{",
            *(f"  {name}: {value}{ending}" for name, value in self.declarations),
            "}",
        ]
        for condition in reversed(self.conditions):
            lines = [f"{condition} {{", *(f"  {line}" for line in lines), "}"]
        return "\n".join(lines)


def merged(overrides: Iterable[Override]) -> list[Override]:
    """Those that make the same change to the same declaration as one, in the order of their causes."""
    same: dict[object, Override] = {}
    for one in overrides:
        key = one.cause.key if one.cause else one.selectors, one.declarations, one.conditions
        first = same.setdefault(key, one)
        selectors = tuple(dict.fromkeys((*first.selectors, *one.selectors)))
        same[key] = evolve(first, selectors=selectors, aims=first.aims | one.aims)
    return sorted(same.values(), key=lambda one: (0, one.cause.key) if one.cause else (1, one.selectors))


def css_of(overrides: Iterable[Override]) -> str:
    return "\n".join(override.css for override in overrides)


def style_sheet(mending: Mending) -> str:
    """The file that `uxgrill fix` writes."""
    removed = counted(len(mending.by_fingerprint), "finding")
    parts = [
        _comment(
            f"{_MARK} for run {mending.run_id}. Load it after every other style sheet.",
            f"On {counted(mending.proved_on, 'visit')} it removed {removed} and added none.",
            *(f"Not proved on {missed}" for missed in mending.missed),
        )
    ]
    for mend in mending.mends:
        origin = f"{mend.source} has {mend.was}" if mend.source else "No declaration sets this yet"
        value = [f"Its value is set at {mend.value_source}"] if mend.value_source else []
        effect = f"Removes {counted(len(mend.removes), 'finding')}"
        parts.append(f"{_comment(origin, *value, effect)}\n{mend.css}")
    if left := mending.unmended:
        parts.append(
            _comment(
                "Not mended:", *(f"{len(one.fingerprints)} {one.check_id}: {one.reason}" for one in left)
            )
        )
    return "\n\n".join(parts) + "\n"


def is_our_sheet(text: str) -> bool:
    return text.startswith(f"/* {_MARK}")


def _comment(*lines: str) -> str:
    """A page's text must end neither the comment, nor a `style` element that the sheet is pasted into."""
    safe = (one_line(line, 400).replace("*/", "* /").replace("</", "< /") for line in lines)
    return "/* " + "\n   ".join(safe) + " */"
