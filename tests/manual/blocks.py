"""The code blocks of the README and the docs."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
INDEX = ROOT / "docs/README.md"
PAGES = [ROOT / "README.md", INDEX, *sorted((ROOT / "docs").glob("*/*.md"))]
GENERATED = [ROOT / "docs/reference/catalogue.md", ROOT / "docs/reference/python.md"]
OTHER_PAGES = [ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"]


def blocks(language):
    """Each with the name of its page."""
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [(page.name, block) for page in PAGES for block in fence.findall(page.read_text())]
