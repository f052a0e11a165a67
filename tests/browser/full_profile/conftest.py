import re

import pytest

from tests.support.audits import audit, found
from uxgrill.testing.site import Reply, Site, page


class Audited:
    """One run over many small pages, by the pages' names."""

    def __init__(self, result):
        self.result = result

    def findings(self, name):
        return [one for one in self.result.run.findings if one.evidence["visit"]["name"] == f"/{name}"]

    def found(self, name):
        return found(self.findings(name))

    def review(self, name):
        items = (item for item in self.result.run.review if item.visit.name == f"/{name}")
        return sorted((item.check_id, item.locator.split("|", 2)[2]) for item in items)

    def sorting(self, name, check):
        """What one check reports on a page, and what it sends to review."""
        return tuple(
            [subject for one, subject in part if one == check]
            for part in (self.found(name), self.review(name))
        )

    @staticmethod
    def expected(body):
        """The same, by the ids of a page's elements."""
        return tuple(
            sorted({f"#{id_}" for id_ in re.findall(rf"\b{word}-\w+", body)}) for word in ("bad", "unsure")
        )


@pytest.fixture(scope="module")
def audit_pages(tmp_path_factory):
    with Site() as site, pytest.MonkeyPatch.context() as patch:

        def run(pages, only, **options):
            patch.chdir(tmp_path_factory.mktemp("project"))
            for name, body in pages.items():
                # With no <main>, so that the pages can lay out their own landmarks.
                html = page(body).replace("<body><main>", "<body>").replace("</main></body>", "</body>")
                site[f"/{name}"] = Reply(html)
            urls = (f"{site.url}/{name}" for name in pages)
            audited = Audited(audit(*urls, **{"only": only, "timeout": 120, **options}))
            audited.site = site
            return audited

        yield run
