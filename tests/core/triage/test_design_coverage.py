from uxgrill_core.schema.manifest import DesignFrame, Route
from uxgrill_core.triage.design_coverage import design_coverage


def test_a_route_finds_its_frames_by_path_title_or_id_and_a_suffix_outweighs_a_width():
    frames = [
        DesignFrame("1", "Cart", None),
        DesignFrame("2", "Cart (mobile)", 1440),
        DesignFrame("3", "Q & A", 390),
    ]
    routes = [
        Route("by path", "/shop/cart?a=1"),
        Route("by title", "/x", title_pattern=r"^Q \& A$"),
        Route("by id", "/x", frame="1"),
        Route("as declared", "/cart", frame="None"),
    ]
    assert [one["frame"] for one in design_coverage(routes, frames)] == ["both", "mobile", "desktop", "none"]
