"""The four wire APIs: how to find the tool results in a request, and how to stream a reply."""

import json
from typing import NamedTuple


class Reply(NamedTuple):
    """One turn of the model: a text, or a call of one tool. A tool whose `arguments` are a string is free-form."""

    text: str = ""
    tool: str = ""
    arguments: dict | str | None = None
    input_tokens: int = 10
    output_tokens: int = 5
    namespace: str = ""


def _text(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


class Chat:
    path = "/chat/completions"

    def results(self, body):
        return [_text(message["content"]) for message in body["messages"] if message["role"] == "tool"]

    def events(self, reply, name):
        function = {"name": reply.tool, "arguments": json.dumps(reply.arguments)}
        call = {"index": 0, "id": name, "type": "function", "function": function}
        delta = {"role": "assistant"} | ({"tool_calls": [call]} if reply.tool else {"content": reply.text})
        chunk = {"id": name, "object": "chat.completion.chunk", "created": 0, "model": "m"}
        usage = {"prompt_tokens": reply.input_tokens, "completion_tokens": reply.output_tokens}
        end = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if reply.tool else "stop"}
        yield chunk | {"choices": [{"index": 0, "delta": delta}]}
        yield chunk | {"choices": [end], "usage": usage | {"total_tokens": sum(usage.values())}}
        yield "[DONE]"


class Messages:
    path = "/v1/messages"

    def results(self, body):
        blocks = [block for turn in body["messages"] if isinstance(turn["content"], list) for block in turn["content"]]
        return [_text(block.get("content", "")) for block in blocks if block["type"] == "tool_result"]

    def events(self, reply, name):
        usage = {"input_tokens": reply.input_tokens, "output_tokens": reply.output_tokens}
        message = {"id": name, "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage}
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply.text}
        if reply.tool:
            block = {"type": "tool_use", "id": name, "name": reply.tool, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}
        end = {"stop_reason": "tool_use" if reply.tool else "end_turn"}
        yield {"type": "message_start", "message": message}
        yield {"type": "content_block_start", "index": 0, "content_block": block}
        yield {"type": "content_block_delta", "index": 0, "delta": delta}
        yield {"type": "content_block_stop", "index": 0}
        yield {"type": "message_delta", "delta": end, "usage": usage}
        yield {"type": "message_stop"}


class Responses:
    path = "/responses"

    def results(self, body):
        return [_text(item["output"]) for item in body["input"] if item.get("type", "").endswith("_call_output")]

    def events(self, reply, name):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": reply.text}]}
        if isinstance(reply.arguments, str):
            item = {"type": "custom_tool_call", "call_id": name, "name": reply.tool, "input": reply.arguments}
        elif reply.tool:
            arguments = json.dumps(reply.arguments)
            item = {"type": "function_call", "call_id": name, "name": reply.tool, "arguments": arguments}
            item |= {"namespace": reply.namespace} if reply.namespace else {}
        usage = {"input_tokens": reply.input_tokens, "output_tokens": reply.output_tokens}
        usage["total_tokens"] = sum(usage.values())
        yield {"type": "response.created", "response": {"id": name}}
        yield {"type": "response.output_item.done", "item": item}
        yield {"type": "response.completed", "response": {"id": name, "usage": usage}}


class GenerateContent:
    path = ":streamGenerateContent"

    def results(self, body):
        parts = [part for turn in body["contents"] for part in turn["parts"] if "functionResponse" in part]
        return ["\n".join(map(str, part["functionResponse"]["response"].values())) for part in parts]

    def events(self, reply, name):
        part = {"functionCall": {"name": reply.tool, "args": reply.arguments}} if reply.tool else {"text": reply.text}
        usage = {"promptTokenCount": reply.input_tokens, "candidatesTokenCount": reply.output_tokens}
        yield {
            "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
            "usageMetadata": usage | {"totalTokenCount": sum(usage.values())},
        }


APIS = (Chat(), Messages(), Responses(), GenerateContent())
