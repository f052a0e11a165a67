"""Reads what an audit is pointed at: URLs, a sitemap or a manifest."""

import os
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.support.urls import is_sitemap
from uxgrill_core.schema import Build


def read_target(
    urls: list[str],
    manifest: StrPath | None,
    sitemap: StrPath | None,
    base_url: str | None,
    build: Build | None,
    *,
    insecure: bool = False,
) -> Project:
    project = _read(urls, manifest, sitemap, base_url, build, insecure)
    return evolve(project, manifest=evolve(project.manifest, insecure=True)) if insecure else project


def _read(
    urls: list[str],
    manifest: StrPath | None,
    sitemap: StrPath | None,
    base_url: str | None,
    build: Build | None,
    insecure: bool,
) -> Project:
    if source := sitemap or next(filter(is_sitemap, urls), None):
        from uxgrill.inputs.sitemap import project_of_sitemap

        if manifest is not None:
            raise InputError("give either a sitemap or a manifest, not both")
        return project_of_sitemap(os.fspath(source), urls, base_url, build, insecure=insecure)
    if urls:
        if manifest is not None or base_url is not None:
            raise InputError("give either whole URLs, or a manifest (--manifest, --base-url), not both")
        return project_of_urls(urls, build)
    path = find_manifest() if manifest is None else Path(manifest)
    if path is None:
        raise InputError(
            "nothing to audit: give URLs, --dump or --manifest, or put a uxgrill.yaml in this folder"
        )
    return read_manifest(path, base_url=base_url, build=build)
