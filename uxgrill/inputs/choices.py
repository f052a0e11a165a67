"""Reads which checks run and on which regions of a page, from the manifest and from the options."""

import difflib
from collections.abc import Iterable, Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.errors import named
from uxgrill.inputs.arguments import StrPath, as_input_error, parse_enum
from uxgrill.inputs.own_checks import OwnCheck, load_own_checks
from uxgrill.inputs.project import Project
from uxgrill.inputs.yaml_tree import YamlValue
from uxgrill.support.paths import file_within
from uxgrill.web.scripts import axe_rule_ids
from uxgrill_core.measures import CATALOGUES
from uxgrill_core.measures.axe import EXTRA_TAGS
from uxgrill_core.schema import Platform, Regions
from uxgrill_core.schema.choices import Choices, Profile
from uxgrill_core.schema.finding import AXE_PREFIX

_OwnChecks = dict[str, OwnCheck]


def _parse_check_id(name: str, platform: Platform = Platform.WEB, own: Iterable[str] = ()) -> str:
    """Returns a check's id in lower case. Raises ValueError if unknown: it would measure nothing and pass."""
    rules = () if platform is Platform.FORMS else axe_rule_ids()
    known = {*CATALOGUES[platform], *own, *(AXE_PREFIX + rule for rule in rules)}
    if (name := name.strip().lower()) in known:
        return name
    if name in CATALOGUES[Platform.FORMS]:
        raise ValueError(f"{name} is a check of a CommCare app's forms, for `uxgrill audit --app`")
    if platform is Platform.FORMS:
        raise ValueError(f"{name} is not a check of forms; those are {', '.join(sorted(known))}")
    if name in CATALOGUES[Platform.ANDROID]:
        raise ValueError(f"{name} is a check of Android screens, not of web pages")
    if name in CATALOGUES[Platform.WEB]:
        raise ValueError(f"{name} is a check of web pages that `uxgrill audit` opens itself")
    close = difflib.get_close_matches(name, known, n=1)
    advice = f"did you mean {close[0]}?" if close else "`uxgrill rubric` lists the checks"
    raise ValueError(f"unknown check {name}; {advice}")


def parse_check_ids(
    names: Iterable[str], platform: Platform = Platform.WEB, own: Iterable[str] = ()
) -> tuple[str, ...]:
    """Returns the named check ids, sorted. Raises `InputError` for one that the platform lacks."""
    with as_input_error():
        return tuple(sorted({_parse_check_id(name, platform, own) for name in names}))


def read_choices(profile: YamlValue, checks: YamlValue, root: Path) -> tuple[Choices, tuple[OwnCheck, ...]]:
    """Reads a manifest's `profile` and `checks`, and loads the user's own checks that they name."""
    chosen = Choices(Profile(profile.choice(*Profile) or Profile.RUBRIC))
    if (keys := checks.fields("axe-tags", "off", "include", "exclude", "own")) is None:
        return chosen, ()
    own: _OwnChecks = {}
    for entry in keys["own"].items("an own check"):
        if name := entry.text():
            with entry.errors_as_defects():
                _add_own_checks(own, file_within(root, name) if _is_file(name) else name)
    tags = keys["axe-tags"].parsed_items("a tag", _axe_tags, labelled=False)
    off = keys["off"].parsed_items("a check", lambda name: _parse_check_id(name, own=own), labelled=False)
    regions = Regions(keys["include"].texts("a selector"), keys["exclude"].texts("a selector"))
    return _extend_choices(chosen, tags, off, regions, own), tuple(own.values())


def with_options(
    project: Project,
    profile: str | None,
    axe_tags: Sequence[str],
    off: Sequence[str],
    regions: Regions,
    checks: Sequence[OwnCheck | StrPath],
) -> Project:
    """Applies the options to a project: `profile` replaces the manifest's, and the lists add to its lists."""
    own = {check.id: check for check in project.own_checks}
    choices = project.manifest.choices
    if profile is not None:
        choices = evolve(choices, profile=parse_enum(Profile, profile, named("profile")))
    with as_input_error():
        for check in checks:
            _add_own_checks(own, Path(check) if isinstance(check, str) and _is_file(check) else check)
        tags = [_axe_tags(name) for name in axe_tags]
        off = [_parse_check_id(name, own=own) for name in off]
    choices = _extend_choices(choices, tags, off, regions, own)
    return evolve(project, manifest=evolve(project.manifest, choices=choices), own_checks=tuple(own.values()))


def _extend_choices(
    choices: Choices, tags: Sequence[Iterable[str]], off: Sequence[str], regions: Regions, own: _OwnChecks
) -> Choices:
    """Adds to each list of `choices`. They are sorted, so that their order changes no comparison."""

    def union(*groups: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(set[str]().union(*groups)))

    old = choices.regions
    regions = Regions(union(old.include, regions.include), union(old.exclude, regions.exclude))
    entries = tuple(own[check_id].entry for check_id in sorted(own))
    return Choices(choices.profile, union(choices.axe_tags, *tags), union(choices.off, off), regions, entries)


def _is_file(name: str) -> bool:
    return name.lower().endswith(".py")


def _add_own_checks(own: _OwnChecks, source: OwnCheck | StrPath) -> None:
    """Adds a check to `own`, or all the checks of a file or entry point. Raises ValueError if ids clash."""
    for check in [source] if isinstance(source, OwnCheck) else load_own_checks(source):
        if own.setdefault(check.id, check).probe != check.probe:
            raise ValueError(f"two different checks have the id {check.id}")


def _axe_tags(name: str) -> tuple[str, ...]:
    """The axe-core tags that a name such as `WCAG 2.2` stands for. Raises ValueError if it is unknown."""
    tag = name.strip().lower().replace(".", "").replace(" ", "")
    tag = "best-practice" if tag.replace("-", "").rstrip("s") == "bestpractice" else tag
    if tag not in EXTRA_TAGS:
        raise ValueError(f"unknown axe tag {name}; use one of: {', '.join(EXTRA_TAGS)}")
    return EXTRA_TAGS[tag]
