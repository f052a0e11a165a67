"""A run's choice of checks and regions, from the manifest and from the options."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath, member
from uxgrill.inputs.checks import known_check
from uxgrill.inputs.own_checks import OwnCheck, load_own_checks
from uxgrill.inputs.project import Project
from uxgrill.inputs.yaml_tree import Value
from uxgrill.support.paths import file_within
from uxgrill_core.measures.axe import EXTRA_TAGS
from uxgrill_core.schema import Regions
from uxgrill_core.schema.choices import Choices, Profile


def read_choices(profile: Value, checks: Value, root: Path) -> tuple[Choices, tuple[OwnCheck, ...]]:
    chosen = Choices(Profile(profile.choice(*Profile) or Profile.RUBRIC))
    if (keys := checks.fields("axe-tags", "off", "include", "exclude", "own")) is None:
        return chosen, ()
    own: dict[str, OwnCheck] = {}
    for entry in keys["own"].items("an own check"):
        entry.parsed(
            lambda name: _adopt(own, file_within(root, name) if _is_file(name) else name), labelled=False
        )
    tags = [entry.parsed(_axe_tags, labelled=False) or () for entry in keys["axe-tags"].items("a tag")]
    off = [
        entry.parsed(lambda name: known_check(name, own=own), labelled=False)
        for entry in keys["off"].items("a check")
    ]
    include, exclude = (
        [entry.text() or "" for entry in keys[key].items("a selector")] for key in ("include", "exclude")
    )
    tag_list, off_list = [tag for group in tags for tag in group], list(filter(None, off))
    return _widened(chosen, tag_list, off_list, Regions(tuple(include), tuple(exclude)), own), tuple(
        own.values()
    )


def with_options(
    project: Project,
    profile: str | None,
    axe_tags: Sequence[str],
    off: Sequence[str],
    regions: Regions,
    checks: Sequence[OwnCheck | StrPath],
) -> Project:
    """`profile` takes the place of the manifest's. The lists add to its lists."""
    own = {check.id: check for check in project.own_checks}
    choices = project.manifest.choices
    if profile is not None:
        choices = evolve(choices, profile=member(Profile, profile, "--profile"))
    try:
        for check in checks:
            if isinstance(check, OwnCheck) or (isinstance(check, str) and not _is_file(check)):
                _adopt(own, check)
            else:
                _adopt(own, Path(check))
        tags = [tag for name in axe_tags for tag in _axe_tags(name)]
        choices = _widened(choices, tags, [known_check(name, own=own) for name in off], regions, own)
    except ValueError as error:
        raise InputError(str(error)) from None
    return evolve(project, manifest=evolve(project.manifest, choices=choices), own_checks=tuple(own.values()))


def _widened(
    choices: Choices, tags: Sequence[str], off: Sequence[str], regions: Regions, own: dict[str, OwnCheck]
) -> Choices:
    """Sorted, so that the order in which they were written changes no comparison."""

    def both(old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
        return tuple(sorted({*old, *new}))

    return Choices(
        choices.profile,
        both(choices.axe_tags, tags),
        both(choices.off, off),
        Regions(
            both(choices.regions.include, regions.include), both(choices.regions.exclude, regions.exclude)
        ),
        tuple(own[check_id].entry for check_id in sorted(own)),
    )


def _is_file(name: str) -> bool:
    return name.lower().endswith(".py")


def _adopt(own: dict[str, OwnCheck], source: OwnCheck | Path | str) -> None:
    for check in [source] if isinstance(source, OwnCheck) else load_own_checks(source):
        if own.setdefault(check.id, check).probe != check.probe:
            raise ValueError(f"two different checks have the id {check.id}")


def _axe_tags(name: str) -> tuple[str, ...]:
    tag = name.strip().lower().replace(".", "").replace(" ", "")
    tag = "best-practice" if tag.replace("-", "").rstrip("s") == "bestpractice" else tag
    if tag not in EXTRA_TAGS:
        raise ValueError(f"unknown axe tag {name}; use one of: {', '.join(EXTRA_TAGS)}")
    return EXTRA_TAGS[tag]
