import snippet
from chat import look_up, refund, serve
from pydantic_ai import Agent

agent = Agent(snippet.model, instructions=snippet.system, tools=[look_up, refund])


async def turn(history, text, streamed):
    if not streamed:
        result = await agent.run(text, message_history=history)
        return result.output, result.all_messages()
    async with agent.run_stream(text, message_history=history) as result:
        shown = "".join([piece async for piece in result.stream_text(delta=True)])
    return shown, result.all_messages()


serve(turn)
