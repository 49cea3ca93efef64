from datetime import date, time
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewloop.engine.reading.amounts import (
    format_amount,
    read_amounts,
    restyle_amount,
)
from reviewloop.engine.reading.dates import format_date, read_dates, restyle_date
from reviewloop.engine.reading.digits import read_number
from reviewloop.engine.reading.links import read_links
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.reading.prose import sentences
from reviewloop.engine.reading.quantities import read_quantities
from reviewloop.engine.reading.times import format_time, read_times, restyle_time
from tests.reading.test_amounts import AMOUNTS
from tests.reading.test_dates import DATES
from tests.reading.test_times import TIMES

TAGS = "en-US en-GB en-IN en-ZA de de-AT de-CH fr fr-CA fr-CH es es-MX es-AR nl it pt pt-PT ja zh zh-TW"
PIECES = "$ € . , : / - * [ ]( ) < > \r\n İ ² ½ 0 1 12 000 2027 "
PIECES += "a and half million cent 万 円 年 月 日 時 十 May pm h USD http://"

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
locales = st.sampled_from(TAGS.split()).map(get_locale)
values = st.builds(
    lambda units, places: Decimal(units).scaleb(-places), st.integers(0, 10**12), st.integers(0, 4)
)
currencies = st.sampled_from(["USD", "EUR", "GBP", "CHF", "JPY", "CAD", "MXN", "INR", "KWD", "TRY", "XOF"])
days = st.dates(date(1950, 1, 1), date(2150, 1, 1))
moments = st.builds(time, st.integers(0, 23), st.integers(0, 59), st.sampled_from([0, 0, 7]))
leads = st.sampled_from(["", "👍🏽 ", "İ ß ﬁ\r\n\r\n", "e\u0301 → **"])
noise = st.lists(st.sampled_from([" ", " ", *PIECES.split(" ")]) | st.characters(), max_size=30).map("".join)


def mentions(table, read):
    """Each mention in a table of cases, with its locale."""
    return [
        (mention, get_locale(tag))
        for tag, cases in table.items()
        for text in cases
        for mention in read(text, get_locale(tag))
    ]


@quick
@given(values, currencies, locales, leads)
def test_a_formatted_amount_reads_back(value, currency, locale, lead):
    written = format_amount(value, currency, locale)
    (amount,) = read_amounts(f"{lead}{written}.", locale)
    assert (amount.start, amount.text, amount.value) == (len(lead), written, value)
    assert currency in amount.currencies
    assert read_number(format_amount(-value, None, locale), locale) == -value


@quick
@given(days, locales, leads)
def test_a_formatted_date_reads_back(day, locale, lead):
    written = format_date(day, locale)
    (mention,) = read_dates(f"{lead}{written}.", locale)
    assert (mention.start, mention.text, mention.year) == (len(lead), written, day.year)
    assert mention.matches(day)


@quick
@given(moments, locales, leads)
def test_a_formatted_time_reads_back(moment, locale, lead):
    written = format_time(moment, locale)
    (mention,) = read_times(lead + written, locale)
    assert (mention.start, mention.text) == (len(lead), written)
    assert moment in mention.readings


@settings(quick, max_examples=8)
@given(values)
def test_a_restyled_amount_reads_back(value):
    for like, locale in mentions(AMOUNTS, read_amounts):
        written = restyle_amount(like, value, locale)
        read = [amount.value for amount in read_amounts(written, locale)]
        assert read == [value] or (like.text[0].isdigit() and read_number(written, locale) == value), like


@settings(quick, max_examples=8)
@given(days)
def test_a_restyled_date_reads_back(day):
    for like, locale in mentions(DATES, read_dates):
        (mention,) = read_dates(restyle_date(like, day, locale), locale)
        assert mention.matches(day), like


@settings(quick, max_examples=8)
@given(moments)
def test_a_restyled_time_reads_back(moment):
    for like, locale in mentions(TIMES, read_times):
        (mention,) = read_times(restyle_time(like, moment, locale), locale)
        assert moment in mention.readings, like


@pytest.mark.parametrize("read", [read_amounts, read_dates, read_times, lambda text, _: read_links(text)])
@quick
@given(noise, locales)
def test_mentions_are_in_order_and_cut_out_their_text(read, text, locale):
    reached = 0
    for mention in read(text, locale):
        assert reached <= mention.start < mention.end
        assert text[mention.start : mention.end] == mention.text
        reached = mention.end


@quick
@given(noise, locales)
def test_no_text_raises(text, locale):
    read_number(text, locale)
    read_quantities(text, locale)
    assert all(text[start:end].strip() == text[start:end] != "" for start, end in sentences(text))
