"""What a call costs."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from operator import add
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
_REGIONAL_SURCHARGE = Decimal("1.1")  # on Bedrock, as genai-prices has it for the models before these


@dataclass(frozen=True)
class Tokens:
    fresh_input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0

    @property
    def input(self) -> int:
        return self.fresh_input + self.cache_read + self.cache_write

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(*map(add, vars(self).values(), vars(other).values()))


def counts(usage: Any, *names: str) -> list[int]:
    return [max(int((usage or {}).get(name) or 0), 0) for name in names]


def openai_tokens(usage: Any, input_name: str, output_name: str) -> Tokens:
    """OpenAI's APIs count cached tokens within the input, and differ only in these two names."""
    prompt, output = counts(usage, input_name, output_name)
    read, written = counts((usage or {}).get(f"{input_name}_details"), "cached_tokens", "cache_write_tokens")
    return Tokens(max(prompt - read - written, 0), output, read, written)


@dataclass(frozen=True)
class Prices:
    """What admins entered goes before the configuration file, and that before what is built in."""

    entered: Mapping[str, Price] = field(default_factory=dict)

    def cost(self, model: str, tokens: Tokens) -> Decimal | None:
        """In dollars, or None for a model with no known price."""
        price = self.entered.get(model) or current_config().prices.get(model) or _built_in(model)
        if price is None:
            return _listed_cost(model, tokens) if _is_listed(model) else None
        read = price.input if price.cache_read is None else price.cache_read
        write = price.input * _CACHE_WRITE_SURCHARGE if price.cache_write is None else price.cache_write
        fresh = tokens.fresh_input * price.input + tokens.output * price.output
        return (fresh + tokens.cache_read * read + tokens.cache_write * write) / 1_000_000

    def first_unknown(self, models: Iterable[str]) -> str | None:
        return next((model for model in models if self.cost(model, Tokens()) is None), None)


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
    )
    try:
        return calc_price(usage, name, provider_id=VENDORS[vendor].in_price_list).total_price
    except LookupError:
        return None
