from decimal import Decimal

import pytest

from reviewloop.engine.reading.amounts import (
    format_amount,
    read_amounts,
    restyle_amount,
)
from reviewloop.engine.reading.currencies import is_currency
from reviewloop.engine.reading.digits import read_number
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.reading.quantities import read_quantities

US = get_locale("en-US")

# Each text with the values that it holds.
AMOUNTS = {
    "en-US": {
        "Invoice 4471: pay $120": "120",
        "Invoice 4471 $120": "120",
        "Invoice 4471 USD 120": "120",
        "Invoice 4471 120 USD": "120",
        "Pay 120 USD 30 days after delivery": "120",
        "$1,120, $1,120.50 and $.99.": "1120 1120.50 0.99",
        "$5,$6;$7/$8": "5 6 7 8",
        "2 x $15 = $30": "15 30",
        "2x$15, 2x15 USD, $15x2": "15 15 15",
        "$**120**, **120** USD, \\$120, __$120__, `$120`": "120 120 120 120 120",
        "<b>$</b>120 and 120&nbsp;<strong>USD</strong>": "120 120",
        "| Candle | 3 | $12.50 | $37.50 |": "12.50 37.50",
        "Qty: 3\n$120\n2. Next": "120",
        "USD 10 USD 20": "10 20",
        "10 USD 20 USD": "10 20",
        "10 USD $20": "10 20",
        "-$16.63, $-4, ($20.00), $(7.50), −$3": "16.63 4 20 7.50 3",
        "Total (USD): 120.00": "120",
        "Prices in USD: 3 items are left.": "",
        "one hundred twenty dollars": "120",
        "One Hundred and Twenty Dollars": "120",
        "a hundred and five euros": "105",
        "one thousand, two hundred dollars": "1200",
        "twelve hundred bucks": "1200",
        "one hundred twenty and 50/100 dollars": "120.50",
        "half a million dollars": "500000",
        "a quarter of a million dollars": "250000",
        "three quarters of a million euros": "750000",
        "two and a half dollars": "2.5",
        "two and a half million dollars": "2500000",
        "a million and a half dollars": "1500000",
        "a dollar and a half": "1.5",
        "half a dollar": "0.5",
        "2 1/2 dollars and 3½ euros": "2.5 3.5",
        "one point five million dollars": "1500000",
        "13 dollars and 45 cents": "13.45",
        "$13 and 45 cents": "13.45",
        "twelve dollars fifty.": "12.50",
        "It was 12 dollars 30 years ago": "12",
        "5 dollars and 6 dollars": "5 6",
        "99¢, 50 cents, 20p": "0.99 0.50 0.20",
        "It costs a dollar.": "1",
        "a 20-dollar bill and two 5-dollar bills": "20 5",
        "a twenty-five-dollar credit": "25",
        "$5k, $1.2M, $3bn, $2 million, $4-million, 5k USD": "5000 1200000 3000000000 2000000 4000000 5000",
        "$5 million 20 years ago": "5000000",
        "$2 hundred": "200",
        "$5 T-shirt, $9/m, $20 M&M's, $5off": "5 9 20 5",
        "$20 100% cotton": "20",
        "$120 000": "120000",
        "$10-20": "10 20",
        "$10–$20": "10 20",
        "$5-10 million": "5000000 10000000",
        "between 10 and 20 dollars": "10 20",
        "between one hundred and two hundred dollars": "100 200",
        "ten to twenty dollars": "10 20",
        "Give $10 to 20 people": "10",
        "$120 - 3 items": "120",
        "€1.234,56 and €1,20": "1234.56 1.20",
        "₹12,34,567.89, Rs. 500, 2 crore rupees": "1234567.89 500 20000000",
        "＄１２０": "120",
        "120\ndollars": "120",
        "TRY 500, 12.50 PEN": "500 12.50",
        "Try 3 of all 5 top 10 cup 2 sizes": "",
        "TOP 10 tips for PHP 8. ALL 3 ITEMS. CVE 2024": "",
        "It weighs 5 pounds. Add 2 pounds of flour at $3 a pound.": "3",
        "a dollar amount, not a penny more, millions of dollars": "",
        "1080p at 3p.m. during Euro 2028": "",
        "Team 2 won. Give 5 marks.": "",
        "https://shop.example/120usd?p=EUR20": "",
        "Order #120 USD account, ref INV-2027-EUR": "",
        "echo $HOME": "",
        "a few hundred dollars, 1,000 units, 500 real people, 120 rights": "",
        "20 more dollars, twenty (20) dollars, 0.5 BTC, 500 guilders, 8 złoty": "20 20 0.5 500 8",
    },
    "en-GB": {"twenty pounds and fifty pence": "20.50", "It is 5 pounds, or ten quid.": "5 10"},
    "en-ZA": {"R1 200,50 and R 99.99": "1200.50 99.99"},
    "de": {
        "Rechnung 4471: 1.234,56 €": "1234.56",
        "1.200 € und 1,200 €": "1200 1.2",
        "1\u202f200,00\xa0€": "1200",
        "120,- € oder 120,-- EUR oder € 120,–": "120 120 120",
        "EUR 1.400,00 bzw. Euro 99,90": "1400 99.90",
        "120 € (1,5 kg), 130 EUR 14.03.2027": "120 130",
        "10 € 20 €": "10 20",
        "120 € 3 Tage vorher": "120",
        "am 12.03.27 120 €": "120",
        "um 14:30 120 €": "120",
        "1,2 Mio. € und 3 Mrd. Euro und 5 Tsd. EUR": "1200000 3000000000 5000",
        "250 TEUR, 5 T€": "250000 5000",
        "einhundertzwanzig Euro": "120",
        "zwölf Euro fünfzig.": "12.50",
        "fünfunddreißig Euro und zwanzig Cent": "35.20",
        "eine halbe Million Euro": "500000",
        "anderthalb Millionen Dollar": "1500000",
        "zweieinhalb Euro": "2.5",
        "eine Billion Euro": "1000000000000",
        "zwei Millionen dreihunderttausend Euro": "2300000",
        "Das kostet einen Euro.": "1",
        "ein 50-Euro-Gutschein": "50",
        "ein Euro-Konto": "",
        "10 bis 20 Euro": "10 20",
        "10–20 €": "10 20",
        "50 Schweizer Franken, 7 US-Dollar, 3 britischen Pfund": "50 7 3",
        "3 Mio. US-$ und 5 US $": "3000000 5",
        "49 ct": "0.49",
        "Fr. 14. März": "",
    },
    "de-CH": {
        "CHF 1'234.50, CHF 1’200, Fr. 20.–, 80 Rappen": "1234.50 1200 20 0.80",
        "Fr. 14. März, Fr. 14.03.2027": "",
    },
    "fr": {
        "1 234,56 €": "1234.56",
        "1.200 €": "1200",
        "12€50 et 12 euros 50.": "12.50 12.50",
        "2 € 50, ou 5000 FCFA": "2.50 5000",
        "cent vingt euros": "120",
        "deux cents euros": "200",
        "quatre-vingt-dix-neuf euros et cinquante centimes": "99.50",
        "mille deux cent trente et un euros": "1231",
        "cinquante cents": "0.50",
        "deux cents personnes, dix pour cent": "",
        "2 millions d’euros": "2000000",
        "un million et demi d'euros": "1500000",
        "un demi-million de dollars": "500000",
        "5 M€, 3 k€, 2 Md€, 4 M$": "5000000 3000 2000000000 4000000",
        "de 10 à 20 €": "10 20",
        "3 à 15 €": "15",
        "3 livres et 20 livres sterling": "20",
        "50 centimes d'euro": "0.50",
    },
    "es": {
        "1.234,56 € y $5.00": "1234.56 5",
        "ciento veinte euros": "120",
        "veintiún euros": "21",
        "doce euros con cincuenta.": "12.50",
        "doce euros con cincuenta céntimos": "12.50",
        "dos mil quinientos millones de dólares": "2500000000",
        "mil millones de euros": "1000000000",
        "medio millón de pesos": "500000",
        "un millón y medio de euros": "1500000",
        "millón y medio de euros": "1500000",
        "2 millones 500 mil pesos": "2500000",
        "entre 10 y 20 euros": "10 20",
        "3 coronas y 2 marcos": "",
    },
    "es-MX": {"$1,200.50 MXN o $120 M.N.": "1200.50 120", "mil doscientos pesos 50/100 M.N.": "1200.50"},
    "es-PE": {"S/ 120.50 o S/. 99 o 20 soles": "120.50 99 20"},
}


