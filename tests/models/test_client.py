import sys
from dataclasses import dataclass, field
from typing import Literal

import pytest
from agents.rig.wire import Reply
from models.fixtures import OLLAMA_MODEL
from models.scripted import HANG, Cut, Raw, ScriptedProvider, needs_models, unused_url

from pai_guard.errors import ConfigError, GuardError
from pai_guard.models.client import MOST_TOOL_ROUNDS, Question, ask, ask_for
from pai_guard.models.conversation import Tool
from pai_guard.models.errors import Cause, ModelError
from pai_guard.models.providers import Endpoint, Provider, hosted_providers, ollama, ollama_provider

MODELS = {
    "anthropic": "claude-sonnet-4-6",
    "openai": "gpt-5.4",
    "google": "gemini-2.5-flash",
    "openrouter": "deepseek/deepseek-v4-flash",
    "ollama": "llama3.2:3b",
    "compatible": "m",
}
KEY = "dummy-key-of-the-test"
QUESTION = Question("Be brief.", "Which colour?", 77, 30)
every_api = pytest.mark.parametrize("api", MODELS)


@dataclass
class Choice:
    colour: Literal["red", "blue"]
    score: int = field(metadata={"ge": 0, "le": 10})


@dataclass
class Note:
    text: str


def at(url, api="ollama"):
    return Endpoint(Provider(api, api, url, "THE_KEY", KEY), MODELS[api])


def looking(run):
    tool = Tool("look", "Look.", {"type": "object", "properties": {"at": {"type": "string"}}}, run)
    return QUESTION._replace(tools=[tool], max_tokens=900)


def failure(call, *arguments):
    with pytest.raises(ModelError) as caught:
        call(*arguments, {})
    assert str(caught.value).isprintable() and KEY not in str(caught.value)
    return caught.value


@needs_models
@every_api
def test_a_text_with_its_bound_and_key(provider, api):
    provider.play("Blue.")
    assert ask(at(provider.url, api), QUESTION, {}) == ("Blue.", False)
    [request] = provider.requests
    assert "Be brief." in request.text and "Which colour?" in request.text and KEY in str(request.headers)
    bound = {"openai": "max_output_tokens", "google": "maxOutputTokens"}.get(api, "max_tokens")
    assert f'"{bound}": 77' in request.text


@needs_models
@every_api
def test_tools_run_and_then_the_answer_fits_its_shape(provider, api):
    provider.play(Reply(tool="look", arguments={"at": "sky"}), '```json\n{"colour": "blue", "score": 9}\n```')
    question = looking(lambda arguments: f"the {arguments['at']} is clear")
    assert ask_for(Choice, at(provider.url, api), question, {}) == Choice("blue", 9)
    assert "the sky is clear" in provider.requests[1].text


@needs_models
@every_api
def test_a_shape_alone(provider, api):
    provider.play({"colour": "red", "score": 0})
    assert ask_for(Choice, at(provider.url, api), QUESTION, {}) == Choice("red", 0)


@needs_models
@every_api
@pytest.mark.parametrize(
    ("entry", "cause", "words"),
    [
        (Raw(401, f'{{"error": {{"message": "bad {KEY}"}}}}'), Cause.UNAUTHORIZED, "(401). Check THE_KEY."),
        (Raw(429, headers=(("Retry-After", "0"),)), Cause.RATE_LIMITED, "(429)"),
        (Raw(404), Cause.NO_MODEL, ""),
        (Raw(500, f'{{"error": {{"message": "bad\\n{KEY}"}}}}'), Cause.PROVIDER, "(500): bad ***."),
        (Raw(200, "<html>"), Cause.MALFORMED, "malformed"),
        (Raw(200, "[]"), Cause.MALFORMED, "malformed"),
        ("", Cause.MALFORMED, "malformed"),
        ("Blue, I think.", Cause.MALFORMED, "not JSON"),
        ({"colour": "blue", "score": 11}, Cause.MALFORMED, "score: Input should be less than or equal to 10"),
        (Cut('{"colour": "bl'), Cause.MALFORMED, "cut off at 77 tokens"),
    ],
)
def test_a_fault_is_one_line_after_one_request(provider, api, entry, cause, words):
    provider.play(entry, {"colour": "red", "score": 1})
    error = failure(ask_for, Choice, at(provider.url, api), QUESTION)
    assert (error.cause, len(provider.requests)) == (cause, 1), error
    assert words in str(error)


