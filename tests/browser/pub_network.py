"""A pub's network between a browser and a server, both on loopback. It loses what it is told to."""

from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from tests.browser.helpers import INSECURE_HOST

# Answers that are not the API's own.
IMPOSTORS = {
    "sign-in page": (200, "text/html", b"<h1>Welcome to the guest Wi-Fi</h1>"),
    "sign-in JSON": (200, "application/json", b'{"ok": true}'),
    "foreign 404": (404, "text/html", b"<h1>Not found</h1>"),
    "server error": (503, "application/json", b'{"errors": [{"code": "unavailable"}]}'),
}
MISHAPS = ("lost request", "lost answer", *IMPOSTORS)


class PubNetwork(ThreadingHTTPServer):
    """`mishap(method, path)` names what happens to a request, if anything; `met` lists what did."""

    request_queue_size = 64

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream, self.met, self.bytes_sent = upstream, [], 0
        self.mishap = lambda method, path: None
        self.secure_url = f"http://127.0.0.1:{self.server_port}"
        self.insecure_url = f"http://{INSECURE_HOST}:{self.server_port}"

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *problem):
        self.shutdown()
        self.server_close()

    def always(self, mishap):
        self.mishap = lambda method, path: mishap


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if mishap := self.server.mishap(self.command, self.path):
            self.server.met.append(mishap)
        # A server that is down, or a page that has closed, is one more lost request.
        with suppress(OSError, HTTPException):
            if mishap in IMPOSTORS:
                status, kind, content = IMPOSTORS[mishap]
                self.answer(status, [("Content-Type", kind)], content)
            elif mishap != "lost request":
                answer = self.forward(body)
                if mishap != "lost answer":
                    self.answer(*answer)

    do_GET = do_PUT = do_PATCH = do_POST = do_DELETE = relay

    def forward(self, body):
        with closing(HTTPConnection(urlsplit(self.server.upstream).netloc)) as connection:
            connection.request(self.command, self.path, body, dict(self.headers))
            response = connection.getresponse()
            return response.status, response.getheaders(), response.read()

    def answer(self, status, headers, content):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("connection", "transfer-encoding"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)
        self.server.bytes_sent += len(content) + sum(len(f"{name}: {value}\r\n") for name, value in headers)

    def log_message(self, *parts):
        pass
