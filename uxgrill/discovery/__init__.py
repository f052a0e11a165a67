"""Finds an app's routes, and writes its first manifest."""

import re


def is_sitemap(address: str) -> bool:
    """By its name, so that `audit` can take one in the place of a page."""
    return re.search(r"sitemap[^/]*\.xml(\.gz)?$", address.partition("?")[0], re.IGNORECASE) is not None
