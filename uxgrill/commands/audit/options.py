"""The arguments of `audit` as one record, and the combinations of them that are refused."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import converters, field, frozen

from uxgrill.collect.workers import default_workers
from uxgrill.errors import InputError, named
from uxgrill.inputs.arguments import (
    StrPath,
    as_list,
    as_paths,
    check_workers_and_rate,
    parse_enum,
    read_shard,
)
from uxgrill.inputs.own_checks import OwnCheck
from uxgrill_core.schema import Build, Shard

_FOR_SITES = ("include_paths", "exclude_paths", "base_path", "reuse_server", "insecure", "rate", "since")
_FOR_WEB_CHECKS = ("axe_tags", "include", "exclude", "checks")


def _workers_or_default(asked: int | None) -> int:
    return default_workers() if asked is None else asked


def _parse_build(name: str | None) -> Build | None:
    return parse_enum(Build, name, named("build")) if name else None


def _as_targets(given: StrPath | Sequence[StrPath]) -> list[str]:
    return [os.fspath(one) for one in ([given] if isinstance(given, str | os.PathLike) else given)]


def _as_checks(given: OwnCheck | StrPath | Sequence[OwnCheck | StrPath]) -> list[OwnCheck | StrPath]:
    return [given] if isinstance(given, OwnCheck | str | os.PathLike) else [*given]


def _callback_or_no_op(callback: Callable[[int, int], None] | None) -> Callable[[int, int], None]:
    return callback or (lambda done, total: None)


@frozen(kw_only=True)
class _Keywords:
    """The keyword arguments of `audit`, with their defaults. One that takes a list also takes one value."""

    manifest: StrPath | None = None
    sitemap: StrPath | None = None
    storybook: str | None = None
    include_paths: list[str] = field(default=(), converter=as_list)
    exclude_paths: list[str] = field(default=(), converter=as_list)
    base_path: str | None = None
    reuse_server: bool = False
    out: StrPath | None = None
    driver: str | None = None
    browser: str = "chromium"
    remote: str | None = field(default=None, repr=False)
    insecure: bool = False
    viewports: list[str] = field(default=(), converter=as_list)
    base_url: str | None = None
    build: Build | None = field(default=None, converter=_parse_build)
    profile: str | None = None
    only: list[str] = field(default=(), converter=as_list)
    off: list[str] = field(default=(), converter=as_list)
    axe_tags: list[str] = field(default=(), converter=as_list)
    include: list[str] = field(default=(), converter=as_list)
    exclude: list[str] = field(default=(), converter=as_list)
    checks: list[OwnCheck | StrPath] = field(default=(), converter=_as_checks)
    workers: int = field(default=None, converter=_workers_or_default)
    rate: float | None = None
    shard: Shard | None = field(default=None, converter=converters.optional(read_shard))
    since: StrPath | None = None
    resume: bool = False
    walk_again: bool = False
    timeout: float = 60
    screenshots: bool = True
    baseline: StrPath | None = None
    fail_on: str = "high"
    dumps: list[Path] = field(default=(), converter=as_paths)
    density: float | None = None
    app: StrPath | None = None
    include_platform: bool = False
    on_progress: Callable[[int, int], None] = field(default=None, converter=_callback_or_no_op)


@frozen
class AuditOptions(_Keywords):
    """All the arguments of `audit`. Raises `InputError` for those that do not go together."""

    urls: list[str] = field(default=(), converter=_as_targets)

    def __attrs_post_init__(self) -> None:
        if self.dumps and (self.urls or self.sitemap or self.storybook or self.base_url or self.remote):
            raise InputError(f"{named('dumps')} goes with no URL, {named('base_url')} or {named('remote')}")
        if self.density is not None and not self.dumps:
            raise InputError(f"{named('density')} goes with {named('dumps')}; a device says its own")
        check_workers_and_rate(self.workers, self.rate)
        if self.walk_again and not self.resume:
            raise InputError(f"{named('walk_again=True')} goes with {named('resume=True')}")
        if self.resume and self.out is None:
            raise InputError(f"{named('resume=True')} needs {named('out')}, the folder of the run to finish")

    def check_for_forms(self) -> None:
        """Raises `InputError` for an option that does not go with `app`."""
        others = ("urls", "sitemap", "driver", "remote", "viewports", "base_url", "dumps")
        self._refuse_web_options(f"{named('app')} reads forms from a file", *others)

    def check_for_android(self) -> None:
        """Raises `InputError` for an option that is only for web pages."""
        self._refuse_web_options("this audit is of Android screens", "off")

    def _refuse_web_options(self, reason: str, *others: str) -> None:
        """Raises `InputError` if an option for web pages, or one of these `others`, was given."""
        given = [named(name) for name in (*others, *_FOR_SITES, *_FOR_WEB_CHECKS) if getattr(self, name)]
        if (self.profile or "rubric").lower() != "rubric":
            given.append(f"{named('profile')} full")
        if given:
            raise InputError(f"{reason}, and does not go with {' or '.join(given)}")
