"""Requests through Pydantic AI, which knows each provider's wire format. Slow to import."""

import asyncio
import warnings
from collections.abc import Sequence
from typing import Any

import httpx2
from pydantic_ai import exceptions, messages
from pydantic_ai.direct import model_request
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from pai_guard.models import errors
from pai_guard.models.conversation import Brief, Call, Turn
from pai_guard.models.providers import Endpoint


class LibraryConversation:
    def __init__(self, endpoint: Endpoint, brief: Brief) -> None:
        self._endpoint, self._brief = endpoint, brief
        try:
            # No proxy is to see what is meant for this machine, and no redirect may carry the key elsewhere.
            self._http = httpx2.AsyncClient(
                trust_env=not endpoint.provider.is_local, follow_redirects=False, timeout=None
            )
            self._model = _model(endpoint, self._http)
        except (ValueError, httpx2.InvalidURL):
            raise errors.unreachable(endpoint) from None
        self._runner = asyncio.Runner()
        self._history: list[messages.ModelMessage] = []
        self._calls: list[messages.ToolCallPart] = []

    def next_turn(self, results: Sequence[str], may_call: bool, max_tokens: int, seconds: float) -> Turn:
        parts: list[messages.ModelRequestPart] = [
            messages.ToolReturnPart(call.tool_name, result, call.tool_call_id)
            for call, result in zip(self._calls, results, strict=True)
        ] or [messages.SystemPromptPart(self._brief.instructions), messages.UserPromptPart(self._brief.prompt)]
        self._history.append(messages.ModelRequest(parts))
        # Thinking is paid from the same few tokens as the answer, so it is as short as the model allows.
        settings = ModelSettings(max_tokens=max_tokens, max_retries=0, thinking=False)
        if self._brief.tools and not may_call:
            settings["tool_choice"] = "none"
        response = self._request(settings, self._parameters(may_call), seconds)
        self._history.append(response)
        self._calls = response.tool_calls
        calls = [Call(call.tool_name, call.args_as_dict()) for call in self._calls]
        return Turn(response.text or "", calls, response.usage.output_tokens, response.finish_reason == "length")

    def close(self) -> None:
        self._runner.run(self._http.aclose())
        self._runner.close()

    def _parameters(self, may_call: bool) -> ModelRequestParameters:
        brief = self._brief
        tools = [
            ToolDefinition(name=tool.name, description=tool.description, parameters_json_schema=tool.parameters)
            for tool in brief.tools
        ]
        # An enforced schema leaves Ollama no way to call a tool, and others refuse to have both.
        is_free = not may_call if self._endpoint.provider.api == "ollama" else not tools
        if brief.schema and is_free and self._model.profile.get("supports_json_schema_output"):
            shape = OutputObjectDefinition(brief.schema, "answer")
            return ModelRequestParameters(output_mode="native", output_object=shape, prompted_output_template=False)
        return ModelRequestParameters(function_tools=tools)

    def _request(
        self, settings: ModelSettings, parameters: ModelRequestParameters, seconds: float
    ) -> messages.ModelResponse:
        request = model_request(
            self._model, self._history, model_settings=settings, model_request_parameters=parameters, instrument=False
        )
        try:
            with warnings.catch_warnings(action="ignore"):
                return self._runner.run(asyncio.wait_for(request, seconds))
        except TimeoutError:
            raise
        except exceptions.ModelHTTPError as error:
            raise errors.rejected(self._endpoint, error.status_code, _complaint(error.body)) from None
        except (exceptions.ModelConnectionError, httpx2.TransportError):
            raise errors.unreachable(self._endpoint) from None
        except (exceptions.UnexpectedModelBehavior, ValueError, LookupError, TypeError, AttributeError):
            # The providers' own libraries trip over a reply of the wrong form in many ways.
            raise errors.malformed(self._endpoint, "it is not a model's reply") from None
        except (exceptions.AgentRunError, exceptions.UserError) as error:
            if isinstance(error.__cause__, ValueError):
                raise errors.malformed(self._endpoint, "it is not a model's reply") from None
            raise errors.rejected(self._endpoint, None, str(error)) from None


def _complaint(body: Any) -> str:
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = inner
    return str(body or "no reason given")


def _model(endpoint: Endpoint, http: httpx2.AsyncClient) -> Model:
    provider, name = endpoint
    if provider.api == "anthropic":
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        anthropic = AnthropicProvider(api_key=provider.key, base_url=provider.url, http_client=http)
        return AnthropicModel(name, provider=anthropic)
    if provider.api == "google":
        from pydantic_ai.models.google import GoogleModel
        from pydantic_ai.providers.google import GoogleProvider

        return GoogleModel(name, provider=GoogleProvider(api_key=provider.key, base_url=provider.url, http_client=http))
    return _openai_model(endpoint, http)


def _openai_model(endpoint: Endpoint, http: httpx2.AsyncClient) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.ollama import OllamaModel
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.models.openrouter import OpenRouterModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.ollama import OllamaProvider
    from pydantic_ai.providers.openai import OpenAIProvider
    from pydantic_ai.providers.openrouter import OpenRouterProvider

    provider, name = endpoint
    url = f"{provider.url}/v1" if provider.api == "ollama" else provider.url
    # Without a key of its own, the client would send OPENAI_API_KEY to this address.
    client = AsyncOpenAI(base_url=url, api_key=provider.key or "none", http_client=http)
    if provider.api == "ollama":
        return OllamaModel(name, provider=OllamaProvider(openai_client=client))
    if provider.api == "openrouter":
        return OpenRouterModel(name, provider=OpenRouterProvider(openai_client=client))
    openai = OpenAIProvider(openai_client=client)
    if provider.api == "openai":
        return OpenAIResponsesModel(name, provider=openai, settings=ModelSettings(extra_body={"store": False}))
    # Other servers pass over OpenAI's newer name for the bound, which its own reasoning models insist on.
    is_openais = bool((openai.model_profile(name) or {}).get("supports_thinking"))
    profile = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=is_openais)
    return OpenAIChatModel(name, provider=openai, profile=profile)
