"""Who serves a model, where, and with which key. Nothing here touches the network."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from pai_guard.errors import ConfigError
from pai_guard.printable import printable

Api = Literal["anthropic", "openai", "google", "openrouter", "ollama", "compatible", "pi"]
_OLLAMA_PORT = 11434
_LOOPBACK = re.compile(r"\w+://([^/]*@)?(localhost|\[::1\]|0\.0\.0\.0|127(\.\d+){3})(:\d+)?(/|$)", re.IGNORECASE)
# The variables for the key and for the address, and the usual address.
_HOSTED: dict[Api, tuple[tuple[str, ...], str, str]] = {
    "anthropic": (("ANTHROPIC_API_KEY",), "ANTHROPIC_BASE_URL", "https://api.anthropic.com"),
    "openai": (("OPENAI_API_KEY",), "OPENAI_BASE_URL", "https://api.openai.com/v1"),
    "google": (
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        "GOOGLE_GEMINI_BASE_URL",
        "https://generativelanguage.googleapis.com",
    ),
    "openrouter": (("OPENROUTER_API_KEY",), "OPENROUTER_BASE_URL", "https://openrouter.ai/api/v1"),
}
VARIABLES = ("OLLAMA_HOST", *(name for keys, address, _ in _HOSTED.values() for name in (*keys, address)))
"""All that the built-in providers read from the environment."""


@dataclass(frozen=True)
class Provider:
    name: str
    api: Api
    url: str
    key_variable: str = ""
    """Empty if the provider needs no key."""
    key: str = field(default="", repr=False)
    socket: str = ""
    """Where Pi takes the requests for a provider of its own."""

    @property
    def is_ready(self) -> bool:
        return bool(self.key or not self.key_variable)

    @property
    def is_local(self) -> bool:
        return bool(_LOOPBACK.match(self.url))


class Endpoint(NamedTuple):
    provider: Provider
    model: str

    def __str__(self) -> str:
        return f"{self.provider.name}/{self.model}"


def hosted_providers(env: Mapping[str, str]) -> dict[str, Provider]:
    providers: dict[str, Provider] = {}
    for api, (key_variables, url_variable, usual_url) in _HOSTED.items():
        variable = next(filter(env.get, key_variables), key_variables[0])
        url = env.get(url_variable, "").strip().rstrip("/") or usual_url
        # OpenAI's variable mostly points at other servers, and those know only the chat API.
        wire: Api = "compatible" if api == "openai" and url != usual_url else api
        providers[api] = Provider(api, wire, url, variable, env.get(variable, "").strip())
    return providers


def ollama_provider(env: Mapping[str, str]) -> Provider:
    """OLLAMA_HOST is read as Ollama reads it: the scheme, the host and the port may each be left out."""
    given = env.get("OLLAMA_HOST", "").strip().strip("\"'")
    try:
        parts = urlsplit(given if "://" in given else f"//{given}")
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme, _OLLAMA_PORT)
    except ValueError:
        hint = "Write it as host:port."
        raise ConfigError(f"OLLAMA_HOST is not an address: {printable(given, 100)}.", hint) from None
    host = parts.hostname or "127.0.0.1"
    login = "".join(parts.netloc.rpartition("@")[:2])
    url = f"{parts.scheme or 'http'}://{login}{f'[{host}]' if ':' in host else host}:{port}"
    return Provider("ollama", "ollama", url + parts.path.rstrip("/").removesuffix("/v1"))


def ollama(model: str, env: Mapping[str, str]) -> Endpoint:
    return Endpoint(ollama_provider(env), model.removeprefix("ollama/"))
