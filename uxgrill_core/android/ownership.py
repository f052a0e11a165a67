"""Who can change what a finding is about."""

from uxgrill_core.schema.finding import Owner
from uxgrill_core.schema.hierarchy import Node


def is_system_package(package: str) -> bool:
    return package in ("android", "com.android.systemui") or package.endswith(".permissioncontroller")


def owner_of(node: Node, *, about_wording: bool = False) -> Owner:
    """CommCare draws every control itself. Whoever builds an app on it chooses the words."""
    drawn_by_commcare = node.package.startswith("org.commcare.") and not about_wording
    return Owner.PLATFORM if drawn_by_commcare or is_system_package(node.package) else Owner.APP
