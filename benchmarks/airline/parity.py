"""Whether `replay` and the gateway agree: python -m benchmarks.airline.parity CONVERSATIONS.jsonl

Each conversation is put into each API's shape. A loopback server then gives each logged reply to a gateway
that enforces this folder's rubrics, with no judge and no revision.
"""

import json
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx2
import yaml

from benchmarks.airline.score import replayed
from benchmarks.service import served
from tests.support.model_server import ModelServer, Say

Json = dict[str, Any]
Verdicts = dict[str, list[tuple[str | None, bool, list[str]]]]  # by conversation, in order


def calls_of(message: Json) -> list[tuple[str, str, str]]:
    calls = message.get("tool_calls") or ()
    return [(call["id"], call["function"]["name"], call["function"]["arguments"]) for call in calls]


def for_chat(message: Json) -> list[Json]:
    return [message]


def for_messages(message: Json) -> list[Json]:
    if message["role"] == "tool":
        result = {
            "type": "tool_result",
            "tool_use_id": message["tool_call_id"],
            "content": message["content"],
        }
        return [{"role": "user", "content": [result]}]
    blocks = [{"type": "text", "text": message["content"]}] if message.get("content") else []
    for id, name, arguments in calls_of(message):
        blocks.append({"type": "tool_use", "id": id, "name": name, "input": json.loads(arguments)})
    return [{"role": message["role"], "content": blocks}]


def for_responses(message: Json) -> list[Json]:
    if message["role"] == "tool":
        return [
            {"type": "function_call_output", "call_id": message["tool_call_id"], "output": message["content"]}
        ]
    items = [{"role": message["role"], "content": message["content"]}] if message.get("content") else []
    for id, name, arguments in calls_of(message):
        items.append({"type": "function_call", "call_id": id, "name": name, "arguments": arguments})
    return items


SHAPES = {"messages": for_messages, "chat/completions": for_chat, "responses": for_responses}


def in_shape(route: str, messages: list[Json]) -> list[Json]:
    return [one for message in messages for one in SHAPES[route](message)]


def request_for(route: str, messages: list[Json]) -> Json:
    system, turns = messages[0]["content"], in_shape(route, messages[1:])
    if route == "messages":
        return {"model": "claude-sonnet-5-6", "max_tokens": 999, "system": system, "messages": turns}
    if route == "responses":
        return {"model": "gpt-4o", "instructions": system, "input": turns}
    return {"model": "gpt-4o", "messages": messages}


def rubrics() -> Iterator[tuple[str, str]]:
    for file in sorted(Path(__file__).parent.glob("*.yaml")):
        rubric = yaml.safe_load(file.read_text(encoding="utf-8"))
        rubric["criteria"] = [criterion for criterion in rubric["criteria"] if "judge" not in criterion]
        rubric["loop"] = {"max_rounds": 1}
        yield "import_rubric", json.dumps(rubric)


def by_replay(route: str, rows: list[Json]) -> Verdicts:
    with tempfile.TemporaryDirectory() as folder:
        lines = [{"id": row["id"], "messages": in_shape(route, row["messages"])} for row in rows]
        (logs := Path(folder, "logs.jsonl")).write_text("\n".join(map(json.dumps, lines)))
        verdicts: Verdicts = defaultdict(list)
        for one in replayed(logs):
            verdicts[one["conversation"]].append((one["tool"], one["passed"], findings_in(one)))
    return verdicts


def by_gateway(route: str, rows: list[Json], api: httpx2.Client, model: ModelServer) -> Verdicts:
    verdicts: Verdicts = {}
    for row in rows:
        messages, reference = row["messages"], f"{route} {row['id']}"
        for turn, message in enumerate(messages):
            if message["role"] == "assistant":
                calls = [(name, json.loads(arguments)) for _, name, arguments in calls_of(message)]
                model.calls, model.writer = [], [Say(message.get("content") or "", tools=calls)]
                url = api.base_url.join(f"/gateway/airline-agent/v1/{route}")
                headers = {"X-Reviewloop-Reference": reference}
                api.post(url, json=request_for(route, messages[:turn]), headers=headers).raise_for_status()
        listed = api.get("/runs", params={"reference": reference, "limit": 200}).json()["items"]
        runs = [api.get(f"/runs/{one['id']}").json() for one in reversed(listed)]
        assert len({run["conversation"] for run in runs}) == 1
        verdicts[row["id"]] = [
            (run["input"].get("tool"), run["stop_reason"] == "passed", findings_in(run)) for run in runs
        ]
    return verdicts


def findings_in(verdict: Json) -> list[str]:
    return [f"{finding['criterion']}: {finding['detail']}" for finding in verdict["findings"]]


def main(logs: Path) -> None:
    rows = [json.loads(line) for line in logs.read_text(encoding="utf-8").split("\n") if line]
    with ModelServer() as model, served(model.url, 4, *rubrics()) as (api, _):
        for route in SHAPES:
            theirs, ours = by_replay(route, rows), by_gateway(route, rows, api, model)
            differing = [id for id in ours if ours[id] != theirs[id]]
            count = sum(map(len, ours.values()))
            print(
                f"{route}: {count:,} verdicts, and {len(differing)} conversations differ",
                *differing,
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
