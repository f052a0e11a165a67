"""Reads what an audit is pointed at: URLs, a folder, a sitemap, a Storybook or a manifest."""

import os
from pathlib import Path

from attrs import evolve

from uxgrill.commands.audit.options import AuditOptions
from uxgrill.errors import InputError, named
from uxgrill.inputs.listed_routes import project_of_folder, project_of_storybook
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.path_globs import EVERY_PATH, globs_of_options
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.inputs.site_folder import is_folder_argument
from uxgrill.support.urls import is_sitemap
from uxgrill_core.schema.manifest import PathGlobs


def read_target(options: AuditOptions) -> Project:
    """Returns the project that the options point at, with `--insecure` applied."""
    project = _read_project(options)
    if options.reuse_server and project.manifest.start is None and options.base_url is None:
        raise InputError(f"{named('reuse_server=True')} goes with a manifest that has a start-command")
    return evolve(project, manifest=evolve(project.manifest, insecure=True)) if options.insecure else project


def _read_project(options: AuditOptions) -> Project:
    """Reads the project from a Storybook, a folder or a sitemap, or else from URLs or a manifest."""
    urls, manifest, base_url, build = options.urls, options.manifest, options.base_url, options.build
    globs = globs_of_options(options.include_paths, options.exclude_paths)
    if options.storybook is not None:
        if urls or manifest or options.sitemap or base_url or options.base_path:
            raise InputError(f"{named('storybook')} goes with no URL, folder, manifest or other address")
        return project_of_storybook(options.storybook, globs, build)
    if folder := next(filter(is_folder_argument, urls), None):
        if len(urls) > 1 or manifest or options.sitemap or base_url:
            raise InputError(f"{folder} is a folder, and goes with no URL, manifest or other address")
        return project_of_folder(folder, options.base_path, globs, build)
    if options.base_path is not None:
        raise InputError(f"{named('base_path')} goes with a folder")
    if source := options.sitemap or next(filter(is_sitemap, urls), None):
        from uxgrill.inputs.sitemap import project_of_sitemap

        if manifest is not None:
            raise InputError("give either a sitemap or a manifest, not both")
        sitemap = os.fspath(source)
        return project_of_sitemap(sitemap, urls, base_url, build, insecure=options.insecure, globs=globs)
    return _urls_or_manifest(options, globs)


def _urls_or_manifest(options: AuditOptions, globs: PathGlobs) -> Project:
    """Reads the project from whole URLs, or else from the named or the default manifest."""
    urls, manifest, base_url, build = options.urls, options.manifest, options.base_url, options.build
    if globs != EVERY_PATH:
        raise InputError(
            f"{named('include_paths')} and {named('exclude_paths')} choose from a folder, a sitemap or a "
            "Storybook; in a manifest, a route with `from` has include-paths and exclude-paths"
        )
    if urls:
        if manifest is not None or base_url is not None:
            raise InputError(f"whole URLs go with neither {named('manifest')} nor {named('base_url')}")
        return project_of_urls(urls, build)
    path = find_manifest() if manifest is None else Path(manifest)
    if path is None:
        raise InputError(
            f"nothing to audit: give URLs, a built site, {named('app')}, {named('dumps')} "
            f"or {named('manifest')}, or add a uxgrill.yaml"
        )
    return read_manifest(path, base_url=base_url, build=build)
