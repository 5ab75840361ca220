"""What is known about a model, from data that the extra installs. Nothing is fetched."""

from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from pai_guard.models.providers import Endpoint, Provider

if TYPE_CHECKING:
    from models_dev import Model

_LISTED = ("anthropic", "openai", "google", "openrouter")
_CURRENT_DAYS = 400


class Entry(NamedTuple):
    """None stands for unknown. Prices are in dollars for a million tokens."""

    endpoint: Endpoint
    reasoning: bool | None = None
    context: int | None = None
    output: int | None = None
    input_price: float | None = None
    output_price: float | None = None


def entries(provider: Provider) -> list[Entry]:
    """The provider's current text models that can call tools, newest first."""
    models = [
        model
        for model in _models(provider).values()
        if model.tool_call and model.modalities.output == ("text",) and model.status != "deprecated"
    ]
    models.sort(key=lambda model: model.release_date, reverse=True)
    newest = max((model.release_date for model in models if len(model.release_date) == 10), default="")
    oldest = str(date.fromisoformat(newest) - timedelta(_CURRENT_DAYS)) if newest else ""
    found = (_described(Endpoint(provider, model.id)) for model in models if model.release_date >= oldest)
    return [entry for entry, is_retired in found if not is_retired]


def entry_for(endpoint: Endpoint) -> Entry:
    return _described(endpoint)[0]


def _models(provider: Provider) -> "dict[str, Model]":
    from models_dev import get_provider

    return dict(get_provider(provider.name).models) if provider.name in _LISTED else {}


def _described(endpoint: Endpoint) -> tuple[Entry, bool]:
    """models.dev has the abilities; genai-prices is the fresher on prices and retirements."""
    from genai_prices.data_snapshot import get_snapshot
    from genai_prices.types import TieredPrices

    entry = Entry(endpoint)
    if endpoint.provider.name not in _LISTED:
        return entry, False
    if model := _models(endpoint.provider).get(endpoint.model):
        costs = (model.cost.input, model.cost.output) if model.cost else (None, None)
        entry = Entry(endpoint, model.reasoning, model.limit.context, model.limit.output, *costs)
    try:
        _, priced = get_snapshot().find_provider_model(endpoint.model, None, endpoint.provider.name, None)
    except LookupError:
        return entry, False
    prices = priced.get_prices(datetime.now(UTC))
    tiers = (prices.input_mtok, prices.output_mtok)
    cost_in, cost_out = (float(price.base if isinstance(price, TieredPrices) else price or 0) for price in tiers)
    context = entry.context or priced.context_window
    return entry._replace(context=context, input_price=cost_in, output_price=cost_out), bool(priced.deprecated)
