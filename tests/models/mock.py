"""A loopback server that answers as a provider would. It shows plumbing, never judgement."""

import contextlib
import http.server
import json
import threading

from tapwright.api.models import open_model
from tapwright.clock import VirtualClock
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import load_settings
from tapwright.models import Reply


class Scripted:
    """A model that gives these replies in turn, and then the last one for ever. A reply may be a function."""

    name, can_see = "scripted", True

    def __init__(self, *replies):
        self.replies, self.prompts = list(replies), []

    def complete(self, prompt):
        self.prompts.append(prompt)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = reply(prompt.text) if callable(reply) else reply
        return reply if isinstance(reply, Reply) else Reply(reply, 100, 10)


def envelope(path, text):
    if path.endswith("/api/chat"):
        return {"message": {"content": text}, "prompt_eval_count": 1000, "eval_count": 100, "done_reason": "stop"}
    if path.endswith("/messages"):
        usage = {"input_tokens": 1000, "output_tokens": 100}
        return {
            "type": "message",
            "content": [{"type": "text", "text": text}],
            "stop_reason": "end_turn",
            "usage": usage,
        }
    usage = {"prompt_tokens": 1000, "completion_tokens": 100}
    return {"choices": [{"message": {"content": text}, "finish_reason": "stop"}], "usage": usage}


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
        server = self.server
        server.requests.append({"path": self.path, "headers": self.headers, "body": body})
        if self.path == "/api/show":
            reply = server.shown
        else:
            reply = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
        reply = reply(body) if callable(reply) else reply
        status, said, *headers = (200, envelope(self.path, reply)) if isinstance(reply, str) else reply
        data = (said if isinstance(said, str) else json.dumps(said)).encode()
        self.send_response(status)
        for name, value in [("Content-Type", "application/json"), ("Content-Length", len(data)), *headers]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST  # noqa: N815

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def provider(*replies, shown=(404, "Not found")):
    """Each reply is a model's text, or a status with its body and headers, or a function of the request.

    `shown` is the reply to Ollama's request for a model's details.
    """
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests, server.url = list(replies), [], f"http://127.0.0.1:{server.server_port}"
        server.shown = shown
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def model_at(url, name, clock=None, **settings):
    chosen = load_settings(Home.locate().settings, {"model": name, "base_url": url, **settings})
    return open_model(chosen, clock or VirtualClock())
