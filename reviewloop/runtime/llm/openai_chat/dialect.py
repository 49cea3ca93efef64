"""The parts of this API as one value, with the shape of its errors."""

from reviewloop.runtime.llm.dialect import Dialect, Json, event
from reviewloop.runtime.llm.openai_chat import replies, requests, stream


def _error(status: int, message: str) -> Json:
    type = "server_error" if status >= 500 else "invalid_request_error"
    return {"error": {"message": message, "type": type, "param": None, "code": None}}


def _list_of_models(models: list[Json]) -> Json:
    undated = {"object": "model", "created": 0, "owned_by": "unknown"}
    return {"object": "list", "data": [undated | model for model in models]}


CHAT = Dialect(
    vendor="OPENAI",
    model_prefix="openai:",
    root="",
    all_models="/models",
    passed_on=("openai-beta",),
    keep_alive=b": waiting\n\n",
    last_event=b"[DONE]",
    read_request=requests.read_request,
    corrected=requests.corrected,
    with_calls_refused=requests.with_calls_refused,
    read_reply=replies.read_reply,
    report_usage=replies.report_usage,
    changed=replies.changed,
    saying=replies.saying,
    spliced=replies.spliced,
    assembly=stream.CompletionAssembly,
    events=stream.events,
    encoded=lambda data, number: event(data),
    closing=b"data: [DONE]\n\n",
    error=_error,
    error_event=event,
    list_of_models=_list_of_models,
)
