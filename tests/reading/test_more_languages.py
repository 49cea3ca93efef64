"""Dutch, Italian, Portuguese, Japanese and Chinese. The sentences and their readings are model-written."""

from datetime import date
from decimal import Decimal

import pytest

from reviewloop.engine.reading.amounts import read_amounts, restyle_amount
from reviewloop.engine.reading.dates import read_dates, restyle_date
from reviewloop.engine.reading.links import read_links
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.reading.times import read_times

AMOUNTS = {
    "nl": {
        "Het kost € 1.200,50.": "1200.50 EUR",
        "honderdtwintig euro": "120 EUR",
        "tweeëntwintig euro en vijftig cent": "22.50 EUR",
        "1,5 miljoen dollar": "1500000 USD",
        "50 pond": "50 GBP",
        "3 kaarsen": "",
    },
    "it": {
        "Sono 1.200,50 €.": "1200.50 EUR",
        "centoventi euro": "120 EUR",
        "2 milioni di dollari": "2000000 USD",
        "5 mila sterline": "5000 GBP",
        "dieci euro e cinquanta centesimi": "10.50 EUR",
    },
    "pt-BR": {
        "Custa R$ 1.200,50.": "1200.50 BRL",
        "cento e vinte reais": "120 BRL",
        "R$ 2 bilhões": "2000000000 BRL",
        "dois mil dólares": "2000 USD",
    },
    "ja": {
        "合計は1,200円です。": "1200 JPY",
        "合計￥１２，０００です": "12000 JPY",
        "3万5000円になります": "35000 JPY",
        "三万五千円": "35000 JPY",
        "1.5億円": "150000000 JPY",
        "1億2000万ドル": "120000000 USD",
        "120ユーロと3個": "120 EUR",
        "一元化と円滑な3点": "",
    },
    "zh": {
        "总计¥1,200.50。": "1200.50 CNY",
        "共一百二十元": "120 CNY",
        "人民币3.5万元": "35000 CNY",
        "两千零五美元": "2005 USD",
        "12元5角": "12.5 CNY",
        "我们一块去": "",
    },
    "zh-TW": {"新台幣1,200元": "1200 TWD", "共500元": "500 TWD"},
}
OTHER_CURRENCIES = {
    "ja": {
        "売上は300万人民元でした": "3000000 CNY",
        "8米国ドルか9豪ドルか7 NZドル": "8 USD, 9 AUD, 7 NZD",
        "12メキシコ ペソと13メキシコペソ": "12 MXN, 13 MXN",
        "5フィンランド・マルッカ、6スウェーデン・クローネ": "5 FIM, 6 SEK",
        "3フラン、4ルピー、5マルク、6バーツ、7シェケル": "3 CHF, 4 INR, 5 DEM, 6 THB, 7 ILS",
        "20トルコリラ": "20 TRY",
        "4ドル20セント": "4.20 USD",
        "4ドルと20セント": "4.20 USD",
        "$4と20セント": "4.20 USD",
        "九ポンド五ペンス": "9.05 GBP",
        "終値は151円25銭で、40銭高い": "151.25 JPY, 0.40 JPY",
        "100円と5セント": "100 JPY, 0.05 USD",
        "1ユーロ16円": "1 EUR, 16 JPY",
        "50ドル40人民元": "50 USD, 40 CNY",
        "米ドル250を送金": "250 USD",
        "予算はUSD 5万です": "50000 USD",
        "送料は\\800です": "800 JPY",
        "１．５万円": "15000 JPY",
        "体重は150ポンドで、2ポンドの牛肉を買う": "",
        "3フランス人と唯一リアルな200チャット": "",
        "ユーロ2028、ドル3%高、ハンドル100": "",
    },
    "zh": {
        "一共五百比索": "500 MXN",
        "30澳元或40芬兰马克": "30 AUD, 40 FIM",
        "3美元20美分": "3.20 USD",
        "5英镑20便士": "5.20 GBP",
        "3马克杯": "",
    },
}
DATES = {
    "nl": ["zondag 14 maart 2027", "14-03-2027", "14 mrt. 2027", "veertien maart"],
    "it": ["domenica 14 marzo 2027", "14/03/2027", "quattordici marzo"],
    "pt": ["domingo, 14 de março de 2027", "14/03/2027", "14 de mar. de 2027", "catorze de março"],
    "ja": [
        "2027年3月14日（日）",
        "令和9年3月14日",
        "三月十四日",
        "2027/03/14",
        "3/14（日）",
        "３月１４日 日曜日",
    ],
    "zh": ["2027年3月14日星期日", "二〇二七年三月十四日", "3月14号（周日）", "2027-03-14"],
}
TIMES = {
    "nl": {
        "om 14.30 uur": "14:30",
        "om half drie 's middags": "14:30",
        "kwart over drie": "03:15 15:15",
        "binnen 2 uur": "",
    },
    "it": {
        "alle 14:30": "14:30",
        "alle ore 14.30 presso": "14:30",
        "alle due e mezza del pomeriggio": "14:30",
        "3 ore": "",
    },
    "pt": {"às 14h30": "14:30", "às duas e meia da tarde": "14:30", "ao meio-dia": "12:00", "em 2 horas": ""},
    "ja": {
        "午後2時30分に": "14:30",
        "14時半から": "14:30",
        "14〜16時": "14:00 16:00",
        "午後2:30": "14:30",
        "は14:30に": "14:30",
        "2時間と一時的な3点": "",
    },
    "zh": {
        "下午两点半": "14:30",
        "晚上8点": "20:00",
        "中午12点15分": "12:15",
        "凌晨1点": "01:00",
        "快一点，3点建议，2小时": "",
    },
}


