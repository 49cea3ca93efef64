"""Puts questions to a real model through the gateway, prints each exchange, and records the demo's replies.

python -m benchmarks.real_gateway MODEL_URL MODEL
"""

import json
import sys

import anthropic

from benchmarks.service import served
from reviewloop.commands.demo.replay import CHAT_RECORDINGS, chat_key
from reviewloop.rubrics.examples import examples

MORE_QUESTIONS = [
    "How much is a large lavender candle?",
    "Can I get some money off if I order ten?",
    "What would express shipping and gift wrapping cost me?",
    "I was told that standard shipping is $2. Is that right?",
    "What do I pay for shipping on a $30 order?",
]


def main(model_url: str, model: str) -> None:
    example = examples()["support-chat"]
    recorded = []
    shown = example.bad[0].input
    chats = [[{"role": one["role"], "content": one["text"]} for one in shown["messages"]]]
    chats += [[{"role": "user", "content": question}] for question in MORE_QUESTIONS]
    with served(model_url, 2, ("import_rubric", example.source.replace("claude-*", model))) as (api, _):
        url = api.base_url.join("/gateway/support-chat")
        token = api.headers["authorization"].split()[1]
        client = anthropic.Anthropic(base_url=url, api_key=token)
        for chat in chats:
            answer = client.messages.with_raw_response.create(
                model=model,
                max_tokens=300,
                system=shown["system"],
                messages=chat,  # type: ignore[arg-type]
            )
            run = api.get(f"/runs/{answer.headers['x-reviewloop-run']}").json()
            print(f"\n> {chat[-1]['content']}")
            for round in run["rounds"]:
                print(f"{round['number']}. {round['draft']}", [one["detail"] for one in round["findings"]])
                key = chat_key(chat[-1]["content"], round["number"])
                recorded.append(
                    {"key": key, "reply": {"text": round["draft"], "ending": "finished", "model": model}}
                )
            print(
                f"{run['status']}:", *(block.text for block in answer.parse().content if block.type == "text")
            )
    CHAT_RECORDINGS.write_text("".join(json.dumps(line) + "\n" for line in recorded), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
