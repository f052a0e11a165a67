"""A small app for `start-command` to run."""

import json
import shlex
import socket
import sys
from pathlib import Path

# It answers 503 at first, never answers /stall, and has a child in a session of its own.
_APP = """
import http.server, pathlib, signal, subprocess, sys, time

class Handler(http.server.BaseHTTPRequestHandler):
    statuses = [503]

    def do_GET(self):
        if self.path == "/stall":
            pathlib.Path("stalled").touch()
            time.sleep(300)
        self.send_response(self.statuses.pop() if self.statuses else 200)
        self.end_headers()
        self.wfile.write(b"<!doctype html><html lang=en><title>Shop</title><main><h1>Tea</h1></main>")

def stop(*_):
    pathlib.Path("closed-in-order").touch()
    sys.exit()

signal.signal(signal.SIGTERM, stop)
if "--daemon" in sys.argv:
    subprocess.Popen(["sleep", "300"], start_new_session=True)
http.server.ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
"""


def write_app(command="{app}", **keys):
    """Writes the app and its manifest, and gives its URL. `{app}` in the command runs it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    Path("app.py").write_text(_APP)
    url, command = (
        f"http://127.0.0.1:{port}",
        command.format(app=f"{shlex.quote(sys.executable)} app.py {port}"),
    )
    manifest = {"base-url": url, "build": "prod", "start-command": command, "routes": [{"path": "/"}]}
    Path("uxgrill.yaml").write_text(json.dumps(manifest | keys))
    return url
