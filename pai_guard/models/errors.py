"""The ways in which a model call fails, each as one line."""

from enum import StrEnum
from importlib.util import find_spec

from pai_guard.enforce.masking import MASK, masked
from pai_guard.errors import GuardError
from pai_guard.models.providers import Endpoint
from pai_guard.printable import printable

_EXTRA = ("pydantic_ai", "openai", "anthropic", "models_dev")


class Cause(StrEnum):
    NOT_INSTALLED = "not installed"
    NO_KEY = "no key"
    UNREACHABLE = "unreachable"
    NO_MODEL = "no such model"
    UNAUTHORIZED = "unauthorized"
    RATE_LIMITED = "rate limited"
    PROVIDER = "provider error"
    TIMEOUT = "timeout"
    MALFORMED = "malformed answer"


class ModelError(GuardError):
    def __init__(self, cause: Cause, message: str, hint: str = "") -> None:
        super().__init__(printable(message), printable(hint))
        self.cause = cause


def has_extra() -> bool:
    return all(map(find_spec, _EXTRA))


def require_extra() -> None:
    if not has_extra():
        hint = "Run `pip install '.[models]'` in a checkout of pai-guard, with the Python that runs it."
        raise ModelError(Cause.NOT_INSTALLED, "Talking to a model needs the extra `models`.", hint)


def require_key(endpoint: Endpoint) -> None:
    if not endpoint.provider.is_ready:
        raise ModelError(Cause.NO_KEY, f"There is no key for {endpoint}.", f"Set {endpoint.provider.key_variable}.")


def unreachable(endpoint: Endpoint) -> ModelError:
    provider = endpoint.provider
    hint = "Start it with `ollama serve`, or set OLLAMA_HOST." if provider.api == "ollama" else ""
    return ModelError(Cause.UNREACHABLE, f"Cannot reach {provider.name} at {masked(provider.url)}.", hint)


def timed_out(endpoint: Endpoint, seconds: float) -> ModelError:
    return ModelError(Cause.TIMEOUT, f"{endpoint} gave no answer within {seconds:g} s.")


def malformed(endpoint: Endpoint, detail: str) -> ModelError:
    return ModelError(Cause.MALFORMED, f"{endpoint} gave a malformed answer: {_quoted(endpoint, detail)}.")


def rejected(endpoint: Endpoint, status: int | None, detail: str) -> ModelError:
    provider = endpoint.provider
    if status in (401, 403):
        hint = f"Check {provider.key_variable}." if provider.key_variable else ""
        return ModelError(Cause.UNAUTHORIZED, f"{provider.name} refused the key for {endpoint} ({status}).", hint)
    if status == 429:
        return ModelError(Cause.RATE_LIMITED, f"{endpoint} is rate limited or out of quota (429).", "Try again later.")
    if status == 404 and provider.api == "ollama":
        hint = f"Run `ollama pull {endpoint.model}`."
        return ModelError(Cause.NO_MODEL, f"Ollama has not pulled {endpoint.model}.", hint)
    if status == 404:
        return ModelError(Cause.NO_MODEL, f"{provider.name} has no model {endpoint.model} (404).")
    code = f" ({status})" if status else ""
    return ModelError(Cause.PROVIDER, f"{endpoint} failed{code}: {_quoted(endpoint, detail)}.")


def _quoted(endpoint: Endpoint, detail: str) -> str:
    """Servers echo keys in their complaints."""
    if key := endpoint.provider.key:
        detail = detail.replace(key, MASK)
    return " ".join(masked(detail, limit=200).split()).rstrip(".")
