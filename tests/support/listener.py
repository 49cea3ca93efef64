"""Loopback servers: one that answers by a function, and one that never finishes an answer."""

import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Listener:
    """Serves `answer(path, headers, body) -> (status, headers, text)` on loopback. The text may be chunks."""

    def __init__(self, answer, page=lambda path: None):
        listener, connections = self, []
        self.answer, self.connections = answer, connections

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                if len(body) < int(self.headers.get("content-length", 0)):  # the caller was killed
                    return
                status, headers, text = listener.answer(
                    self.path, {k.lower(): v for k, v in self.headers.items()}, body
                )
                self.send_response(status)
                for name, value in {"content-type": "application/json", **headers}.items():
                    self.send_header(name, value)
                if isinstance(text, str):
                    self.send_header("content-length", str(len(text.encode())))
                    self.end_headers()
                    self.wfile.write(text.encode())
                    return
                self.send_header("transfer-encoding", "chunked")
                self.end_headers()
                for chunk in text:
                    data = chunk.encode() if isinstance(chunk, str) else chunk
                    self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
                self.wfile.write(b"0\r\n\r\n")

            def do_GET(self):
                if (text := page(self.path)) is None:
                    return self.send_error(404)
                self.send_response(200)
                self.send_header("content-length", str(len(text.encode())))
                self.end_headers()
                return self.wfile.write(text.encode())

            def handle(self):
                connections.append(self.client_address)
                with suppress(OSError):  # the caller may have been killed
                    super().handle()

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 512

        self.server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()


@contextmanager
def stalling(opening=b"", drip=b"", heard=None):
    """Gives the port of a server that answers JSON or a TLS hello with `opening`, then `drip` for ever."""
    over = threading.Event()

    def serve():
        with suppress(OSError), listener.accept()[0] as caller:
            got = caller.recv(100_000)
            while got.startswith(b"POST") and not got.endswith(b"}"):
                got += caller.recv(100_000) or b"}"
            caller.sendall(opening)
            if heard:
                heard.set()
            while not over.wait(0.02):
                caller.sendall(drip)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        try:
            yield listener.getsockname()[1]
        finally:
            over.set()
