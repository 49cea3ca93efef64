"""Mending never changes a text that is right, however it writes its figure."""

import json
from datetime import date
from decimal import Decimal
from itertools import product
from random import Random

import pytest
from babel.dates import format_date
from babel.numbers import format_compact_currency, format_currency

from reviewloop.engine.mending.mend import mended
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics.rubric_file import parse_rubric

TOTALS = ["Your total is {}.", "Total: {}", "Please pay {} by Friday.", "| Total | {} |", "**Total:** {}\n"]
# Each says a number of dollars, as its digits times a factor. The readers know only some of them.
SPELLINGS = [
    *(
        (f"${{}}{gap}{word}", 10**3)
        for gap, word in product(("", " "), ("k", "K", "thou", "G", "тыс.", "千"))
    ),
    *((f"${{}}{gap}{word}", 10**6) for gap, word in product(("", " "), ("m", "MM", "mil", "mill.", "млн"))),
    *((f"${{}} {word}", 10**7) for word in ("Cr.", "Cr", "cr", "crs", "koti", "करोड़")),
    *((f"${{}}{word}", 10**5) for word in ("L", " L", " lk", " lakh")),
    *(
        (f"${{}}{tail}", 10**3)
        for tail in ("{{,}}000", r"\,000", "_000", "’000", "٬000", "e3", "×10³", " 000")
    ),
    *((f"${{}}{tail}", 10**3) for tail in (" (thousands)", " ('000)", " × 1000", "\u200b,000", " in 000s")),
    *((f"${{}}{tail}", 10) for tail in ("0", " tens", "O", "·0·", "{{0}}", "×10", " x 10", " times ten")),
    *((f"${{}}{tail}", 2) for tail in (" × 2", " x2", " twice over", " a head", "/person", " pp", " (×2)")),
    *((f"{head}${{}}", 2) for head in ("2 × ", "2x", "2*", "double ", "two lots of ", "2 @ ")),
    *((f"${{}}{tail}", Decimal("1.2")) for tail in (" + VAT", "+tax", " ex VAT", " exVAT", " ++", " nett")),
    *((f"${{}}{tail}", Decimal("0.5")) for tail in (" less 50%", " ÷ 2", "/2", " - 50%", " halved")),
    *((f"{head}${{}}", Decimal("0.5")) for head in ("TT", "EC", "J", "FJ ", "Bds", "Trinidad ")),
    *((f"${{}}{tail}", Decimal("0.5")) for tail in (" TT", " in Fijian money", " (Belize)", " Cdn.")),
    (r"\(\${}{{,}}000\)", 10**3),
    (r"$\${}\text{{k}}$", 10**3),
]
CENTS = ["${}⁹⁵", "${}·95", "${}:95", "${} 95", "${}=95", "${} and 95/100", "${}-95", "${}^95", "${}。95"]


def mend(check, value, draft, **keys):
    criteria = [{"id": "it", "check": f"states_{check}", "value": next(iter(value))}]
    rubric = parse_rubric(json.dumps({"slug": "a", "criteria": criteria, **keys}))
    return mended(Facts.to_check(rubric, Subject.new(value, date(2027, 3, 1))), draft)


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_an_amount_that_is_right_stays_however_it_is_written(format):
    chance = Random(format)
    changed = []
    for spelling, factor in [*SPELLINGS, *((one, None) for one in CENTS)]:
        digits = chance.randint(2, 999)
        total = float(digits * factor if factor else digits + Decimal("0.95"))
        for sentence in chance.sample(TOTALS, 2):
            draft = sentence.format(spelling.format(digits))
            if new := mend("amount", {"total": total}, draft, format=format, currency="USD"):
                changed.append((draft, new))
    assert not changed, changed