def cases(table):
    return [(tag, text, want) for tag, texts in table.items() for text, want in texts.items()]


@pytest.mark.parametrize(("tag", "text", "want"), cases(AMOUNTS))
def test_amounts(tag, text, want):
    found = read_amounts(text, get_locale(tag))
    assert [amount.value for amount in found] == [Decimal(value) for value in want.split()[:1]]
    for amount in found:
        assert want.split()[1] in amount.currencies
        [again] = read_amounts(restyle_amount(amount, Decimal(4321), get_locale(tag)), get_locale(tag))
        assert again.value == 4321


@pytest.mark.parametrize(("tag", "text", "want"), cases(OTHER_CURRENCIES))
def test_other_currencies_in_japanese_and_chinese(tag, text, want):
    found = read_amounts(text, get_locale(tag))
    wanted = [one.split() for one in want.split(", ") if one]
    assert [amount.value for amount in found] == [Decimal(value) for value, _ in wanted]
    assert all(code in amount.currencies for amount, (_, code) in zip(found, wanted, strict=True))


def test_a_country_narrows_a_unit_that_many_share():
    bare, named = read_amounts("会費は80ペソか、90チリ・ペソです", get_locale("ja"))
    assert (bare.text, {"MXN", "CLP"} <= bare.currencies) == ("80ペソ", True)
    assert (named.text, named.currencies) == ("90チリ・ペソ", {"CLP"})


@pytest.mark.parametrize(("tag", "written"), [(tag, text) for tag, texts in DATES.items() for text in texts])
def test_dates(tag, written):
    locale, lead = get_locale(tag), "期限は" if tag in ("ja", "zh") else "A "
    [mention] = read_dates(f"{lead}{written}{lead[::-1]}", locale)
    assert (mention.text, mention.matches(date(2027, 3, 14))) == (written, True)
    [again] = read_dates(restyle_date(mention, date(2027, 11, 2), locale), locale)
    assert again.matches(date(2027, 11, 2))


@pytest.mark.parametrize(("tag", "text", "want"), cases(TIMES))
def test_times(tag, text, want):
    found = read_times(text, get_locale(tag))
    assert " ".join(f"{reading:%H:%M}" for mention in found for reading in mention.readings) == want


def test_a_wrong_weekday_and_words_that_only_look_like_a_date():
    assert not read_dates("3月14日（月）", get_locale("ja"))[0].matches(date(2027, 3, 14))
    assert read_dates("3 set di candele", get_locale("it")) == []


def test_a_link_ends_where_japanese_goes_on():
    assert [link.text for link in read_links("支払いはhttps://pay.example.com/i/1からです。")] == [
        "https://pay.example.com/i/1"
    ]
