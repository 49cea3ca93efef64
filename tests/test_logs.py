"""Reading logs. The exports' records are cut down to the keys that matter."""

import json
from datetime import date
from io import BytesIO

import pytest

from reviewloop import library
from reviewloop.cli import main
from reviewloop.engine.errors import BadInput
from reviewloop.runtime.conversations.logs import read_logs

RUBRIC = """
slug: chat
name: Chat
gateway: {models: ["*"], tools: {refund: chat}, screen: chat}
review: {hold_when: "false"}
criteria:
  - {id: no_discount, name: No discount, check: forbids, phrases: [discount]}
"""
ORDER = {"order": "A1"}
TOTAL = '{"total": 40}'
SAID = "I will refund it."


def user(content="Refund A1."):
    return {"role": "user", "content": content}


def assistant(content=SAID, **more):
    return {"role": "assistant", "content": content, **more}


def text(words=SAID, type="text"):
    return {"type": type, "text": words}


def function(name):
    return {"id": name, "type": "function", "function": {"name": name, "arguments": json.dumps(ORDER)}}


def tool_use(name):
    return {"type": "tool_use", "id": name, "name": name, "input": ORDER}


def item(name):
    return {"type": "function_call", "call_id": name, "name": name, "arguments": json.dumps(ORDER)}


def tool_call(name):
    return {"type": "tool_call", "id": name, "name": name, "args": ORDER}


def serialised(kind, **kwargs):
    return {"lc": 1, "type": "constructor", "id": ["langchain", "schema", "messages", kind], "kwargs": kwargs}


def completion(message):
    return {"object": "chat.completion", "choices": [{"finish_reason": "stop", "message": message}]}


THINKING = {"type": "thinking", "thinking": "They are owed it.", "signature": "s"}
RESULT = {"role": "tool", "tool_call_id": "lookup", "content": TOTAL}
CHAT = [user(), assistant(None, tool_calls=[function("lookup")]), RESULT]
CHAT_REPLY = assistant(tool_calls=[function("refund")])
BLOCKS = [
    user(),
    assistant([tool_use("lookup")]),
    user([{"type": "tool_result", "tool_use_id": "lookup", "content": TOTAL}]),
]
BLOCKS_REPLY = assistant([THINKING, text(), tool_use("refund")])
ITEMS = [user(), item("lookup"), {"type": "function_call_output", "call_id": "lookup", "output": TOTAL}]
ITEMS_REPLY = [assistant([text(type="output_text")], type="message"), item("refund")]
LANGCHAIN = [
    serialised("HumanMessage", content="Refund A1."),
    serialised("AIMessage", content="", tool_calls=[tool_call("lookup")]),
    serialised("ToolMessage", content=TOTAL, tool_call_id="lookup", status="success"),
]
TYPED = [
    {"type": "human", "data": {"content": "Refund A1."}},
    {"type": "ai", "content": "", "additional_kwargs": {"tool_calls": [function("lookup")]}},
    {"type": "tool", "data": {"content": TOTAL, "tool_call_id": "lookup"}},
]


def generation(input, output, **more):
    return {"id": "r", "type": "GENERATION", "traceId": "c", "input": input, "output": output} | more


def run(inputs, outputs, **more):
    known = {"id": "r", "run_type": "llm", "session_id": "project", "extra": {"metadata": {"thread_id": "c"}}}
    return known | {"trace_id": "t", "inputs": inputs, "outputs": outputs} | more


def generations(kind="AIMessage", **kwargs):
    return {"generations": [[{"message": serialised(kind, **kwargs)}]]}


def payload(messages, response, **more):
    known = {"id": "r", "call_type": "acompletion", "status": "success", "trace_id": "c", "session_id": ""}
    return known | {"messages": messages, "response": response} | more


def spend_log(request, response):
    known = {"request_id": "r", "call_type": "acompletion", "session_id": "c", "messages": "{}"}
    return known | {"proxy_server_request": json.dumps(request), "response": json.dumps(response)}


def plain(request, response):
    return {"id": "r", "conversation": "c", "request": request, "response": response}


@pytest.fixture(scope="module")
def rubric_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("rubrics") / "chat.yaml"
    path.write_text(RUBRIC)
    return path


@pytest.fixture(scope="module")
def pieces(rubric_file):
    rules = library.load_rubric(rubric_file)

    def of(record, *, screened=False, **options):
        lines = read(record)
        assert not [line for line in lines if isinstance(line, BadInput)]
        found = [one for line in lines for one in line.pieces(rules, date(2026, 1, 1), **options)]
        return [(turn, piece) for turn, piece in found if screened or piece.number != piece.seen]

    return of


def read(*records):
    return read_bytes("".join(json.dumps(record) + "\n" for record in records).encode())


