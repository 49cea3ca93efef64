"""Requests that name earlier responses and their items by id."""

from collections.abc import Mapping

from reviewloop.engine.conversation import Message
from reviewloop.runtime.llm.dialect import Json
from reviewloop.runtime.llm.openai_responses.items import as_given_again, as_message, kind_of
from reviewloop.runtime.llm.openai_responses.requests import input_of


def items_of(response: Json) -> list[tuple[str | None, Message]]:
    return [(item.get("id"), as_message(item)) for item in response["output"]]


def stand_ins(request: Json, response: Json) -> dict[str, Json]:
    """The response's is the whole exchange, as input that goes on from where the request did."""
    items = {item["id"]: {"input": as_given_again(item)} for item in response["output"] if item.get("id")}
    output = [one for item in response["output"] for one in as_given_again(item)]
    exchange = {"previous": request.get("previous_response_id"), "input": [*input_of(request), *output]}
    return items | {response["id"]: exchange}


def with_stand_ins(request: Json, stand_ins: Mapping[str, Json]) -> Json:
    request = dict(request)
    items = []
    if earlier := stand_ins.get(request.get("previous_response_id") or ""):
        del request["previous_response_id"]
        request |= {"previous_response_id": earlier["previous"]} if earlier.get("previous") else {}
        items += earlier["input"]
    for item in input_of(request):
        if item.get("id") not in stand_ins:
            items.append(item)
        elif kind_of(item) == "item_reference":
            items += stand_ins[item["id"]]["input"]
        else:  # the application has the item as it was released, and may have changed it since
            items += as_given_again(item)
    return request | {"input": items}


def as_answer_to(request: Json, response: Json) -> Json:
    return response | {"previous_response_id": request.get("previous_response_id")}
