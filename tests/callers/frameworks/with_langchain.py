import snippet
from chat import look_up, refund, serve
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

model = snippet.model.bind_tools([look_up, refund])


async def ask(state):
    return {"messages": [await model.ainvoke([("system", snippet.system), *state["messages"]])]}


graph = StateGraph(MessagesState)
graph.add_node("model", ask)
graph.add_node("tools", ToolNode([look_up, refund]))
graph.add_edge(START, "model")
graph.add_conditional_edges("model", tools_condition)
graph.add_edge("tools", "model")
agent = graph.compile()


async def turn(history, text, streamed):
    given = {"messages": [*history, ("user", text)]}
    if not streamed:
        history = (await agent.ainvoke(given))["messages"]
        return history[-1].text, history
    shown = ""
    async for mode, event in agent.astream(given, stream_mode=["messages", "values"]):
        if mode == "values":
            history = event["messages"]
        elif event[0].type == "AIMessageChunk":
            shown += event[0].text
    return shown, history


serve(turn)
