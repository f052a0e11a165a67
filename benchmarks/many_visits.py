"""Whether the time for a visit, and the memory of all processes, stay level as a run grows.

Usage: python -m benchmarks.many_visits [SMALL LARGE [AUDIT OPTION ...]]

The default is 240 and 2,400 visits of light pages, each with a style sheet, a script and five findings.
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.costs import UXGRILL, Cost, cost_of, meets, say
from benchmarks.served import served
from uxgrill.testing.site import page

_VIEWPORTS = 2


def write_site(folder: Path, pages: int) -> None:
    (folder / "site.css").write_text("nav a { display: inline-block; padding: 4px }")
    (folder / "site.js").write_text("document.body.dataset.ready = 'yes';")
    for number in range(pages):
        links = "".join(f'<a href="{name}.html">{name}</a>' for name in ("home", "shop", "help"))
        text = f"<p>Product {number} is roasted on Mondays and sent out the same day.</p>" * 10
        body = f'<link rel="stylesheet" href="site.css"><nav>{links}</nav><h1>Product {number}</h1>{text}'
        faults = '<input id="amount"><button id="buy"></button><script src="site.js"></script>'
        (folder / f"{number}.html").write_text(page(body + faults))


def audit_cost(folder: Path, origin: str, visits: int, options: list[str]) -> Cost:
    routes = [{"path": f"/{number}.html"} for number in range(visits // _VIEWPORTS)]
    (folder / "uxgrill.yaml").write_text(json.dumps({"base-url": origin, "build": "prod", "routes": routes}))
    cost = cost_of([*UXGRILL, "audit", "--out", f"run-{visits}", "--fail-on", "never", *options], folder)
    say(
        f"{visits} visits: {cost.seconds / visits:.3f} s and {cost.cpu_seconds / visits:.3f} s of CPU each, "
        f"{cost.megabytes:.0f} MB at most"
    )
    return cost


def main(arguments: list[str]) -> int:
    few, many = map(int, arguments[:2] or (240, 2400))
    with tempfile.TemporaryDirectory() as name, served(folder := Path(name)) as origin:
        write_site(folder, many // _VIEWPORTS)
        small, large = (audit_cost(folder, origin, visits, arguments[2:]) for visits in (few, many))
    times = sorted((small.seconds / few, large.seconds / many))
    results = [
        meets("the slower time for a visit over the quicker", times[1] / times[0], at_most=1.15),
        meets("megabytes", max(small.megabytes, large.megabytes), at_most=1200),
    ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
