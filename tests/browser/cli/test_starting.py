import os
import signal
import subprocess
from pathlib import Path

from tests.support.audits import UXGRILL, audit
from tests.support.faults import wait_until
from tests.support.processes import MARK, processes_of
from tests.support.started_app import write_app
from uxgrill.testing.site import TINY, page


def test_a_built_site_is_served_and_gated_on_whichever_port():
    Path("dist/docs").mkdir(parents=True)
    Path("dist/index.html").write_text(page('<h1>Tea</h1><script type="module" src="/app.mjs"></script>'))
    Path("dist/app.mjs").write_text(f"document.querySelector('main').innerHTML += `{TINY}`")
    Path("dist/docs/index.html").write_text(page("<h1>Brewing</h1>"))
    first = audit(Path("dist"))
    assert (first.run.record.routes, [finding.locator for finding in first.run.findings]) == (
        ("/", "/docs/"),
        ["/|desktop|#tiny"],
    )
    assert audit("dist", baseline=first.folder, fail_on="low").passed


def test_ctrl_c_ends_the_app_that_was_started():
    write_app("{app} --daemon", routes=[{"path": "/stall"}])
    env = os.environ | {MARK: str(Path.cwd())}
    with subprocess.Popen([UXGRILL, "audit"], env=env, start_new_session=True) as process:
        wait_until(Path("stalled").exists)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 130
    assert (processes_of(Path.cwd()), Path("closed-in-order").exists()) == ([], True)
