import snippet
from agents import Runner, function_tool
from chat import look_up, refund, serve

agent = snippet.agent.clone(tools=[function_tool(look_up), function_tool(refund)])


async def turn(history, text, streamed):
    given = [*history, {"role": "user", "content": text}]
    if not streamed:
        result = await Runner.run(agent, given)
        return result.final_output, result.to_input_list()
    result = Runner.run_streamed(agent, given)
    events = [event.data async for event in result.stream_events() if event.type == "raw_response_event"]
    shown = "".join(event.delta for event in events if event.type == "response.output_text.delta")
    return shown, result.to_input_list()


serve(turn)
