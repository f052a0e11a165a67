"""The result of `uxgrill fix`: the CSS rules that it proved, and the findings that it could not fix."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Box

FIX_RESULT_VERSION = 1


@frozen
class SourceLine:
    """A place in a style sheet's source.

    `file` is a path from the repository's root if `in_repository`, and else as the page names it. `line`
    counts from 1, and is None where a build step has hidden it. A minified file has a `column`.
    """

    file: str = field(metadata=OUTSIDE)
    line: int | None = None
    in_repository: bool = False
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)


@frozen
class ElementPicture:
    """A small picture of an element in the run's folder, and the element's box in it."""

    picture: str
    box: Box


@frozen
class Fix:
    """One CSS rule that was proved to remove the findings whose fingerprints are in `removes`.

    `now` is the new declaration and `css` the whole rule. `was` is the declaration at fault, at `source`;
    both are missing where the fault is that there is none. `value_source` is where its value was set, if that
    is elsewhere, as with a Sass variable.
    """

    selector: str = field(metadata=OUTSIDE)
    now: str = field(metadata=OUTSIDE)
    css: str = field(metadata=OUTSIDE)
    removes: tuple[str, ...]
    was: str = field(default="", metadata=OUTSIDE)
    source: SourceLine | None = None
    value_source: SourceLine | None = None
    before: ElementPicture | None = None
    after: ElementPicture | None = None


@frozen
class NotFixed:
    """Findings of one check that no rule removed, and why."""

    check_id: str
    reason: str = field(metadata=OUTSIDE)
    fingerprints: tuple[str, ...]


@frozen
class FixResult:
    """The stored result of `uxgrill fix`: its fixes (`mends`) and what it did not fix (`unmended`).

    `proved_on` counts the visits that were measured with and without the rules. `missed` are the others.
    """

    run_id: str
    mends: tuple[Fix, ...]
    unmended: tuple[NotFixed, ...]
    proved_on: int
    missed: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    schema_version: int = FIX_RESULT_VERSION

    @property
    def by_fingerprint(self) -> dict[str, Fix]:
        return {fingerprint: fix for fix in reversed(self.mends) for fingerprint in fix.removes}
