"""Starts Appium with the replay driver, and answers that driver's questions from `Phone` objects."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import threading
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support.appium.phone import CommandError, Unplugged

MODULES = Path(__file__).parents[3] / ".tools/appium/node_modules"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for_status(url, process, log):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return urllib.request.urlopen(f"{url}/status", timeout=5).close()
        except OSError:
            time.sleep(0.1)
    process.kill()
    return pytest.fail(f"{process.args[0]} did not start:\n{log.read_text()[-3000:]}")


class AppiumServer:
    def __init__(self, home):
        self.phones = {}
        self._home = home

    def plug_in(self, phone, udid="emulator-5554"):
        self.phones[udid] = phone
        return phone

    def __enter__(self):
        if not (MODULES / "appium").is_dir():
            pytest.fail("Appium is not installed; run scripts/install-appium")
        driver = self._home / "node_modules/replay-driver"
        shutil.copytree(Path(__file__).with_name("replay-driver"), driver)
        (driver / "node_modules").symlink_to(MODULES)
        # Appium takes up the drivers that its home lists beside Appium itself.
        (self._home / "package.json").write_text(
            '{"devDependencies": {"appium": "^3", "replay-driver": "1"}}'
        )

        self._switchboard = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        threading.Thread(target=self._switchboard.serve_forever, daemon=True).start()
        port, log = free_port(), self._home / "appium.log"
        self.url = f"http://127.0.0.1:{port}"
        environment = {
            "APPIUM_HOME": str(self._home),
            "PHONES_URL": f"http://127.0.0.1:{self._switchboard.server_port}",
        }
        with log.open("w") as output:
            self._process = subprocess.Popen(
                [
                    "node",
                    MODULES / "appium/index.js",
                    "--address=127.0.0.1",
                    f"--port={port}",
                    "--log-level=warn",
                ],
                env=os.environ | environment,
                cwd=self._home,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        wait_for_status(self.url, self._process, log)
        return self

    def kill(self):
        self._process.kill()
        self._process.wait()

    def __exit__(self, *_):
        self.kill()
        self._switchboard.shutdown()
        self._switchboard.server_close()

    def _answer(self, udid, command, args):
        phone = self.phones.get(udid) if udid else next(iter(self.phones.values()), None)
        try:
            if phone is None:
                raise CommandError(f"Device {udid} was not in the list of connected devices")
            return {"value": phone.answer(command, args)}
        except Unplugged:
            return {"lost": True}
        except CommandError as error:
            return {"error": str(error)}

    def _handler(self):
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                question = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                body = json.dumps(answer(**question)).encode()
                self.send_response(200)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                with contextlib.suppress(OSError):  # Appium has been killed
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        return Handler
