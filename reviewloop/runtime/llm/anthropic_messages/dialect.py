"""The parts of this API as one value, with the shape of its errors."""

from reviewloop.runtime.llm.anthropic_messages import replies, requests, stream
from reviewloop.runtime.llm.dialect import Dialect, Json, event

_ERROR_TYPES = {
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
}


def _error(status: int, message: str) -> Json:
    type = _ERROR_TYPES.get(status, "api_error" if status >= 500 else "invalid_request_error")
    return {"type": "error", "error": {"type": type, "message": message}}


def _list_of_models(models: list[Json]) -> Json:
    undated = {"type": "model", "created_at": "1970-01-01T00:00:00Z"}
    data = [undated | {"display_name": model["id"]} | model for model in models]
    first, last = (data[0]["id"], data[-1]["id"]) if data else (None, None)
    return {"data": data, "has_more": False, "first_id": first, "last_id": last}


MESSAGES = Dialect(
    vendor="ANTHROPIC",
    root="/v1",
    all_models="/v1/models?limit=1000",
    passed_on=("anthropic-version", "anthropic-beta"),
    keep_alive=event({"type": "ping"}, "ping"),
    last_event=b"message_stop",
    read_request=requests.read_request,
    corrected=requests.corrected,
    with_calls_refused=requests.with_calls_refused,
    read_reply=replies.read_reply,
    report_usage=replies.report_usage,
    changed=replies.changed,
    saying=replies.saying,
    spliced=replies.spliced,
    assembly=stream.MessageAssembly,
    events=stream.events,
    encoded=lambda data, number: event(data, data["type"]),
    error=_error,
    error_event=lambda error: event(error, "error"),
    list_of_models=_list_of_models,
)
