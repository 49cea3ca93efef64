"""A reply that has just come from the provider, and how it is changed into what was released."""

from reviewloop.engine.conversation import ToolUse
from reviewloop.engine.exact_json import as_draft, data_in
from reviewloop.engine.loop.rounds import Ending, Reply
from reviewloop.gateway.request import GatewayRequest
from reviewloop.runtime.conversations.reply import ChatReply
from reviewloop.runtime.llm.dialect import Changes, Json
from reviewloop.runtime.llm.relayed import UpstreamResponse


class ProviderReply(ChatReply):
    request: GatewayRequest

    def __init__(self, request: GatewayRequest, response: UpstreamResponse, paid: Reply) -> None:
        self.response = response
        self.paid = paid
        # The demo's stand-in for a model gives only a text.
        self.message: Json = response.message or request.dialect.saying(paid.text, {"model": paid.model})
        if request.for_provider and request.dialect.storage:
            self.message = request.dialect.storage.as_answer_to(request.json, self.message)
            response.is_regular &= self.message == response.message
        super().__init__(request, response.reply or request.dialect.read_reply(self.message))

    @property
    def ending(self) -> Ending:
        """A reply that the caller's own limit cut is what the caller asked for."""
        if self.stop == "refused":
            return "refused"
        by_the_providers_limit = self.stop == "at_limit" and self.request.max_tokens is None
        return "cut_off" if self.stop == "cut_off" or by_the_providers_limit else "finished"

    def with_draft(self, draft: str) -> Changes | None:
        """None if the application could not be given that draft in this reply's place."""
        if not self.answers:
            begun = self.opening.removesuffix("\n\n")  # the application has this already
            rest = draft.removeprefix(begun).removeprefix(self.opening[len(begun) :])
            return Changes(text=rest) if draft.startswith(begun) else None
        data = data_in(draft)
        each = list(map(as_draft, data)) if len(self.answers) > 1 and isinstance(data, list) else [draft]
        arguments = list(map(as_arguments, self.answers, each))
        if len(each) != len(self.answers) or None in arguments:
            return None
        return Changes(
            "", [(call.place, text or "") for call, text in zip(self.answers, arguments, strict=True)]
        )

    def without_other_words(self) -> Changes:
        places = [part.place for part in self.unsorted if part.place is not None]
        text = "" if self.answers else self.text
        return Changes(None if text == self.whole_text else text, dropped=places, stops_like=self.message)


def as_arguments(call: ToolUse, text: str) -> str | None:
    """A released text as this call's arguments, if it can be."""
    if not call.takes_json:
        return text
    data = data_in(text)
    return as_draft(data) if isinstance(data, dict) else None
