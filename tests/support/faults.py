"""Faults dealt to real uxgrill processes, and what must hold after each of them."""

import contextlib
import json
import os
import secrets
import signal
import ssl
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

import uxgrill
from tests.support.audits import UXGRILL, without_sandbox_warning
from tests.support.processes import MARK, processes_of
from uxgrill.testing.site import Site
from uxgrill_core import compare_runs


def files_under(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def wait_until(condition, seconds=60):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "the condition never held"
        time.sleep(0.05)


class Command:
    """A uxgrill process with a process group and a temporary folder of its own."""

    def __init__(self, *arguments, **options):
        self._was_killed = False
        self._family = []
        self._mark = secrets.token_hex()
        self._temporary = tempfile.TemporaryDirectory(prefix="t", ignore_cleanup_errors=True)
        self.process = subprocess.Popen(
            [UXGRILL, *map(str, arguments)],
            env=os.environ | {MARK: self._mark, "TMPDIR": self._temporary.name},
            text=True,
            start_new_session=True,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
        )

    def suffer(self, fault):
        """`browser`, `driver`, or a signal's name, which goes to the whole group if `-group` follows."""
        self._was_killed = fault == "SIGKILL"
        with contextlib.suppress(psutil.NoSuchProcess, ProcessLookupError):
            # Chromium writes over its environment, and so over the mark.
            self._family += psutil.Process(self.process.pid).children(recursive=True)
            if fault.startswith("SIG"):
                send = os.killpg if fault.endswith("-group") else os.kill
                send(self.process.pid, getattr(signal, fault.removesuffix("-group")))
                return
            for server in psutil.Process(self.process.pid).children():
                for victim in [server] if fault == "driver" else server.children(recursive=True):
                    with contextlib.suppress(psutil.NoSuchProcess):
                        victim.kill()

    def _left_behind(self):
        left = processes_of(self._mark)
        for process in self._family:
            with contextlib.suppress(psutil.NoSuchProcess):
                if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                    left.append(process)
        return left

    def ending(self):
        """Its exit code and messages, once it is sure that a caught end has left nothing behind."""
        try:
            if self._was_killed:
                return -signal.SIGKILL, ""
            _, messages = self.process.communicate(timeout=170)
            assert all(line.startswith(("uxgrill: ", "  ")) for line in messages.splitlines()), messages
            assert "Traceback" not in messages, messages
            wait_until(lambda: not self._left_behind(), 10)
            left = list(Path(self._temporary.name).iterdir())
            assert left == [], left
            return self.process.returncode, without_sandbox_warning(messages)
        finally:
            for process in self._left_behind():
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.communicate()
            self._temporary.cleanup()


def check_honest(earlier, folder, code):
    """The app is as it was in the `earlier` run, so nothing is fixed, and only a whole run has a verdict."""
    for line in Path(".uxgrill/ledger.jsonl").read_text().splitlines():
        assert json.loads(line)["status"] == "complete"
    if not Path(folder, "run.json").exists():
        assert code not in (0, 1)
        return
    counts = compare_runs(earlier, uxgrill.load_run(folder)).counts
    assert (counts.fixed, counts.new) == (0, 0), counts
    assert code != 0
    assert code != 1 or counts.unmeasured == 0, counts


def self_signed_site(folder, *, asks_for_it=False):
    """With `asks_for_it`, a client has to show the same certificate."""
    key, certificate = Path(folder, "key.pem"), Path(folder, "certificate.pem")
    make = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    if asks_for_it:
        context.verify_mode = ssl.CERT_REQUIRED
        context.load_verify_locations(certificate)
    site = Site()
    site.socket = context.wrap_socket(site.socket, server_side=True, do_handshake_on_connect=False)
    site.handle_error = lambda *_: None  # a client that refuses the certificate hangs up
    site.url = site.url.replace("http:", "https:")
    return site
