"""A loopback WebSocket server that keeps what it is sent."""

import contextlib
import socketserver
import threading

from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, Request, TextMessage


class SocketServer(socketserver.ThreadingTCPServer):
    """`messages` holds each connection's path too."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"ws://127.0.0.1:{self.server_address[1]}/"
        self.messages = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        connection = WSConnection(ConnectionType.SERVER)
        with contextlib.suppress(ConnectionError):
            while data := self.request.recv(4096):
                connection.receive_data(data)
                for event in connection.events():
                    if isinstance(event, Request):
                        self.server.messages.append(event.target)
                        self.request.sendall(connection.send(AcceptConnection()))
                    elif isinstance(event, TextMessage):
                        self.server.messages.append(event.data)