@needs_models
@every_api
def test_a_hang_and_no_server(provider, api):
    provider.play(HANG)
    assert "no answer within 0.3 s" in str(failure(ask, at(provider.url, api), QUESTION._replace(seconds=0.3)))
    assert failure(ask, at(unused_url(), api), QUESTION).cause is Cause.UNREACHABLE


@needs_models
@every_api
def test_a_redirect_is_not_followed(provider, api):
    with ScriptedProvider() as elsewhere:
        provider.play(Raw(307, "", (("Location", elsewhere.url + "/v1/messages"),)))
        failure(ask, at(provider.url, api), QUESTION)
        assert not elsewhere.requests


@needs_models
def test_a_local_model_gets_no_proxy_and_no_other_providers_key(provider, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", unused_url())
    monkeypatch.setenv("NO_PROXY", "")
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    provider.play("Blue.")
    ask(ollama("m", {"OLLAMA_HOST": provider.url}), QUESTION, {})
    assert KEY not in str(provider.requests)


@needs_models
def test_secrets_are_masked_both_ways(provider):
    env, token = {"SHOP_TOKEN": "plain-words-only"}, "ghp_" + "a" * 30
    provider.play(Reply(tool="look", arguments={}), {"text": f'token="{token}" and plain-words-only'})
    question = looking(lambda arguments: f"found {token}")._replace(prompt="Is plain-words-only strong?")
    assert ask_for(Note, at(provider.url), question, env) == Note("token=*** and ***")
    assert token not in provider.requests[1].text and "plain-words-only" not in provider.requests[1].text


@needs_models
def test_rounds_and_tokens_are_bounded_over_all_turns(provider):
    provider.play(*[Reply(tool="look", arguments={}, output_tokens=10)] * 20)
    assert "had to answer" in str(failure(ask, at(provider.url), looking(str)))
    assert [request.body["max_tokens"] for request in provider.requests] == [900, 890, 880, 870, 860]
    assert len(provider.requests) == MOST_TOOL_ROUNDS + 1

    provider.play(Reply(tool="look", arguments={}, output_tokens=400), {"text": "done"})
    ask_for(Note, at(provider.url), looking(str), {})
    assert "tools" not in provider.requests[1].body and "response_format" in provider.requests[1].body

    provider.play("word " * 10_000)
    answer = ask(at(provider.url), QUESTION, {})
    assert answer.is_cut and len(answer.text) <= 770


@needs_models
def test_a_tools_refusal_and_an_unknown_tool_go_back_to_the_model(provider):
    def refuse(arguments):
        raise GuardError("Not that.")

    provider.play(Reply(tool="look", arguments={}), Reply(tool="bash", arguments={}), "Fine.")
    ask(at(provider.url), looking(refuse), {})
    assert provider.requests[-1].results == ["Not that.", "There is no such tool. The tools are: look."]


@needs_models
def test_no_key(provider):
    endpoint = Endpoint(hosted_providers({"ANTHROPIC_BASE_URL": provider.url})["anthropic"], "m")
    assert str(failure(ask, endpoint, QUESTION)) == "There is no key for anthropic/m. Set ANTHROPIC_API_KEY."
    assert not provider.requests


def test_without_the_extra(provider, monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic_ai", None)
    assert "pip install '.[models]'" in str(failure(ask, at(provider.url), QUESTION))


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://0.0.0.0:11434"),
        (":9", "http://127.0.0.1:9"),
        (' "box:9" ', "http://box:9"),
        ("[::1]", "http://[::1]:11434"),
        ("https://box/ollama/", "https://box:443/ollama"),
        ("http://localhost:11434/v1", "http://localhost:11434"),
    ],
)
def test_ollama_host(host, url):
    assert ollama_provider({"OLLAMA_HOST": host}).url == url


def test_a_bad_ollama_host():
    with pytest.raises(ConfigError, match="OLLAMA_HOST"):
        ollama_provider({"OLLAMA_HOST": "box:port"})


@needs_models
@pytest.mark.ollama
def test_a_real_ollama(ollama_url):
    env = {"OLLAMA_HOST": ollama_url}
    story = Question("Write at length.", "Tell a very long story.", 5, 120)
    assert ask(ollama(OLLAMA_MODEL, env), story, env).is_cut
    assert ask_for(Choice, ollama(OLLAMA_MODEL, env), QUESTION._replace(seconds=120), env).colour in ("red", "blue")
    assert str(failure(ask, ollama("absent", env), story)) == "Ollama has not pulled absent. Run `ollama pull absent`."
