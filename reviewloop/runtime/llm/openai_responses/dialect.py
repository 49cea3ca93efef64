"""The parts of this API as one value. Its account, errors and models are those of Chat Completions."""

from dataclasses import replace

from reviewloop.runtime.llm.dialect import Json, Storage, event
from reviewloop.runtime.llm.openai_chat.dialect import CHAT
from reviewloop.runtime.llm.openai_responses import replies, requests, storage, stream


def _error_event(error: Json) -> bytes:
    """The API's reference has the error's fields in the event, and its SDKs look under `error`."""
    fields = error["error"] if isinstance(error["error"], dict) else {"message": str(error["error"])}
    code = fields.get("code") or fields.get("type") or "error"
    fields = fields | {"code": code}
    return event(fields | {"type": "error", "sequence_number": 0, "error": fields}, "error")


RESPONSES = replace(
    CHAT,
    last_event=b"response.completed",
    read_request=requests.read_request,
    corrected=requests.corrected,
    with_calls_refused=requests.with_calls_refused,
    read_reply=replies.read_reply,
    report_usage=replies.report_usage,
    changed=replies.changed,
    saying=replies.saying,
    spliced=replies.spliced,
    assembly=stream.ResponseAssembly,
    events=stream.events,
    encoded=lambda data, number: event(data | {"sequence_number": number}, data["type"]),
    closing=b"",
    error_event=_error_event,
    storage=Storage(storage.items_of, storage.stand_ins, storage.with_stand_ins, storage.as_answer_to),
)
