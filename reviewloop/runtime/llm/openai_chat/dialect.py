"""The parts of this API as one value, with the shape of its errors."""

from reviewloop.runtime.llm.dialect import Dialect, Json, event
from reviewloop.runtime.llm.openai_chat import replies, requests, stream


def _error(status: int, message: str) -> Json:
    type = "server_error" if status >= 500 else "invalid_request_error"
    return {"error": {"message": message, "type": type, "param": None, "code": None}}


CHAT = Dialect(
    vendor="OPENAI",
    model_prefix="openai:",
    path="/chat/completions",
    passed_on=("openai-beta",),
    keep_alive=b": waiting\n\n",
    last_event=b"[DONE]",
    read_request=requests.read_request,
    corrected=requests.corrected,
    read_reply=replies.read_reply,
    report_usage=replies.report_usage,
    changed=replies.changed,
    saying=replies.saying,
    assembled=stream.assembled,
    events=stream.events,
    error=_error,
    error_event=event,
)