def read_bytes(content):
    return list(read_logs("logs", BytesIO(content)))


def drafts(pieces):
    return [(turn, piece.tool or piece.draft) for turn, piece in pieces]


# What langfuse 5.3.0 sends as a generation's input and output. The keys around them are from Langfuse's
# docs ("Blob storage export field reference", "How do I export a single trace or session?").
LANGFUSE = {
    "its OpenAI client": generation({"messages": CHAT, "tools": []}, CHAT_REPLY),
    "Responses": generation({"input": ITEMS}, ITEMS_REPLY),
    "its LangChain handler": generation(
        [
            user(),
            assistant("", tool_calls=[tool_call("lookup")]),
            RESULT,
            {"role": "tool", "content": {"type": "function", "function": {"name": "refund"}}},
        ],
        BLOCKS_REPLY | {"tool_calls": [tool_call("refund")]},
    ),
    "blob storage": {
        "id": "r",
        "type": "GENERATION",
        "trace_id": "t",
        "session_id": "c",
        "input": json.dumps(CHAT),
        "output": json.dumps(completion(CHAT_REPLY)),
    },
    "a page": {"data": [generation(BLOCKS, BLOCKS_REPLY["content"])], "meta": {}},
    "a trace": {"id": "r", "sessionId": "c", "input": CHAT, "output": CHAT_REPLY, "observations": ["o"]},
    "a trace's download": {
        "trace": {"id": "t", "sessionId": "c", "input": "Refund A1.", "output": SAID},
        "observations": [generation("A1", TOTAL, type="TOOL"), generation(CHAT, CHAT_REPLY, traceId="t")],
    },
}
# What langsmith 0.18.3 and langchain-core 1.9.7 send. The last three are from LangSmith's docs.
LANGSMITH = {
    "wrap_openai": run({"messages": CHAT}, completion(CHAT_REPLY)),
    "wrap_openai, Responses": run({"input": ITEMS}, {"object": "response", "output": ITEMS_REPLY}),
    "wrap_anthropic": run({"messages": BLOCKS}, CHAT_REPLY | {"stop_reason": "tool_use"}),
    "LangChain": run(
        {"messages": [LANGCHAIN]},
        generations(content=BLOCKS_REPLY["content"], tool_calls=[tool_call("refund")]),
    ),
    "LangChain, streamed": run(
        {"messages": [LANGCHAIN]},
        generations("AIMessageChunk", content=SAID, tool_calls=[tool_call("refund")]),
    ),
    "calls as content": run(
        {"messages": CHAT},
        {"messages": [assistant([text(), text("They are owed it.", "reasoning"), tool_call("refund")])]},
    ),
    "a table": run(json.dumps({"messages": CHAT}), json.dumps({"message": CHAT_REPLY})),
    "an example": {
        "id": "r",
        "metadata": {"session_id": "c"},
        "inputs": {"input": TYPED},
        "outputs": {"output": {"type": "ai", "data": {"content": SAID, "tool_calls": [tool_call("refund")]}}},
    },
}
# What litellm 1.108.22 logs.
LITELLM = {
    "a payload": payload(
        CHAT, completion(CHAT_REPLY | {"provider_specific_fields": {"thinking_blocks": [THINKING]}})
    ),
    "Anthropic's route": payload(BLOCKS, completion(CHAT_REPLY), call_type="anthropic_messages"),
    "Responses": payload(ITEMS, {"object": "response", "output": ITEMS_REPLY}, call_type="aresponses"),
    "a spend log": spend_log({"messages": CHAT}, completion(CHAT_REPLY)),
}
PLAIN = {
    "OpenAI": plain({"messages": CHAT}, completion(CHAT_REPLY)),
    "Anthropic": plain(
        {"system": "Be kind.", "messages": BLOCKS}, BLOCKS_REPLY | {"stop_reason": "tool_use"}
    ),
    "Responses": plain({"instructions": "Be kind.", "input": ITEMS}, {"output": ITEMS_REPLY}),
    "bodies": plain({"body": {"messages": CHAT}}, {"status_code": 200, "body": completion(CHAT_REPLY)}),
    "a batch": {
        "custom_id": "r",
        "conversation": "c",
        "body": {"messages": CHAT},
        "response": {"status_code": 200, "body": completion(CHAT_REPLY)},
    },
    "a message": {"id": "r", "conversation": "c", "messages": CHAT, "response": CHAT_REPLY},
    "the older call": plain(
        {"messages": CHAT}, completion(assistant(function_call=function("refund")["function"]))
    ),
}
REQUESTS = {
    f"{tool}: {name}": record
    for tool, records in {
        "Langfuse": LANGFUSE,
        "LangSmith": LANGSMITH,
        "LiteLLM": LITELLM,
        "plain": PLAIN,
    }.items()
    for name, record in records.items()
}


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_has_only_its_response_reviewed_with_the_earlier_calls(pieces, name):
    [line] = read(REQUESTS[name])
    found = pieces(REQUESTS[name])

    assert (line.id, line.conversation) == ("r", "c")
    assert drafts(found) == [(3, SAID), (3, "refund")]
    _, call = found[-1]
    assert json.loads(call.draft) == ORDER
    assert call.subject.input["tool_results"] == [{"total": 40}]
    [earlier] = call.subject.input["calls"]
    assert (earlier["tool"], earlier["arguments"], earlier["result"]) == ("lookup", ORDER, {"total": 40})


