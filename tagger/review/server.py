"""The review page's server. It listens on loopback, and answers only its own page."""

import json
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from pydantic import validate_call

from tagger.errors import TaggerError, os_cause
from tagger.review.desk import Desk

_STATIC = Path(__file__).with_name("static")
_FILES = {
    "/": ("index.html", "text/html"),
    "/review.css": ("review.css", "text/css"),
    "/review.js": ("review.js", "text/javascript"),
    "/view.js": ("view.js", "text/javascript"),
}
_CALLS = ("setup", "queue", "text", "decide", "finish", "undo", "status")
_MAX_BODY_BYTES = 65_536
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class ReviewServer(ThreadingHTTPServer):
    def __init__(self, desk: Desk, port: int) -> None:
        self.calls = {f"/api/{name}": validate_call(getattr(desk, name)) for name in _CALLS}
        self.one_at_a_time = threading.Lock()
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise TaggerError(f"port {port}: {os_cause(error)}; choose another --port") from error
        self.hosts = {f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")}
        self.address = f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 30

    def do_GET(self) -> None:
        if not self._is_ours():
            return
        if (found := _FILES.get(self.path.partition("?")[0])) is None:
            self._refuse(HTTPStatus.NOT_FOUND, "no such page")
        else:
            self._send(HTTPStatus.OK, (_STATIC / found[0]).read_bytes(), found[1])

    def do_POST(self) -> None:
        if not self._is_ours():
            return
        size = self.headers.get("Content-Length", "")
        if self.path not in self.server.calls:
            self._refuse(HTTPStatus.NOT_FOUND, "no such call")
        # A form on another site cannot send this type.
        elif self.headers.get_content_type() != "application/json":
            self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "expected application/json")
        elif not (size.isdecimal() and len(size) < 9 and int(size) <= _MAX_BODY_BYTES):
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "the request is too large")
        else:
            self._call(self.rfile.read(int(size)))

    def _call(self, body: bytes) -> None:
        try:
            with self.server.one_at_a_time:
                result = self.server.calls[self.path](**json.loads(body))
        except TaggerError as error:
            self._refuse(HTTPStatus.CONFLICT, str(error))
        except OSError as error:
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, os_cause(error))
        except (ValueError, TypeError, RecursionError):
            self._refuse(HTTPStatus.BAD_REQUEST, "the request is malformed")
        else:
            self._send(HTTPStatus.OK, json.dumps(result).encode(), "application/json")

    def _is_ours(self) -> bool:
        """Another site can point its own name at loopback, so the host is checked too."""
        host = self.headers.get("Host", "").lower()
        is_ours = (
            host in self.server.hosts
            and self.headers.get("Origin", f"http://{host}") == f"http://{host}"
            and self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        )
        if not is_ours:
            self._refuse(HTTPStatus.FORBIDDEN, f"open {self.server.address} in the address bar")
        return is_ours

    def _refuse(self, status: HTTPStatus, cause: str) -> None:
        self._send(status, json.dumps({"error": cause}).encode(), "application/json")

    def _send(self, status: HTTPStatus, body: bytes, kind: str) -> None:
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (_HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        """Every key is a request, which would fill the terminal."""
