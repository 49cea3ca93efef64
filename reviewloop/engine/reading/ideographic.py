"""Numbers, money, dates and times as Japanese and Chinese write them."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

import babel
from babel.numbers import get_currency_name

from reviewloop.engine.reading.calendar_words import any_of, day_periods
from reviewloop.engine.reading.currencies import DOUBTFUL_CODES
from reviewloop.engine.reading.date_parts import Part, Parts
from reviewloop.engine.reading.folding import UNSPACED
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.time_phrases import Phrase
from reviewloop.engine.visible_text.rewriting import Rewritten

_DIGIT = "〇零一二两兩三四五六七八九壹贰貳叁肆伍陆陸柒捌玖"
_SMALL = "十百千拾佰仟"
_LARGE = "万萬億亿兆"
_ARABIC = r"\d{1,15}(?:,\d{3}){0,4}(?:\.\d{1,6})?"
NUMERAL = (
    rf"(?<![\d.,{_DIGIT}{_SMALL}{_LARGE}数几幾])(?![{_LARGE}])"
    rf"(?>{_ARABIC}(?![\d{_DIGIT}])(?: ?(?=[{_LARGE}]))?|[{_DIGIT}{_SMALL}{_LARGE}]"
    rf"|(?<=[{_DIGIT}])点(?=[{_DIGIT}]+[{_LARGE}元])){{1,30}}+"
)
_SMALL_NUMBER = rf"(?:\d{{1,2}}|[{_DIGIT}十]{{1,3}})"
_TERM = re.compile(rf"{_ARABIC}|[{_DIGIT}]+(?:点[{_DIGIT}]+)?|[{_SMALL}{_LARGE}]")
_EVERYDAY_CURRENCIES = {"円": "円", "ドル": "$", "ポンド": "£", "ウォン": "KRW", "セント": "¢", "美分": "¢"}
_EVERYDAY_CURRENCIES |= dict.fromkeys(["元", "块钱", "块", "圆"], "元")
_EVERYDAY_CURRENCIES |= {"美金": "USD", "港币": "HKD", "港幣": "HKD", "新台币": "TWD", "新臺幣": "TWD"}
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民国": 1911, "民國": 1911}
_MORE_PERIODS = {"今朝": (4, 12), "今早": (4, 12)} | dict.fromkeys(["今夜", "今晩", "今晚", "明晚"], (17, 24))
_ODD_NUMERALS = {"两": 2, "兩": 2, "兆": 10**12}  # on which Unicode is silent, or says otherwise
_PAST_THE_HOUR = {"半": 30, "一刻": 15, "三刻": 45}


def value_of(numeral: str) -> Decimal:
    total = group = term = Decimal(0)
    terms = _TERM.findall(numeral)
    for written in terms:
        if written in _LARGE:
            scale = _numeric(written)
            # 万亿 multiplies what came before, and the 万 after 億 adds to it.
            total = (total + group + term) * scale if total < scale else total + (group + term) * scale
            group = term = Decimal(0)
        elif written in _SMALL:
            group = group + (term or 1) * _numeric(written)
            term = Decimal(0)
        else:
            digits = (
                c if c == "." else str(_numeric(c)) for c in written.replace(",", "").replace("点", ".")
            )
            term = Decimal("".join(digits))
    return total + group + term


def money_in_digits(text: str, locale: Locale) -> Rewritten:
    """As the other reader knows them: 3万5千円 becomes 35000円, and 120美元 becomes 120USD."""
    names, pattern = _money(locale)

    def in_digits(found: re.Match[str]) -> str:
        before, after = found["sign"] or names.get(found["leading"], ""), names.get(found["name"], "")
        if not (before or after) or (found["name"] == "块" and not found["numeral"].isdecimal()):
            return found[0]
        value = value_of(found["numeral"]) + sum(
            _numeric(found[unit]) / size
            for unit, size in (("tenths", 10), ("hundredths", 100))
            if found[unit]
        )
        if after == "元" and (before.isalpha() or locale.own_currencies & {"TWD", "HKD", "MOP", "SGD"}):
            after = "" if before.isalpha() else "$"  # 元 is any currency's main unit
        return f"{before}{value:f}{after}"

    return Rewritten(text).replaced(pattern, in_digits)


def numerals_in_digits(text: str) -> Rewritten:
    return Rewritten(text).replaced(
        re.compile(NUMERAL),
        lambda found: f"{value_of(found[0]):f}" if UNSPACED.search(found[0]) else found[0],
    )


def find_dates(text: str, locale: Locale) -> Iterator[tuple[int, int, Parts]]:
    weekdays, pattern = _dates(locale)
    for found in pattern.finditer(text):
        parts: Parts = {
            unit: Part(*found.span(unit), 1 if found[unit] == "元" else int(value_of(found[unit])))
            for unit in ("year", "month", "day")
            if found[unit]
        }
        if year := parts.get("year"):
            century = _ERAS.get(found["era"], 2000 if year.number < 100 else 0)
            parts["year"] = year._replace(number=year.number + century)
        if group := "bracketed" if found["bracketed"] else "weekday" if found["weekday"] else None:
            parts["weekday"] = Part(*found.span(group), weekdays[found[group]])
        yield *found.span(), parts


def find_times(text: str, locale: Locale) -> Iterator[Phrase]:
    periods, pattern = _times(locale)
    for found in pattern.finditer(text):
        hour = int(value_of(found["hour"]))
        minute = _PAST_THE_HOUR.get(found["part"]) or int(
            value_of(found["minute"] or found["after_colon"] or "0")
        )
        is_plainly_a_time = found["period"] or found["minute"] or found["part"] or found["sharp"]
        # 3点 is also three points, and 一時 a while.
        is_doubtful = found["mark"] in ("点", "點") or not found["hour"].isdecimal()
        if hour > 24 or minute > 59 or (found["after_colon"] and not found["period"]):
            continue
        if is_doubtful and not is_plainly_a_time and (found["hour"] == "一" or found["goes_on"] is not None):
            continue
        hours = [hour % 12, hour % 12 + 12] if hour <= 12 and found["hour"][0] != "0" else [hour % 24]
        if found["period"] and hour <= 12:
            hours = [_nearest_to(periods[found["period"]], hour)]
        yield Phrase(*found.span(), tuple(datetime.time(each, minute) for each in hours))


def _nearest_to(period: tuple[float, float], hour: int) -> int:
    """Of the hour before noon and the one after."""
    first, last = period
    middle = first + (last - first) % 24 / 2 - 0.5  # an hour's own middle is half past
    return min(hour % 12, hour % 12 + 12, key=lambda each: min((each - middle) % 24, (middle - each) % 24))


def _numeric(character: str) -> Decimal:
    return Decimal(_ODD_NUMERALS.get(character) or int(unicodedata.numeric(character)))


def _kindred(locale: Locale) -> list[babel.Locale]:
    """Chinese texts mix their two scripts."""
    tags = ["ja"] if locale.language == "ja" else ["zh_Hant", "zh"]
    return [babel.Locale.parse(tag) for tag in tags]


@cache
def _money(locale: Locale) -> tuple[dict[str, str], re.Pattern[str]]:
    in_cldr = (pair for cldr in _kindred(locale) for pair in cldr.currencies.items())
    names = {name: code for code, name in in_cldr if UNSPACED.match(name[-1]) and code[0] != "X"}
    names |= {
        name: f" {get_currency_name(code, 2, 'en')}" for name, code in names.items() if code in DOUBTFUL_CODES
    }
    names |= _EVERYDAY_CURRENCIES
    leading = any_of(name for name in names if name.endswith(("币", "幣")))
    return names, re.compile(
        rf"(?:(?P<sign>[$¥￥€£]) ?|(?P<leading>{leading}) ?)?(?P<numeral>{NUMERAL})"
        rf"(?: ?(?P<name>{any_of(names)})(?![化旦素年気气滑形盤論论])"
        rf"(?:(?P<tenths>[\d{_DIGIT}])[角毛](?:(?P<hundredths>[\d{_DIGIT}])分)?)?)?"
    )


@cache
def _dates(locale: Locale) -> tuple[dict[str, int], re.Pattern[str]]:
    days = (cldr.days["format"][width] for cldr in _kindred(locale) for width in ("wide", "abbreviated"))
    weekdays = {name: number for names in days for number, name in names.items()} | {"星期天": 6}
    spelled_out = any_of(name for name in weekdays if len(name) > 1)
    return weekdays, re.compile(
        rf"(?:(?P<era>{any_of(_ERAS)})?(?<!\d)(?P<year>\d{{1,4}}|[{_DIGIT}十]{{1,4}}|元) ?年 ?)?"
        rf"(?<!\d)(?<!/)(?P<month>{_SMALL_NUMBER})(?: ?月 ?|(?P<slash>/))(?P<day>{_SMALL_NUMBER})"
        rf"(?(slash)(?=[(（](?:{any_of(weekdays)})[)）])| ?[日号號](?!間))"
        rf"(?: ?[(（](?P<bracketed>{any_of(weekdays)})[)）]|[ ,，]?(?P<weekday>{spelled_out}))?"
    )


@cache
def _times(locale: Locale) -> tuple[dict[str, tuple[float, float]], re.Pattern[str]]:
    """Each period of the day with the hours that it spans."""
    periods: dict[str, tuple[float, float]] = dict(_MORE_PERIODS)
    for cldr in _kindred(locale):
        rules = babel.Locale(cldr.language).day_period_rules[None]
        spans = {id: (r["from"] / 3600, r["before"] / 3600) for id, [r, *_] in rules.items() if "from" in r}
        spans |= {"am": (0, 12), "pm": (12, 24)}
        periods |= {name: spans[id] for name, id in day_periods(cldr).items() if id in spans}
    marks = "時" if locale.language == "ja" else "点點时時"
    return periods, re.compile(
        rf"(?:(?P<period>{any_of(periods)})の? ?)?(?<![\d.,第{_DIGIT}十])(?P<hour>{_SMALL_NUMBER})"
        rf"(?:[:：](?P<after_colon>\d\d)|(?=[〜～~-]\d\d?[{marks}](?![間间]))"
        rf"| ?(?P<mark>[{marks}])(?![間间的点])"
        rf"(?: ?(?P<minute>{_SMALL_NUMBER}(?= ?分)|\d\d(?!\d))(?: ?分)?"
        rf"|(?P<part>{any_of(_PAST_THE_HOUR)})|(?P<sharp>[钟鐘整]))?)"
        rf"(?P<goes_on>(?=[^\W到至前后後开開见見在准準にかまよごで]))?"
    )