@pytest.mark.parametrize("messages", [[*CHAT, CHAT_REPLY], [*BLOCKS, BLOCKS_REPLY], [*CHAT, BLOCKS_REPLY]])
@pytest.mark.parametrize("system", [None, "Be kind.", [text("Be kind.")]])
def test_a_turn_is_an_index_in_the_lines_messages(pieces, messages, system):
    found = pieces({"system": system, "messages": [*messages, user("Thanks.")]}, screened=True)

    assert drafts(found) == [(0, "Refund A1."), (3, SAID), (3, "refund"), (4, "Thanks.")]
    assert found[1][1].subject.input["system"] == ("Be kind." if system else "")


def test_a_requests_history_is_apart(pieces):
    line = {"messages": [user(), assistant("Which order?"), user("A1.")], "response": SAID}

    assert drafts(pieces(line)) == [(3, SAID)]
    assert drafts(pieces(line, of_history=True)) == [(1, "Which order?")]


@pytest.mark.parametrize(
    "ignored",
    [
        {"metadata": {"session_id": "s"}, "type": "SPAN", "trace_id": "t", "input": "x", "output": "y"},
        {"run_type": "chain", "inputs": {}, "outputs": {}, "data": [{"a": 1}]},
        {"conversation": {"topic": "refunds"}, "request": {"path": "/chat"}, "response": {"status": 200}},
        {"response": "ok", "tools": ["refund"], "tool_choice": 1, "instructions": "Grade this.", "body": ""},
    ],
)
def test_other_keys_are_ignored(ignored):
    line = {"id": 7, "messages": [user(), assistant()]}

    assert read(line | ignored) == read(line)
    assert read(line)[0].conversation == "7"


def test_what_a_provider_ran_or_cited_is_a_source(pieces):
    search = tool_use("web_search") | {"type": "server_tool_use"}
    cited = text() | {"citations": [{"document_title": "Terms", "cited_text": "Refunds take a week."}]}

    [(_, piece)] = pieces({"messages": [user(), assistant([search, cited])]})

    assert [call["tool"] for call in piece.subject.input["calls"]] == ["web_search"]
    assert piece.subject.input["documents"] == [{"title": "Terms", "text": "Refunds take a week."}]


@pytest.mark.parametrize("content", [{"total": 40}, [{"type": "order", "total": 40}]])
@pytest.mark.parametrize("status", ["success", "error"])
def test_a_result_may_be_data_and_may_have_failed(pieces, content, status):
    result = RESULT | {"content": content, "status": status}

    [(_, piece)] = pieces({"messages": [*CHAT[:2], result, assistant()]})

    [call] = piece.subject.input["calls"]
    assert (call["result"], call["failed"]) == (content, status == "error")


@pytest.mark.parametrize(
    ("output", "draft"),
    [
        (SAID, SAID),
        (json.dumps(SAID), SAID),
        ({"output": SAID}, SAID),
        (["assistant", SAID], SAID),
        ({"generations": [[{"text": SAID}]]}, SAID),
        ({"choices": [{"text": SAID}]}, SAID),
        ('{"answer": "No."}', '{"answer": "No."}'),
        ('{"choices": ["a", "b"]}', '{"choices": ["a", "b"]}'),
        (0, "0"),
    ],
)
def test_a_response_may_be_only_a_text(pieces, output, draft):
    assert drafts(pieces(generation("Refund A1.", output))) == [(1, draft)]


def test_a_prefill_opens_the_draft(pieces):
    request = {"messages": [user(), assistant("Sorry.")]}
    response = assistant([text(" It is late.")], stop_reason="end_turn")

    assert [piece.draft for _, piece in pieces(plain(request, response))] == ["Sorry. It is late."]


@pytest.mark.parametrize("repeated", [[], [user()]])
def test_each_of_an_agents_turns_is_reviewed(pieces, repeated):
    outputs = {"messages": [*repeated, assistant(None, tool_calls=[function("refund")]), RESULT, assistant()]}

    assert drafts(pieces(run({"messages": [user()]}, outputs))) == [(1, "refund"), (3, SAID)]


