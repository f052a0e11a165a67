"""What all web drivers share: the in-page probes, axe, and the walk through a page's frames."""

from uxgrill.web.realm import Realm
from uxgrill.web.session import WebSession

__all__ = ["Realm", "WebSession"]