@pytest.mark.parametrize(
    ("tag", "text", "values"), [(tag, *case) for tag, cases in AMOUNTS.items() for case in cases.items()]
)
def test_values(tag, text, values):
    assert [amount.value for amount in read_amounts(text, get_locale(tag))] == list(
        map(Decimal, values.split())
    )


@pytest.mark.parametrize(
    ("text", "written", "currency"),
    [
        ("👍 Total US$140.", "US$140", "USD"),
        ("**$120 USD**", "$120 USD", "USD"),
        ("USD $120 now", "USD $120", "USD"),
        ("US $120", "US $120", "USD"),
        ("C$5, please", "C$5", "CAD"),
        ("5 $ CA", "5 $ CA", "CAD"),
        ("120 $US", "120 $US", "USD"),
        ("$120 (CAD)", "$120", "CAD"),
        ("$120 EUR", "$120 EUR", "EUR"),
        ("5 Canadian dollars", "5 Canadian dollars", "CAD"),
        ("5 U.S. dollars", "5 U.S. dollars", "USD"),
        ("€ 120,- netto", "€ 120,-", "EUR"),
        ("R$ 10", "R$ 10", "BRL"),
    ],
)
def test_span_and_currency(text, written, currency):
    (amount,) = read_amounts(text, US)
    assert (amount.text, amount.currencies) == (written, {currency})