@pytest.mark.parametrize(
    "record",
    [
        generation(CHAT, CHAT_REPLY, type="SPAN"),
        generation("Hello", {"dimensions": 3}, type="EMBEDDING"),
        generation(CHAT, "", level="ERROR"),
        generation(CHAT, "Timed out.", level="ERROR", statusMessage="Timed out."),
        {"id": "s", "trace_id": "t", "data_type": "NUMERIC", "value": 1},
        run({"messages": CHAT}, CHAT_REPLY, run_type="chain"),
        run({"messages": CHAT}, {"output": None}, error="Timed out."),
        run({"messages": [LANGCHAIN]}, generations(content=""), error="Timed out."),
        payload(CHAT, {}, status="failure"),
        payload([user()], {"data": []}, call_type="aembedding"),
        plain({"messages": CHAT}, {"status_code": 500, "body": {"error": {"message": "Overloaded."}}}),
    ],
)
def test_a_record_without_a_reply_is_skipped(record):
    assert read(record) == []


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("Hello", "must be an object"),
        ({"trace_id": "t", "turns": CHAT}, 'no list of "messages"'),
        ({"messages": [user(), {"role": "bot", "content": SAID}]}, 'messages.1: it needs a "role"'),
        ({"messages": [{"role": "assistant", "parts": [text()]}]}, 'no "content"'),
        ({"messages": [assistant([{"text": SAID}])]}, 'needs a "type"'),
        ({"messages": [assistant([text(), {"type": "tool-call", "toolName": "refund"}])]}, '"tool-call"'),
        ({"messages": [assistant(tool_calls=[{"tool": "refund"}])]}, "a tool call needs"),
        ({"request": {"messages": CHAT}, "reply": SAID}, 'no "response"'),
        (plain({"messages": CHAT}, {"candidates": [SAID]}), "its response is no text or message"),
        (plain({"messages": CHAT}, {"choices": [{"message": assistant()}] * 2}), "2 choices"),
        (generation({"customer": 7}, SAID), "its input has no messages"),
        ({"id": "r", "type": "GENERATION"}, 'no "output"'),
        (payload(CHAT, completion(assistant("redacted-by-litellm"))), "redacted"),
        (payload(CHAT, completion(assistant("I... (litellm_truncated skipped 9 chars)"))), "shortened"),
        (spend_log({}, {}), "store_prompts_in_spend_logs"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_are_read(record, cause):
    before, error, after = read({"id": 1, "messages": []}, record, {"id": 3, "messages": CHAT})

    assert (before.id, after.id) == (1, 3)
    assert str(error).startswith("logs, line 2: ")
    assert cause in str(error)


LINES = [{"id": name, "messages": [user(), assistant()]} for name in ("é", "b")]
FIRST, SECOND = (json.dumps(line, ensure_ascii=False) for line in LINES)


@pytest.mark.parametrize(
    ("content", "places"),
    [
        (f"\ufeff{FIRST}\r\n\r\n  \r\n{SECOND}", ["line 1", "line 4"]),
        (f"{FIRST}\r{SECOND}\r", ["line 1", "line 2"]),
        (json.dumps(LINES), ["line 1, item 1", "line 1, item 2"]),
        ("\ufeff\n" + json.dumps(LINES, indent=2), ["line 2, item 1", "line 2, item 2"]),
    ],
)
def test_files_as_they_are_saved(content, places):
    lines = read_bytes(content.encode())

    assert [line.id for line in lines] == ["é", "b"]
    assert [line.place for line in lines] == [f"logs, {place}" for place in places]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_is_one_error(encoding):
    [error] = read_bytes(f"{FIRST}\n{SECOND}\n".encode(encoding))

    assert str(error) == "logs: this is not UTF-8 text; save it as UTF-8"


def test_a_line_that_is_cut_or_in_another_encoding_spoils_no_other():
    cut, garbled, whole = read_bytes(f"{SECOND[:20]}\n{FIRST}\n{SECOND}\n".encode("latin-1"))

    assert str(cut).startswith("logs, line 1: not valid JSON")
    assert str(garbled).startswith("logs, line 2: this is not UTF-8")
    assert whole.id == "b"


def test_replay_reviews_an_export(rubric_file, tmp_path, capsys):
    logs = tmp_path / "logs.jsonl"
    logs.write_text("Hello\n" + json.dumps(generation(CHAT, "Have a discount.")))

    with pytest.raises(SystemExit, match="2"):
        main(["replay", str(rubric_file), str(logs), "--no-judge", "--json"])

    printed = capsys.readouterr()
    [verdict] = map(json.loads, printed.out.splitlines())
    assert (verdict["conversation"], verdict["turn"], verdict["passed"]) == ("r", 3, False)
    assert "line 1: not valid JSON" in printed.err
