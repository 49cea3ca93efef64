"""An application that keeps a conversation with a real SDK, in any of the APIs, and runs its tools."""

import json

import pytest

APIS = ["messages", "chat", "responses", "stored responses"]
ORDER = {"order": "A-5521", "total": 250}
_TOOLS = ("look_up", "refund", "mail")
_ANY = {"type": "object"}

every_api = pytest.mark.parametrize("api", APIS)
whole_or_streamed = pytest.mark.parametrize(
    ("api", "streams"),
    [
        ("messages", False),
        ("messages", True),
        ("chat", True),
        ("responses", False),
        ("stored responses", True),
    ],
)


def refund(amount, order=ORDER["order"]):
    return "refund", {"order": order, "amount": amount, "reason": "damaged"}


class Chat:
    def __init__(self, service, slug, api="messages", streams=False, headers=None, **fields):
        self.api, self.streams, self.fields = api, streams, fields
        connect = service.anthropic if api == "messages" else service.openai
        self.client = connect(slug, default_headers=headers)
        self.history, self.ran, self.previous = [], [], None
        self.system = "Express shipping costs $12."

    def say(self, text):
        self.history.append({"role": "user", "content": text})
        return self.go_on()

    def go_on(self):
        """Until the model has answered in words."""
        turn = {"messages": self._by_messages, "chat": self._by_chat}.get(self.api, self._by_responses)
        while (text := turn()) is None:
            pass
        return text

    def _run(self, name, arguments):
        if name == "look_up":
            return json.dumps(ORDER)
        self.ran.append((name, arguments))
        return "ok"

    def _by_messages(self):
        tools = [{"name": name, "input_schema": _ANY} for name in _TOOLS]
        asked = {"model": "claude-sonnet-5-6", "max_tokens": 500, "system": self.system, "tools": tools}
        asked |= {"messages": self.history, **self.fields}
        if self.streams:
            with self.client.messages.stream(**asked) as stream:
                reply = stream.get_final_message()
        else:
            reply = self.client.messages.create(**asked)
        blocks = [one.model_dump(exclude_none=True) for one in reply.content if getattr(one, "text", True)]
        self.history.append({"role": "assistant", "content": blocks})
        results = [
            {"type": "tool_result", "tool_use_id": one.id, "content": self._run(one.name, one.input)}
            for one in reply.content
            if one.type == "tool_use"
        ]
        if not results:
            return "".join(block.get("text", "") for block in blocks)
        self.history.append({"role": "user", "content": results})
        return None

    def _by_chat(self):
        tools = [{"type": "function", "function": {"name": name, "parameters": _ANY}} for name in _TOOLS]
        messages = [{"role": "system", "content": self.system}, *self.history]
        asked = {"model": "gpt-4o", "messages": messages, "tools": tools, **self.fields}
        if self.streams:
            with self.client.chat.completions.stream(**asked) as stream:
                said = stream.get_final_completion().choices[0].message
        else:
            said = self.client.chat.completions.create(**asked).choices[0].message
        self.history.append({"role": "assistant", "content": said.content})
        if not said.tool_calls:
            return said.content
        fields = {"id": True, "type": True, "function": {"name", "arguments"}}
        self.history[-1]["tool_calls"] = [one.model_dump(include=fields) for one in said.tool_calls]
        for one in said.tool_calls:
            result = self._run(one.function.name, json.loads(one.function.arguments))
            self.history.append({"role": "tool", "tool_call_id": one.id, "content": result})
        return None

    def _by_responses(self):
        tools = [{"type": "function", "name": name, "parameters": _ANY, "strict": False} for name in _TOOLS]
        asked = {"model": "gpt-4o", "instructions": self.system, "input": self.history, "tools": tools}
        asked |= self.fields | ({"previous_response_id": self.previous} if self.previous else {})
        if self.streams:
            reply = list(self.client.responses.create(**asked, stream=True))[-1].response
        else:
            reply = self.client.responses.create(**asked)
        if self.api == "stored responses":
            self.history, self.previous = [], reply.id
        else:
            self.history += [item.to_dict() for item in reply.output]
        calls = [item for item in reply.output if item.type == "function_call"]
        for call in calls:
            output = self._run(call.name, json.loads(call.arguments))
            self.history.append({"type": "function_call_output", "call_id": call.call_id, "output": output})
        return None if calls else reply.output_text
