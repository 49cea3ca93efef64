"""How long a sentence is kept back, from the piece that shows its end until its reader has it."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median
from typing import Any

from benchmarks.gateway.calls import ASKED, RUBRIC, client_of, gateway_of
from benchmarks.service import served

STREAMS = 10
SENTENCES = 12
WORDS = "You owe $140 for the candle sets, and we hope that they arrive safely.".split()  # noqa: SIM905
WORD_EVERY_S = 0.02

_known_at: list[float] = []  # for each sentence of the stream that is under way


class _SlowModel(BaseHTTPRequestHandler):
    """Each piece is a word with the space before it, as a model's tokens are."""

    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["content-length"]))
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        usage = {"input_tokens": 9, "output_tokens": 9}
        self._send("message_start", message={"id": "m", "role": "assistant", "content": [], "usage": usage})
        self._send("content_block_start", index=0, content_block={"type": "text", "text": ""})
        for position, word in enumerate(WORDS * SENTENCES):
            time.sleep(WORD_EVERY_S)
            if position and not position % len(WORDS):
                _known_at.append(time.perf_counter())
            text = f" {word}" if position else word
            self._send("content_block_delta", index=0, delta={"type": "text_delta", "text": text})
        self._send("content_block_stop", index=0)
        self._send("message_delta", delta={"stop_reason": "end_turn"}, usage=usage)
        self._send("message_stop")

    def _send(self, type: str, **fields: Any) -> None:
        self.wfile.write(f"event: {type}\ndata: {json.dumps({'type': type, **fields})}\n\n".encode())

    def log_message(self, *_: Any) -> None:
        pass


def show_delays() -> None:
    model = ThreadingHTTPServer(("127.0.0.1", 0), _SlowModel)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    rubric = RUBRIC.replace("gateway: {", "gateway: {stream: sentences, ")
    with served(f"http://127.0.0.1:{model.server_port}", 4, ("import_rubric", rubric)) as (api, _):
        messages = client_of(*gateway_of(api)).messages
        streams = []
        for _number in range(STREAMS + 1):
            _known_at.clear()
            with messages.stream(**ASKED) as stream:
                came_at = [time.perf_counter() for _text in stream.text_stream]
            assert len(came_at) == SENTENCES
            streams.append([1000 * (came - known) for known, came in zip(_known_at, came_at, strict=False)])
    model.shutdown()
    first = [delays[0] for delays in streams[1:]]  # the first call of all loads what the checks read
    later = [delay for delays in streams[1:] for delay in delays[1:]]
    print(f"A live stream's first sentence comes {median(first):.0f} ms after its end is known, and at most")
    print(
        f"{max(first):.0f}. Later ones take {median(later):.0f} ms, and at most {max(later):.0f}.", flush=True
    )
