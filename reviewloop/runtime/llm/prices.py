"""What a call costs."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Any

from reviewloop.runtime.config import Price, current_config
from reviewloop.runtime.llm.account import VENDORS, vendor_and_name

# Newer than the genai-prices table.
BUILT_IN = {
    "claude-opus-5-6": Price(input=Decimal(4), output=Decimal(20), cache_read=Decimal("0.20")),
    "claude-sonnet-5-6": Price(input=Decimal(2), output=Decimal(10), cache_read=Decimal("0.10")),
}
CHARACTERS_PER_TOKEN = 3.5  # for estimates
_CACHE_WRITE_SURCHARGE = Decimal("1.25")
_HOUR_WRITE_SURCHARGE = 2
_FAST_SURCHARGE = 2
_REGIONAL_SURCHARGE = Decimal("1.1")  # for keeping a call in one region, on Bedrock and at Anthropic
# For each search, whatever the model.
_WEB_SEARCH_USD = Decimal("0.01")
_FILE_SEARCH_USD = Decimal("0.0025")


@dataclass(frozen=True)
class Tokens:
    """What a call used, and whatever else its price depends on."""

    fresh_input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0
    cache_write_1h: int = 0  # those of the writes that are kept for an hour
    web_searches: int = 0
    file_searches: int = 0
    is_fast: bool = False  # in Anthropic's fast mode
    is_us_only: bool = False  # by Anthropic's inference_geo
    service_tier: str = ""  # OpenAI's

    @property
    def input(self) -> int:
        return self.fresh_input + self.cache_read + self.cache_write


def counts(usage: Any, *names: str) -> list[int]:
    return [max(int((usage or {}).get(name) or 0), 0) for name in names]


def openai_tokens(reply: Any, input_name: str, output_name: str) -> Tokens:
    """OpenAI's APIs count cached tokens within the input, and differ only in these two names."""
    usage = reply.get("usage")
    prompt, output = counts(usage, input_name, output_name)
    read, written = counts((usage or {}).get(f"{input_name}_details"), "cached_tokens", "cache_write_tokens")
    tier = str(reply.get("service_tier") or "")
    return Tokens(max(prompt - read - written, 0), output, read, written, service_tier=tier)


@dataclass(frozen=True)
class Prices:
    """What admins entered goes before the configuration file, and that before what is built in."""

    entered: Mapping[str, Price] = field(default_factory=dict)

    def cost(self, model: str, tokens: Tokens) -> Decimal | None:
        """In dollars, or None for a model with no known price."""
        price = self.entered.get(model) or current_config().prices.get(model) or _built_in(model)
        if price is None and not _is_listed(model):
            return None
        usd = _cost_at(price, tokens) if price else _listed_cost(model, tokens)
        if usd is None:
            return None
        if tokens.is_us_only:
            usd *= _REGIONAL_SURCHARGE
        searches = tokens.web_searches * _WEB_SEARCH_USD + tokens.file_searches * _FILE_SEARCH_USD
        return usd + searches if searches else usd

    def first_unknown(self, models: Iterable[str]) -> str | None:
        return next((model for model in models if self.cost(model, Tokens()) is None), None)


def _cost_at(price: Price, tokens: Tokens) -> Decimal:
    read = price.input if price.cache_read is None else price.cache_read
    write = price.input * _CACHE_WRITE_SURCHARGE if price.cache_write is None else price.cache_write
    usd = (
        tokens.fresh_input * price.input
        + tokens.output * price.output
        + tokens.cache_read * read
        + (tokens.cache_write - tokens.cache_write_1h) * write
        + tokens.cache_write_1h * price.input * _HOUR_WRITE_SURCHARGE
    ) / 1_000_000
    return usd * _FAST_SURCHARGE if tokens.is_fast else usd


@cache
def _built_in(model: str) -> Price | None:
    vendor, name = vendor_and_name(model)
    if vendor not in ("BEDROCK", "VERTEX"):
        return BUILT_IN.get(model)
    price = BUILT_IN.get(re.sub(r"^.*anthropic\.|-v\d+(:\d+)?$|@.*", "", name))
    if price is None or vendor == "VERTEX" or "global.anthropic." in name:
        return price
    return Price(**{part: usd and usd * _REGIONAL_SURCHARGE for part, usd in price})


@cache
def _is_listed(model: str) -> bool:
    local = vendor_and_name(model)[0] == "ANTHROPIC" and not model.startswith("claude")
    return not local and _listed_cost(model, Tokens()) is not None


def _listed_cost(model: str, tokens: Tokens) -> Decimal | None:
    from genai_prices import Usage, calc_price  # takes a second to import

    vendor, name = vendor_and_name(model)
    usage = Usage(
        input_tokens=tokens.input,
        output_tokens=tokens.output,
        cache_read_tokens=tokens.cache_read,
        cache_write_tokens=tokens.cache_write,
        cache_write_1h_tokens=tokens.cache_write_1h,
    )
    terms = {"speed": "fast" if tokens.is_fast else "standard", "service_tier": tokens.service_tier}
    try:
        return calc_price(
            usage, name, provider_id=VENDORS[vendor].in_price_list, price_context=terms
        ).total_price
    except LookupError:
        return None
