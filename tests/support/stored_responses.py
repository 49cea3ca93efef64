"""What OpenAI's Responses API remembers, and the histories that it refuses. It uses no product code."""

from itertools import pairwise

from tests.support.provider_rules import need

_ID_PREFIXES = {"message": "msg", "reasoning": "rs", "function_call": "fc"}


class StoredResponses:
    def __init__(self):
        self.items = {}  # by id
        self._histories = {}  # for a response's id, all that its model read and wrote
        self._follower = {}  # for a reasoning item's id, the item that came next
        self._reasoning = {}  # for an item's id, the id of the reasoning that led to it

    def keep(self, history, response):
        output = response["output"]
        self._histories[response["id"]] = [*history, *output]
        self.items |= {item["id"]: item for item in output if "id" in item}
        for item, following in pairwise(output):
            if item["type"] == "reasoning":
                self._follower[item["id"]] = following
                self._reasoning[following.get("id")] = item["id"]

    def history(self, request):
        """The items that the model reads. An earlier request's instructions are not among them."""
        earlier, given = [], request.get("input", [])
        if previous := request.get("previous_response_id"):
            need(
                previous in self._histories,
                f"Previous response with id '{previous}' not found.",
                param="previous_response_id",
                code="previous_response_not_found",
            )
            earlier = self._histories[previous]
        if isinstance(given, str):
            given = [{"role": "user", "content": given}]
        return [*earlier, *map(self._resolved, given)]

    def _resolved(self, item):
        kind = item.get("type") or ("message" if "role" in item else "item_reference")
        if kind == "item_reference" or (kind == "reasoning" and not item.get("encrypted_content")):
            missing = f"Item with id '{item.get('id')}' not found."
            need(item.get("id") in self.items, missing, status=404, param="input")
            return self.items[item["id"]]
        return item | {"type": kind}

    def texts(self, history):
        """An item may differ from the one stored under its id. Either could be read, so both count."""
        for item in history:
            given, stored = _text(item), _text(self.items.get(item.get("id"), item))
            yield from dict.fromkeys([given, stored])

    def check(self, history):
        _check_ids(history)
        _check_calls(history)
        ids = [item.get("id") for item in history]
        for at, id in enumerate(ids):
            if id in self._follower:
                need(
                    at + 1 < len(history) and _is_same(history[at + 1], self._follower[id]),
                    f"Item '{id}' of type 'reasoning' was provided without its required following item.",
                    param="input",
                )
            if id and id in self._reasoning:
                need(
                    self._reasoning[id] in ids[:at],
                    f"Item '{id}' was provided without its required 'reasoning' item.",
                    param="input",
                )


def _is_same(given, stored):
    """A call's `call_id` is enough: the Vercel AI SDK sends back no other."""
    return any(given.get(key) == stored[key] for key in ("id", "call_id") if key in stored)


def _check_ids(history):
    seen = set()
    for item in history:
        if id := item.get("id"):
            prefix = _ID_PREFIXES.get(item["type"], "")
            need(id.startswith(prefix), f"Invalid id '{id}'. Expected an ID that begins with '{prefix}'.")
            need(len(id) <= 64, f"Invalid id '{id}': string too long.")
            need(id not in seen, f"Duplicate item found with id {id}.", param="input")
            seen.add(id)


def _check_calls(history):
    called, answered = [], []
    for item in history:
        if item["type"] == "function_call":
            called.append(item["call_id"])
        elif item["type"] == "function_call_output":
            id = item["call_id"]
            need(
                id in called, f"No tool call found for function call output with call_id {id}.", param="input"
            )
            answered.append(id)
    for id in called:
        need(id in answered, f"No tool output found for function call {id}.", param="input")


def _text(item):
    if item["type"] == "function_call":
        return f"{item['name']}({item['arguments']})"
    said = item.get("content") or item.get("output") or item.get("summary") or ""
    if isinstance(said, list):
        return "\n".join(part.get("text") or part.get("refusal") or "" for part in said)
    return str(said)
