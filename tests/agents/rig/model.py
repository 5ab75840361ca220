"""A model server on loopback that plays a script and records what it is sent."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from agents.rig.wire import APIS, Reply


class Request(NamedTuple):
    path: str
    body: dict
    results: list[str]
    """What the tools have answered so far in this conversation."""


class ScriptedModel(ThreadingHTTPServer):
    """Each request that offers tools gets the next reply; others, such as for a title, get a text.

    An entry of the script may be a function from the request to a reply, to do something between two turns.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.play()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def play(self, *script):
        self.requests = []
        self._script = iter(script)

    @property
    def results(self):
        return max((request.results for request in self.requests), key=len, default=[])

    def reply_to(self, request):
        self.requests.append(request)
        reply = next(self._script, Reply("Finished.")) if request.body.get("tools") else Reply("A title")
        return reply(request) if callable(reply) else reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        content = self.rfile.read(int(self.headers["Content-Length"]))
        api = next((api for api in APIS if self.path.partition("?")[0].endswith(api.path)), None)
        if api is None:
            self.server.requests.append(Request(self.path, {}, []))
            self.send_error(404)
            return
        body = json.loads(content)
        reply = self.server.reply_to(Request(self.path, body, api.results(body)))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in api.events(reply, f"call_{len(self.server.requests)}"):
            kind = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
            self.wfile.write(f"{kind}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode())

    def log_message(self, *arguments):
        pass
