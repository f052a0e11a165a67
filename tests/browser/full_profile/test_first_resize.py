import pytest

from tests.support.audits import DRIVERS, audit, driver_options, write_manifest
from uxgrill.testing.site import Reply, page

COUNTS = """<head><script>
innerWidth; let heard = 0;
onresize = () => { document.title = `${++heard} resizes`; document.body.style.minWidth = screen.width == 320 || visualViewport.width == 320 ? "400px" : "" }
</script>"""


@pytest.mark.parametrize("driver", DRIVERS[:2])
def test_a_phone_page_hears_later_resizes_but_not_the_one_it_starts_with(site, driver):
    site["/"] = Reply(page("Words", title="Quiet").replace("<head>", COUNTS))
    write_manifest(site, routes=[{"title-pattern": "^Quiet$"}])
    result = audit(viewports="mobile", only=["title-mismatch", "reflow-320"], **driver_options(driver))
    assert [finding.check_id for finding in result.run.findings] == ["reflow-320"]
