"""A stand-in for the game's service, on loopback."""

import json
from collections import defaultdict
from contextlib import contextmanager, suppress
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from guesstree.model.words import bundled


def word_of(day):
    """A made-up answer. The first days have words that no message would use by chance."""
    words = sorted(bundled("classic"), key=lambda word: "z" not in word)
    return words[(day - date(2021, 6, 19)).days % len(words)]


def reply(status=200, body=b"", **headers):
    def send(handler):
        handler.send_response(status, "zesty")
        for name, value in {"Content_Length": len(body), **headers}.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return send


def puzzle(day, **changes):
    fields = {"id": 1, "solution": word_of(day), "print_date": str(day), **changes}
    return reply(body=json.dumps(fields).encode())


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server, day = self.server, date.fromisoformat(self.path[1:11])
        server.asked.append(day)
        server.agent = self.headers["User-Agent"]
        script = server.scripts[day]
        send = script.pop(0) if script else server.always or puzzle(day)
        send(self)

    def handle(self):
        with suppress(ConnectionError):  # the client may hang up on a bad reply
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def answer_service():
    """A server. A day gets its `scripts` in turn, and then `always` or else its puzzle."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.source = f"http://127.0.0.1:{server.server_port}/{{date}}.json"
        server.asked, server.scripts, server.always = [], defaultdict(list), None
        Thread(target=server.serve_forever, args=[0.005]).start()
        try:
            yield server
        finally:
            server.shutdown()
