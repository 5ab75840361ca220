"""The tools, for the agents that take them over MCP."""

import asyncio
from importlib.metadata import version

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from pai_guard.agents.inside.commands import TOOLS
from pai_guard.agents.inside.entries import SERVER
from pai_guard.agents.inside.event import Event, Kind, RunLine
from pai_guard.agents.inside.handlers import advise
from pai_guard.workflow.caller import Caller


def serve(caller: Caller, run_line: RunLine) -> None:
    """On the standard streams, until the input ends."""

    async def list_tools(context: object, request: object) -> types.ListToolsResult:
        tools = [
            types.Tool(name=name, description=each.description, input_schema=each.schema)
            for name, each in TOOLS.items()
        ]
        return types.ListToolsResult(tools=tools)

    async def call_tool(context: object, request: types.CallToolRequestParams) -> types.CallToolResult:
        event = Event(Kind.TOOL, caller, {"tool_name": request.name, "tool_input": request.arguments}, run_line)
        advice = await asyncio.to_thread(advise, event)
        return types.CallToolResult(content=[types.TextContent(text=advice.output)], is_error=advice.has_failed)

    async def run() -> None:
        server = Server(SERVER, version=version("pai-guard"), on_list_tools=list_tools, on_call_tool=call_tool)
        async with stdio_server() as (requests, replies):
            await server.run(requests, replies, server.create_initialization_options())

    asyncio.run(run())
