"""Which model serves each slot, and why. Nothing here calls one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pai_guard.advisor.settings import Settings
from pai_guard.lazy import lazy
from pai_guard.models import catalogue
from pai_guard.models.catalogue import Entry
from pai_guard.models.errors import has_extra
from pai_guard.models.pi import pi_models
from pai_guard.models.providers import Endpoint, Provider, hosted_providers, ollama_provider
from pai_guard.workflow.caller import Caller

# The range of output prices that suits each slot, and its reason. Price is the catalogue's only hint at quality.
_POLICY = {
    "advisor": (0, 15, "quality at a moderate price: the dearest current model up to $15 a million output tokens"),
    "specialist": (1, 15, "efficiency: the cheapest current model from $1 a million output tokens"),
    "head": (0, 30, "reasoning and context: the dearest current model with a large context, up to $30"),
}
_LARGE_CONTEXT = 200_000
_SPECIAL = (
    r"image|audio|realtime|live|tts|search|codex|chat|latest|custom|cyber|guard|oss|gemma|robot|[:~]|-(fast|law)$"
)
_MAKERS = ("anthropic/", "openai/", "google/")
_OWN_PROVIDER = {"claude": "anthropic", "codex": "openai", "gemini": "google"}


class Choice(NamedTuple):
    endpoint: Endpoint | None
    why: str
    warning: str = ""
    """Why the model that is set cannot be used. `endpoint` is then its fallback."""


class Offer:
    """The models that this caller can use."""

    def __init__(self, caller: Caller, settings: Settings) -> None:
        self._caller, self._settings = caller, settings
        self.pi = pi_models(caller.env)
        self.providers = hosted_providers(caller.env) | {"ollama": ollama_provider(caller.env)}
        for name, given in settings.providers.items():
            variable = given.get("apiKeyEnv", "")
            key = caller.env.get(variable, "").strip()
            self.providers[name] = Provider(name, "compatible", given["baseUrl"].rstrip("/"), variable, key)

    @lazy
    def entries(self) -> list[Entry]:
        """Those of the provider that the agent itself uses come first, since it sees the project anyway."""
        found = list(self.pi.entries) if self.pi else []
        through_pi = {entry.endpoint.provider.name for entry in found}
        for name, provider in self.providers.items():
            if provider.key and name not in through_pi and has_extra():
                found += catalogue.entries(provider)
        own = self.pi.active.partition("/")[0] if self.pi else _OWN_PROVIDER.get(self._caller.agent)
        return sorted(found, key=lambda entry: entry.endpoint.provider.name != own)

    @property
    def local(self) -> Endpoint:
        return Endpoint(self.providers["ollama"], self._settings.ollama_model)

    def entry_for(self, endpoint: Endpoint) -> Entry:
        listed = next((entry for entry in self.entries if entry.endpoint == endpoint), None)
        return listed or (catalogue.entry_for(endpoint) if has_extra() else Entry(endpoint))

    def locate(self, name: str) -> Endpoint | str:
        """The endpoint, or why there is none."""
        of_pi = (entry.endpoint for entry in (self.pi.entries if self.pi else ()))
        provider_name, _, model = name.partition("/")
        endpoint = next((each for each in of_pi if str(each) == name), None)
        if endpoint and provider_name not in self._settings.providers:
            return endpoint
        if (provider := self.providers.get(provider_name)) is None:
            return f"{provider_name} is {'not logged in to in Pi, and ' if self.pi else ''}no provider in the settings"
        return Endpoint(provider, model) if provider.is_ready else f"{provider.key_variable} is not set"

    def choose(self, slot: str) -> Choice:
        name, warning = self._settings.models[slot], ""
        if name:
            if isinstance(found := self.locate(name), Endpoint):
                return Choice(found, "set by you")
            warning = f"The {slot} model {name} is kept, but is unavailable: {found}."
        return self.recommend(slot)._replace(warning=warning)

    def recommend(self, slot: str) -> Choice:
        for provider in dict.fromkeys(entry.endpoint.provider.name for entry in self.entries):
            own = [entry for entry in self.entries if entry.endpoint.provider.name == provider]
            if best := _best(slot, own):
                return Choice(best.endpoint, _POLICY[slot][2])
            if self.pi and (active := [entry for entry in own if str(entry.endpoint) == self.pi.active]):
                return Choice(active[0].endpoint, "Pi's active model, since its provider lists no prices")
        return Choice(None, "no provider has a key")


def _best(slot: str, entries: list[Entry]) -> Entry | None:
    lowest, highest, _ = _POLICY[slot]
    usual = [each for each in entries if not re.search(_SPECIAL, each.endpoint.model)]
    usual = [each for each in usual if each.endpoint.model.startswith(_MAKERS)] or usual
    priced = _newest(each for each in usual if each.output_price and each.output_price <= highest)

    def merit(entry: Entry) -> tuple[bool, bool, float]:
        price = entry.output_price or 0
        if slot == "specialist":
            return bool(entry.reasoning), price >= lowest, -price
        return bool(entry.reasoning), slot != "head" or (entry.context or 0) >= _LARGE_CONTEXT, price

    return max(priced, key=merit, default=None)


def _newest(entries: Iterable[Entry]) -> list[Entry]:
    """Of the models whose names differ only in their numbers, the one with the highest."""

    def version(entry: Entry) -> tuple[list[int], int]:
        name = entry.endpoint.model
        return [int(number) for number in re.findall(r"\d+", re.sub(r"-\d{4}[\d-]*$", "", name))], -len(name)

    families = {re.sub(r"[\d.-]+|preview", "", each.endpoint.model): each for each in sorted(entries, key=version)}
    return list(families.values())
