import json
from pathlib import Path

import pytest
from attrs import evolve

from tests.support.records import observations, page
from uxgrill.inputs.manifest import read_manifest
from uxgrill.reports.html import render_page
from uxgrill.reports.report_data import ReportData
from uxgrill.runs.start import new_header
from uxgrill_core import Run, evaluate
from uxgrill_core.schema import Settings
from uxgrill_core.schema.manifest import DesignFrame, Route
from uxgrill_core.triage.design_coverage import design_coverage

FRAMES = [
    DesignFrame("a1", "Cart", 1440),
    DesignFrame("a2", " cart  (Mobile)", 1440),
    DesignFrame("a3", "Your orders", 599),
    DesignFrame("a4", "Help - desktop", 390),
    DesignFrame("a5", "Automobile", 600),
]


@pytest.mark.parametrize(
    ("location", "more", "expected"),
    [
        ("/shop/cart/?a=b/c", {}, "both"),
        ("/help", {}, "desktop"),
        ("/automobile", {}, "desktop"),
        ("/auto", {}, "none"),
        ("/", {}, "none"),
        ("/o", {"title_pattern": "^Your Orders$"}, "mobile"),
        ("/o", {"title_pattern": "^Your.orders"}, "none"),
        ("/cart", {"frame": "Mobile"}, "mobile"),
        ("/cart", {"frame": "a3"}, "mobile"),
        ("/x", {"frame": "cart"}, "both"),
        ("/cart", {"frame": "gone"}, "none"),
    ],
)
def test_which_frames_cover_a_route(location, more, expected):
    assert design_coverage([Route("r", location, **more)], FRAMES) == ({"route": "r", "frame": expected},)


def record_with(design):
    Path("app.pen").write_bytes(design)
    Path("m.yaml").write_text(
        "{base-url: 'http://localhost', build: prod, routes: [{path: /cart}], pencil: {file: app.pen}}"
    )
    seen = observations(page())
    header = new_header(read_manifest(Path("m.yaml")), Settings(pencil_file="app.pen"), seen.header.planned)
    return evaluate(evolve(seen, header=header)).record


@pytest.mark.parametrize(
    "design",
    [
        [{"id": "a", "name": "Cart", "width": 390}],
        {
            "version": "2.6",
            "children": [
                {"type": "frame", "id": "a", "name": "Cart", "width": "fit_content(390)"},
                {"type": "frame", "id": "b", "name": "Cart", "width": 900, "reusable": True},
                {"type": "text", "id": "c", "name": "Cart", "width": 900},
            ],
        },
    ],
    ids=["list", "pen"],
)
def test_frames_are_read_from_either_kind_of_file(design):
    record = record_with(json.dumps(design).encode())
    assert (record.pencil_coverage, record.skipped) == (({"route": "/cart", "frame": "mobile"},), ())


def test_the_report_shows_the_coverage(tmp_path):
    record = record_with(b'[{"id": "a", "name": "Cart", "width": 390}]')
    assert "<span>mobile</span> <code>/cart</code>" in render_page(
        ReportData(Run(record, ())), observations(page()), tmp_path
    )


@pytest.mark.parametrize("design", [b"\x89\xfe packed", b"{}", b"{"])
def test_a_file_without_frames_is_a_skip_that_fails_nothing(design):
    record = record_with(design)
    [skip] = record.skipped
    assert (skip.reason, record.pencil_coverage, record.measured_everything) == (
        "pencil-unavailable",
        (),
        True,
    )
    assert skip.detail.startswith("app.pen:")
