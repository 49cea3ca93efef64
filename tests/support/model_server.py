"""A loopback server that speaks enough of the Anthropic and OpenAI APIs to be scripted."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Say:
    text: str = ""
    status: int = 200
    stop_reason: str = "end_turn"
    delay: float = 0
    headers: dict = field(default_factory=dict)
    usage: dict = field(default_factory=lambda: {"input_tokens": 60, "output_tokens": 40})
    raw: str | None = None
    until: threading.Event | None = None
    tools: list = field(default_factory=list)  # each a name and its arguments


@dataclass
class Asked:
    role: str
    body: dict
    headers: dict

    @property
    def text(self):
        parts = [
            self.body.get("system", ""),
            *(message["content"] or "" for message in self.body["messages"]),
        ]
        blocks = (block for part in parts for block in ([part] if isinstance(part, str) else part))
        return "\n".join(b if isinstance(b, str) else b.get("text") or json.dumps(b) for b in blocks)


def verdict(**passes):
    """verdict(tone=True), or verdict(tone="the words to quote") for a failure."""
    return json.dumps(
        {
            "verdicts": [
                {
                    "criterion": id,
                    "explanation": "Because.",
                    "passed": passed is True,
                    "findings": []
                    if passed is True
                    else [{"quote": passed, "detail": "curt", "fix": "Soften."}],
                }
                for id, passed in passes.items()
            ]
        }
    )


class Listener:
    """Serves `answer(path, headers, body) -> (status, headers, text)` on loopback."""

    def __init__(self, answer):
        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                if len(body) < int(self.headers.get("content-length", 0)):  # the caller was killed
                    return
                status, headers, text = answer(
                    self.path, {k.lower(): v for k, v in self.headers.items()}, body
                )
                self.send_response(status)
                for name, value in {"content-type": "application/json", **headers}.items():
                    self.send_header(name, value)
                self.send_header("content-length", str(len(text.encode())))
                self.end_headers()
                self.wfile.write(text.encode())

            def handle(self):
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


class ModelServer(Listener):
    """Script a role with a list of replies, whose last repeats, or with a function."""

    def __init__(self):
        super().__init__(self._answer)
        self.writer, self.judge, self.cross_reviewer = ["(no script)"], [verdict(tone=True)], ["{}"]
        self.calls = []
        self.env = {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": "test", "OPENAI_BASE_URL": self.url}
        self._lock = threading.Lock()

    def asked(self, role):
        return [call for call in self.calls if call.role == role]

    def _answer(self, path, headers, body):
        text = body.decode()
        role = "judge" if "You review a draft" in text else "writer"
        asked = Asked("cross_reviewer" if "Try to refute" in text else role, json.loads(body), headers)
        with self._lock:
            script = getattr(self, asked.role)
            self.calls.append(asked)
            say = (
                script(asked)
                if callable(script)
                else script[min(len(self.asked(asked.role)), len(script)) - 1]
            )
        say = Say(say) if isinstance(say, str) else say
        time.sleep(say.delay)
        if say.until:
            say.until.wait(60)
        if say.raw is not None or say.status != 200:
            return say.status, say.headers, say.raw or json.dumps({"error": {"message": say.text}})
        return 200, say.headers, json.dumps(_completion(say) if "chat" in path else _message(say))


def _message(say):
    content = [{"type": "thinking", "thinking": "Hmm.", "signature": "s"}, {"type": "text", "text": say.text}]
    content += [
        {"type": "tool_use", "id": f"call{n}", "name": name, "input": given}
        for n, (name, given) in enumerate(say.tools)
    ]
    return {
        "type": "message",
        "role": "assistant",
        "content": content,
        "stop_reason": "tool_use" if say.tools else say.stop_reason,
        "usage": say.usage,
    }


def _completion(say):
    choice = {
        "message": {"content": say.text},
        "finish_reason": "stop" if say.stop_reason == "end_turn" else "length",
    }
    if say.tools:
        functions = [{"name": name, "arguments": json.dumps(given)} for name, given in say.tools]
        calls = [{"id": f"call{n}", "type": "function", "function": one} for n, one in enumerate(functions)]
        choice = {"message": {"content": None, "tool_calls": calls}, "finish_reason": "tool_calls"}
    return {"choices": [choice], "usage": {"prompt_tokens": 60, "completion_tokens": 40}}
