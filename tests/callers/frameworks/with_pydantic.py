import snippet
from chat import look_up, refund, serve
from pydantic_ai import Agent, PartDeltaEvent, PartStartEvent, TextPart, TextPartDelta

agent = Agent(snippet.model, instructions=snippet.system, tools=[look_up, refund])


async def turn(history, text, streamed):
    if not streamed:
        result = await agent.run(text, message_history=history)
        return result.output, result.all_messages()
    shown = []

    async def show(_, events):
        async for event in events:
            if isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
                shown.append(event.part.content)
            if isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
                shown.append(event.delta.content_delta)

    # `run_stream` would take the words beside a call for the answer.
    result = await agent.run(text, message_history=history, event_stream_handler=show)
    return "".join(shown), result.all_messages()


serve(turn)
