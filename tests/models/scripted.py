"""A provider on loopback that plays a script and counts what it is sent. It speaks every API of the client."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from typing import NamedTuple

import pytest
from agents.rig.wire import Messages, Reply

needs_models = pytest.mark.skipif(not find_spec("pydantic_ai"), reason="needs the extra `models`")
HANG = object()


class Raw(NamedTuple):
    """A response as it goes over the wire."""

    status: int
    body: str = '{"error": {"message": "scripted"}}'
    headers: tuple = ()


class Cut(NamedTuple):
    """A text that ran into the bound on tokens."""

    text: str


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        return json.dumps(self.body)

    @property
    def results(self):
        return [message["content"] for message in self.body["messages"] if message["role"] == "tool"]


def unused_url():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


class ScriptedProvider(ThreadingHTTPServer):
    """An entry of the script is a text, a dict (sent as JSON text), a Reply, a Cut, a Raw or HANG."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.closing = threading.Event()
        self.play()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def play(self, *script):
        self.requests, self.script = [], iter(script)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        self.server.requests.append(Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        entry = next(self.server.script, Raw(500, '{"error": {"message": "the script has ended"}}'))
        if entry is HANG:
            self.server.closing.wait()
            return
        raw = entry if isinstance(entry, Raw) else self._encoded(entry, body)
        self.send_response(raw.status)
        for header in ({"Content-Type": "application/json"} | dict(raw.headers)).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(raw.body.encode())

    do_GET = do_POST

    def _encoded(self, entry, body):
        is_cut = isinstance(entry, Cut)
        if not isinstance(entry, Reply):
            entry = Reply(entry.text if is_cut else entry if isinstance(entry, str) else json.dumps(entry))
        name = f"call_{len(self.server.requests)}"
        if body.get("stream"):
            stream = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in Messages().events(entry, name))
            return Raw(200, stream, (("Content-Type", "text/event-stream"),))
        encode = next(encode for end, encode in _APIS.items() if self.path.partition("?")[0].endswith(end))
        return Raw(200, json.dumps(encode(entry, name, is_cut)))

    def log_message(self, *arguments):
        pass


def _chat(reply, name, is_cut):
    function = {"name": reply.tool, "arguments": json.dumps(reply.arguments)}
    message = {"role": "assistant", "content": reply.text}
    if reply.tool:
        message["tool_calls"] = [{"id": name, "type": "function", "function": function}]
    end = "length" if is_cut else "tool_calls" if reply.tool else "stop"
    usage = {"prompt_tokens": reply.input_tokens, "completion_tokens": reply.output_tokens}
    return {"id": name, "object": "chat.completion", "created": 1, "model": "m", "provider": "scripted"} | {
        "choices": [{"index": 0, "message": message, "finish_reason": end}],
        "usage": usage | {"total_tokens": sum(usage.values())},
    }


def _messages(reply, name, is_cut):
    call = {"type": "tool_use", "id": name, "name": reply.tool, "input": reply.arguments}
    return {"id": name, "type": "message", "role": "assistant", "model": "m"} | {
        "content": [call if reply.tool else {"type": "text", "text": reply.text}],
        "stop_reason": "max_tokens" if is_cut else "tool_use" if reply.tool else "end_turn",
        "usage": {"input_tokens": reply.input_tokens, "output_tokens": reply.output_tokens},
    }


def _responses(reply, name, is_cut):
    item = {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "output_text", "text": reply.text, "annotations": []}],
    }
    if reply.tool:
        item = {"type": "function_call", "call_id": name, "name": reply.tool, "arguments": json.dumps(reply.arguments)}
    return {"id": name, "object": "response", "created_at": 1, "model": "m", "output": [item | {"id": name}]} | {
        "status": "incomplete" if is_cut else "completed",
        "usage": {"input_tokens": reply.input_tokens, "output_tokens": reply.output_tokens},
        "incomplete_details": {"reason": "max_output_tokens"} if is_cut else None,
    }


def _generate_content(reply, name, is_cut):
    part = {"functionCall": {"name": reply.tool, "args": reply.arguments}} if reply.tool else {"text": reply.text}
    end = "MAX_TOKENS" if is_cut else "STOP"
    return {
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": end}],
        "usageMetadata": {"promptTokenCount": reply.input_tokens, "candidatesTokenCount": reply.output_tokens},
    }


_APIS = {
    "/chat/completions": _chat,
    "/messages": _messages,
    "/responses": _responses,
    ":generateContent": _generate_content,
}
