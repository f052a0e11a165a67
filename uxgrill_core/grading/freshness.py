"""Whether frames show the build that is released."""

from collections.abc import Mapping

from uxgrill_core.schema.captures import Provenance, Release


def why_stale(release: Release, capture: Provenance) -> str | None:
    if capture.build_id is not None and capture.build_id != release.build_id:
        return f"they show build {capture.build_id}, and build {release.build_id} is released"
    released, earliest = release.released_at, capture.earliest
    if released is not None and earliest is not None and released > earliest:
        return f"build {release.build_id} was released after they were captured"
    if released is not None and earliest is None and capture.build_id is None:
        return f"with no time and no build id, nothing shows that they are of build {release.build_id}"
    return None


def can_be_dated(release: Release, capture: Provenance) -> bool:
    """Whether `why_stale` would have noticed."""
    return capture.build_id is not None or (release.released_at is not None and capture.all_dated)


def artifact_refs(releases: Mapping[str, Release]) -> dict[str, str]:
    return {f"{app}_build_id": release.build_id for app, release in releases.items()}