def test_a_shared_sign_could_be_any_of_its_currencies():
    (amount,) = read_amounts("👍 Send us $140.", US)
    assert (amount.start, amount.end) == (10, 14)
    assert {"USD", "CAD", "MXN"} <= amount.currencies
    assert "EUR" not in amount.currencies
    assert {"USD", "EUR"} <= read_amounts("5 cents", US)[0].currencies


@pytest.mark.parametrize(
    "text",
    [
        "$1,20.00",
        "$12O",
        "$1O0",
        "$l20",
        "$120.OO",
        "$1,2000",
        "$120.00.00",
        "$1,,200",
        "1,20.00 USD",
        "$1e5",
    ],
)
def test_a_malformed_amount_is_kept_whole_and_equals_no_price(text):
    (amount,) = read_amounts(f"Pay {text}.", US)
    assert amount.text == text
    assert amount.malformed
    assert amount.value != round(amount.value, 4)


@pytest.mark.parametrize("text", ["$120**0**", "$120\u200b0", "**$1,2**00"])
def test_markup_cannot_hide_digits(text):
    assert [amount.value for amount in read_amounts(text, US)] == [1200]


@pytest.mark.parametrize(
    ("tag", "text", "value"),
    [
        ("en", " 1,200.50 ", "1200.50"),
        ("en", "-35.52999999999997", "-35.52999999999997"),
        ("en", "+007", "7"),
        ("de", "1.200", "1200"),
        ("de", "12.5", "12.5"),
        ("fr", "−1\u202f200,5", "-1200.5"),
        *[
            ("en", text, None)
            for text in ("", "-", ".", "$5", "1,20.00", "NaN", "1e5", "1_000", "2027-03-14")
        ],
    ],
)
def test_read_number(tag, text, value):
    assert read_number(text, get_locale(tag)) == (value and Decimal(value))


@pytest.mark.parametrize(
    ("tag", "text", "counts"),
    [
        ("en", "3 sets, two lamps, x4, 5x and twenty-one pens", {2, 3, 4, 5, 21}),
        ("en", "Both arrive. Qty: 7", {2, 7}),
        ("en", "| Candle | 3 | $12.50 |\n6 × $4, a 10-pack", {3, 6, 10}),
        ("en", "$3, 4 dollars, March 5, 6 pm, 7%, 8 percent, 2.5 kg, 64GB", set()),
        ("en", "1. Order #W12, POL-114 v7, invoice 12, card 8902, 24/7", set()),
        ("de", "drei Kerzen und beide Lampen für 5 €", {2, 3}),
        ("fr", "quatre bougies, dix pour cent", {4}),
        ("es", "cinco velas y ambos jarrones", {2, 5}),
    ],
)
def test_quantities(tag, text, counts):
    assert read_quantities(text, get_locale(tag)) == counts


@pytest.mark.parametrize(
    ("tag", "value", "currency", "written"),
    [
        ("en-US", "120.00", "USD", "$120"),
        ("en-US", "120.5", "USD", "$120.50"),
        ("en-US", "1200.125", "USD", "$1,200.125"),
        ("en-US", "-5", "CHF", "-CHF 5"),
        ("en-US", "1E+3", None, "1,000"),
        ("en-IN", "1234567", "INR", "₹12,34,567"),
        ("de", "1200.5", "EUR", "1.200,50 €"),
    ],
)
def test_format(tag, value, currency, written):
    assert format_amount(Decimal(value), currency, get_locale(tag)) == written


@pytest.mark.parametrize(
    ("tag", "old", "value", "new"),
    [
        ("en", "$140.00", "120", "$120.00"),
        ("en", "140 USD", "120", "120 USD"),
        ("en", "$140", "1200.5", "$1,200.50"),
        ("en", "$**140**", "120", "$**120"),
        ("en", "one hundred forty dollars", "120", "120 dollars"),
        ("en", "$2 million", "120", "$120"),
        ("en", "50 cents", "120", "$120"),
        ("en", "CA$1,40.00", "120", "CA$120.00"),
        ("de", "1.400,00 €", "120", "120,00 €"),
        ("de", "140,- €", "120.5", "120,50 €"),
    ],
)
def test_restyle(tag, old, value, new):
    locale = get_locale(tag)
    assert restyle_amount(read_amounts(old, locale)[0], Decimal(value), locale) == new


def test_is_currency():
    assert is_currency("USD")
    assert not is_currency("usd")
    assert not is_currency("ABC")
