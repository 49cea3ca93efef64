"""The checks that a criterion can name. Other packages add theirs by the `reviewloop.checks` entry point."""

from functools import cache
from importlib.metadata import entry_points

from reviewloop.engine.checks import (
    amounts,
    chatter,
    citations,
    claims,
    dates,
    fields,
    grounded,
    links,
    outside,
    personal,
    placeholders,
    running_total,
    secrets,
    structure,
    words,
)
from reviewloop.engine.checks.base import Check
from reviewloop.engine.checks.json_schema import Json
from reviewloop.engine.errors import BadInput

BUILT_IN: dict[str, type[Check]] = {
    "contains": words.Contains,
    "forbids": words.Forbids,
    "regex": structure.Regex,
    "length": structure.Length,
    "json": Json,
    "states_amount": amounts.StatesAmount,
    "amounts_grounded": amounts.AmountsGrounded,
    "amount_limit": amounts.AmountLimit,
    "states_date": dates.StatesDate,
    "states_time": dates.StatesTime,
    "dates_grounded": dates.DatesGrounded,
    "numbers_grounded": grounded.NumbersGrounded,
    "names_grounded": grounded.NamesGrounded,
    "ids_grounded": grounded.IdsGrounded,
    "quotes_grounded": grounded.QuotesGrounded,
    "fields_grounded": fields.FieldsGrounded,
    "claims_grounded": claims.ClaimsGrounded,
    "links": links.Links,
    "citations": citations.Citations,
    "each_section": structure.EachSection,
    "no_placeholders": placeholders.NoPlaceholders,
    "no_chatter": chatter.NoChatter,
    "no_pii": personal.NoPii,
    "no_secrets": secrets.NoSecrets,
    "expression": structure.Holds,
    "running_total": running_total.RunningTotal,
    "command": outside.Command,
    "http": outside.Http,
}


@cache
def known_checks() -> dict[str, type[Check]]:
    added = {}
    for point in entry_points(group="reviewloop.checks"):
        try:
            added[point.name] = point.load()
        except Exception as error:
            raise BadInput(f'the plug-in check "{point.name}" cannot be loaded: {error}') from error
    return added | BUILT_IN
