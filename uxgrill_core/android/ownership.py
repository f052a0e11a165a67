"""Who can change what a finding is about."""

from uxgrill_core.schema.finding import Owner
from uxgrill_core.schema.hierarchy import Node


def is_system_package(package: str) -> bool:
    return package in ("android", "com.android.systemui") or package.endswith(".permissioncontroller")


def owner_of(node: Node, *, about_wording: bool = False) -> Owner:
    """Who can fix a view: the app's builder or the platform. In CommCare the builder has only the words."""
    drawn_by_commcare = node.package.startswith("org.commcare.") and not about_wording
    return Owner.PLATFORM if drawn_by_commcare or is_system_package(node.package) else Owner.APP
