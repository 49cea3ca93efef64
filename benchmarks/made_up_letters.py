"""Seeded invoices and confirmations in many wordings, each with a rubric that it passes."""

import json
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from random import Random
from typing import Any

from babel.dates import format_date
from babel.numbers import format_currency

from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.engine.rubrics.rubric_file import parse_rubric

GOODS = ["candle set", "soy jar", "taper pair", "snuffer", "travel tin", "wax melt", "lantern", "diffuser"]
NAMES = ["Ana", "Ben", "Chloé", "Dev", "Eli", "Fatima", "Goran", "Hana"]
INVOICES = {
    "en-US": [
        "Dear {name},\n\nThank you for your order. Your total is {total}, due on {day}.\n\nWarm wishes",
        "Hi {name},\n\n{rows}\n\nTotal: {total}\nDue date: {day}\n\nPay at {link}",
        "Hello {name}, your order comes to {total}. Please pay by {day} at {link}",
        "Dear {name},\n\nYou owe {total} for invoice {number}. Please pay the {total} no later than {day}.",
        "{name}, the invoice for {total} is due {day}. Have a lovely day!",
        "| Item | Amount |\n| --- | --- |\n{table}\n| **Total** | **{total}** |\n\nDue by **{day}**.",
        "Hi {name}! Thanks for ordering {goods}. The total cost is {total}, and payment is due on {day}.",
        "Dear {name},\n\nYour order of {ordered} has shipped. Amount due: {total}. Settle it by {day}.",
        "Hi {name}, that will be {total} for {goods}. We need it by {day}.",
        "Dear {name},\n\nThe total, including tax, is {total}. It is due within 14 days, on {day}.",
    ],
    "en-GB": ["Dear {name},\n\n{rows}\n\nBalance due: {total}, payable by {day}.\n\nKind regards"],
    "de-DE": [
        "Guten Tag {name},\n\nder Gesamtbetrag beläuft sich auf {total}. Bitte zahlen Sie bis zum {day}.",
        "Hallo {name},\n\n{rows}\n\nSumme: {total}\nFällig am: {day}",
    ],
    "fr-FR": ["Bonjour {name},\n\nLe montant total est de {total}, à régler avant le {day}."],
    "es-ES": ["Hola {name}:\n\nEl total de su pedido es de {total}. El pago vence el {day}."],
}
CONFIRMATIONS = {
    "en-US": [
        "Hi {name}, your cleaning is confirmed for {day} at {time}. To reschedule, use {link}",
        "Hello {name}! We look forward to seeing you on {day} at {time}.",
        "Appointment confirmed\nDate: {day}\nTime: {time}\nPlease arrive 10 minutes early.",
        "{name}, you're booked for {time} on {day}. Reply STOP to opt out.",
        "A reminder of your appointment on {day} at {time}. We are closed on public holidays.",
    ],
    "de-DE": ["Hallo {name}, Ihr Termin ist am {day} um {time}. Bis dann!"],
    "fr-FR": ["Bonjour {name}, votre rendez-vous est confirmé le {day} à {time}."],
}


@dataclass(frozen=True)
class Letter:
    rubric: Rubric
    input: dict[str, Any]
    right: str
    wrong: str  # the same text, but for one value


def letter(seed: int) -> Letter:
    chance = Random(seed)
    wordings = INVOICES if seed % 3 else CONFIRMATIONS
    locale, wording = chance.choice([(tag, one) for tag, some in wordings.items() for one in some])
    currency = {"en-US": "USD", "en-GB": "GBP"}.get(locale, "EUR")
    cldr = locale.replace("-", "_")
    style = chance.choice(["long", "full", "medium", "y-MM-dd"])

    def written(value: Any) -> str:
        if isinstance(value, time):
            return {"en": f"{value:%-I:%M %p}", "de": f"{value:%H:%M} Uhr"}.get(locale[:2], f"{value:%Hh%M}")
        if isinstance(value, date):
            return format_date(value, style, cldr)
        return format_currency(value, currency, locale=cldr) if isinstance(value, Decimal) else str(value)

    input = order(seed)
    ordered = date(2027, 1, 1) + timedelta(seed % 300)
    lines = [(one, one["qty"] * Decimal(str(one["unit_price"]))) for one in input["items"]]
    values: dict[str, Any] = {
        "name": input["customer"],
        "number": input["number"],
        "link": input["payment_link"],
        "total": sum(amount for _, amount in lines),
        "day": date.fromisoformat(input["due_date"]),
        "time": time(chance.randint(8, 15), chance.choice([0, 15, 30])),
        "ordered": ordered,
        "goods": " and ".join(f"{one['qty']} × {one['name']}" for one, _ in lines),
        "rows": "\n".join(f"- {one['qty']} × {one['name']}: {written(amount)}" for one, amount in lines),
        "table": "\n".join(f"| {one['name']} | {written(amount)} |" for one, amount in lines),
    }
    slips = {
        "total": values["total"] + Decimal(chance.choice([1, 10, 100, 2000, chance.randint(1, 9999)])) / 100,
        "day": values["day"] + timedelta(chance.choice([-1, 1, 2, 7, 30])),
        "time": values["time"].replace(hour=values["time"].hour + chance.randint(1, 2)),
    }
    slipped = chance.choice([name for name in slips if f"{{{name}}}" in wording])
    right, wrong = (
        wording.format_map({name: written(value) for name, value in (values | change).items()})
        for change in ({}, {slipped: slips[slipped]})
    )
    if wordings is CONFIRMATIONS:
        input = {"date": input["due_date"], "time": f"{values['time']:%H:%M}"}
    rubric: dict[str, Any] = {
        "slug": "letter",
        "format": "markdown",
        "locale": locale,
        "currency": currency,
        "loop": {"mend": True},
    }
    rubric |= _CONFIRMING if wordings is CONFIRMATIONS else _INVOICING
    return Letter(parse_rubric(json.dumps(rubric)), input | {"ordered": str(ordered)}, right, wrong)


def order(seed: int) -> dict[str, Any]:
    """An input for the invoice-email example."""
    chance = Random(f"order {seed}")
    return {
        "number": f"INV-{3000 + seed}",
        "customer": chance.choice(NAMES),
        "items": [
            {"name": name, "qty": chance.randint(1, 6), "unit_price": chance.randint(8, 120) / 2}
            for name in chance.sample(GOODS, chance.randint(1, 3))
        ],
        "due_date": str(date(2027, 1, 15) + timedelta(seed % 300)),
        "payment_link": f"https://pay.example.com/i/{3000 + seed}",
    }


_INVOICING: dict[str, Any] = {
    "values": {"lines": "[i.qty * i.unit_price for i in items]", "total": "sum(lines)"},
    "criteria": [
        {"id": "total", "check": "states_amount", "value": "total"},
        {"id": "amounts", "check": "amounts_grounded", "sources": "[lines, total]"},
        {"id": "due", "check": "states_date", "value": "due_date"},
        {"id": "dates", "check": "dates_grounded", "sources": "[due_date, ordered]"},
    ],
}
_CONFIRMING = {
    "criteria": [
        {"id": "date", "check": "states_date", "value": "date"},
        {"id": "dates", "check": "dates_grounded", "sources": "date"},
        {"id": "time", "check": "states_time", "value": "time"},
    ]
}
