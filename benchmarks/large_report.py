"""How long the reports of 20,000 findings take to write, and the HTML to open and to filter.

python -m benchmarks.large_report
"""

import contextlib
import sys
import tempfile
import time

import uxgrill
from tests.support.stored_runs import audited, control, route, with_controls
from uxgrill.support.drivers import launch_driver
from uxgrill_core.schema.viewport import PRESETS

_PAGES, _PER_PAGE, _COMPONENTS = 200, 100, 2000
_OPENED = """new Promise((done) => {
    const look = () => (document.readyState === "complete" ? done(performance.now()) : setTimeout(look, 10));
    look();
})"""
_FILTERED = """(() => {
    const start = performance.now();
    document.querySelector("[name=words]").value = "li:nth-of-type(7)";
    document.querySelector("form").dispatchEvent(new Event("input"));
    return document.body.offsetHeight && performance.now() - start;
})()"""


def main() -> None:
    pages = {
        route(f"/page/{page}"): with_controls(
            *(
                control(
                    f"a:nth({rank})",
                    f'<a class="part{(page * _PER_PAGE + rank) % _COMPONENTS}">',
                    f"#list-{page} > ul > li:nth-of-type({rank}) > a",
                )
                for rank in range(_PER_PAGE)
            )
        )
        for page in range(_PAGES)
    }
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        result = audited("run", pages)
        for kind in ("html", "junit", "sarif", "markdown", "csv"):
            start = time.perf_counter()
            size = len(uxgrill.report("run", kind).encode())
            sys.stdout.write(f"{kind}: {time.perf_counter() - start:.1f} s, {size / 1e6:.2f} MB\n")
        with (
            launch_driver("playwright", "chromium") as driver,
            driver.session(PRESETS["desktop"], None, timeout=60) as session,
        ):
            session.open(result.report.absolute().as_uri(), timeout=60)
            for label, script in (("open", _OPENED), ("filter", _FILTERED)):
                sys.stdout.write(f"{label}: {session.realm.evaluate(script, timeout=60):.0f} ms\n")


if __name__ == "__main__":
    main()