def test_an_amount_stays_as_any_locale_writes_it_under_any_other():
    chance = Random(1)
    written_in = [
        "en_US",
        "en_IN",
        "de_DE",
        "de_CH",
        "fr_FR",
        "es_MX",
        "pt_BR",
        "hi_IN",
        "ar_EG",
        "ja",
        "ru",
        "sv",
    ]
    changed = []
    for writer, reader in product(written_in, ["en-US", "en-IN", "de", "fr"]):
        exact = Decimal(chance.randint(100, 10**8)) / chance.choice([1, 100])
        round_number = chance.randint(2, 99) * 10 ** chance.choice([3, 6, 7, 9])
        for total, amount in (
            (exact, format_currency(exact, "USD", locale=writer, numbering_system="default")),
            (round_number, format_compact_currency(round_number, "USD", locale=writer, fraction_digits=3)),
        ):
            draft = chance.choice(TOTALS).format(amount)
            if new := mend("amount", {"total": float(total)}, draft, locale=reader):
                changed.append((draft, new))
    assert not changed, changed


def test_a_date_stays_as_any_locale_writes_it_under_any_other():
    chance = Random(2)
    written_in = ["en_US", "en_GB", "en_CA", "en_ZA", "de", "fr", "nl", "pl", "ja", "ko", "hu", "sv"]
    changed = []
    for writer, reader, style in product(written_in, ["en-US", "en-GB", "de"], ["short", "medium", "full"]):
        day = date(
            2027, chance.randint(1, 12), chance.choice([chance.randint(1, 12), chance.randint(13, 28)])
        )
        draft = f"Due: {format_date(day, style, writer)}"
        if new := mend("date", {"due_date": str(day)}, draft, locale=reader):
            changed.append((draft, new))
    assert not changed, changed


@pytest.mark.parametrize(
    ("check", "value", "draft"),
    [
        ("amount", {"total": 20_000_000}, "Your total is ₹2 Cr."),
        ("amount", {"total": 7400}, r"Your total is \$7{,}400."),
        ("amount", {"total": 4000}, "(in thousands)\nTotal: $4"),
        ("amount", {"total": 120}, "Total: $12,000\nAll figures are cents."),
        ("amount", {"total": 120}, "Previous invoice\nTotal: $95.00"),
        ("amount", {"total": 120, "before": 95}, "Total: $95.00"),
        ("amount", {"total": 120}, "You said your total is $140."),
        ("amount", {"total": 120}, "> Your total is $140."),
        ("amount", {"total": 120}, "I applied your voucher. Your total is $100."),
        ("amount", {"rent": 1200}, "From January, your rent is $1,250."),
        ("date", {"delivery_date": "2027-03-14"}, "Your order ships on March 11."),
        ("date", {"delivery_date": "2027-03-14"}, "Your last delivery was on Saturday, March 14."),
        ("date", {"date": "2027-03-14"}, "Please confirm your appointment by March 12."),
        ("time", {"time": "2027-03-14T14:30:00Z"}, "See you at 9:30 am."),
        ("date", {"due_date": "2027-03-14"}, "It is due on 14 March 2570 BE."),
        ("date", {"due_date": "2027-03-14"}, "It is due on March 1, 2027 Old Style."),
        ("date", {"due_date": "2027-03-14"}, "It is due on March 7 + 7d."),
        ("time", {"time": "15:30"}, "See you at 1:30 pm AEST."),
        ("time", {"time": "15:30"}, "See you at 14:30Z."),
        ("time", {"time": "15:30"}, "See you at 13:30+02:00."),
        ("time", {"time": "15:30"}, "See you at 2:30 pm (London)."),
        ("time", {"time": "15:30"}, "See you at 03:30 after dinner."),
    ],
)
def test_a_figure_with_something_unknown_about_it_stays(check, value, draft):
    assert mend(check, value, draft) is None


@pytest.mark.parametrize("sentence", TOTALS)
def test_a_slip_in_the_same_sentences_is_mended(sentence):
    assert mend("amount", {"total": 120}, sentence.format("$140")) == sentence.format("$120")
