"""Numbers, money, dates and times as Japanese and Chinese write them."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

import babel

from reviewloop.engine.reading.calendar_words import any_of, day_periods
from reviewloop.engine.reading.date_parts import Part, Parts
from reviewloop.engine.reading.folding import UNSPACED
from reviewloop.engine.reading.ideographic_currencies import HUNDREDTHS, Name, Names, names_in
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.time_phrases import Phrase
from reviewloop.engine.visible_text.rewriting import Rewriter, Rewritten

_DIGIT = "〇零一二两兩三四五六七八九壹贰貳叁肆伍陆陸柒捌玖"
_SMALL = "十百千拾佰仟"
_LARGE = "万萬億亿兆"
_ARABIC = r"\d{1,15}(?:(?:,|(?<=[０-９])，)\d{3}){0,4}(?:(?:\.|(?<=[０-９])．)\d{1,6})?"
NUMERAL = (
    rf"(?<![\d.,{_DIGIT}{_SMALL}{_LARGE}数几幾何])(?![{_LARGE}])"
    rf"(?>{_ARABIC}(?![\d{_DIGIT}])(?: ?(?=[{_LARGE}]))?|[{_DIGIT}{_SMALL}{_LARGE}]"
    rf"|(?<=[{_DIGIT}])点(?=[{_DIGIT}]+[{_LARGE}元])){{1,30}}+"
)
_SMALL_NUMBER = rf"(?:\d{{1,2}}|[{_DIGIT}十]{{1,3}})"
_TERM = re.compile(rf"{_ARABIC}|[{_DIGIT}]+(?:点[{_DIGIT}]+)?|[{_SMALL}{_LARGE}]")
_YEN = ("円", "JPY")
_NUMERAL = re.compile(NUMERAL)
_SIGN_BEFORE = re.compile(r"(?:[$＄¥￥€£￡]|(?P<yen>(?<![!-~])\\(?=[1-9][\d,]))) ?")
_ENDS_A_WORD = re.compile("(?<=[唯統统単单同均第])一")
_BEGINS_A_WORD = re.compile("(?<=[元円圆块])[化旦素年気气滑形盤論论]|(?<=马克)[杯思]")
_WEIGHING = re.compile(r"(?:重[さ量い]|体重)[^。\d]{0,8}\Z")
_WEIGHED = re.compile("の(?:重|.?肉|ステーキ)")
_COUNTS_ANOTHER_THING = re.compile(r" ?[%％]|[/:A-Za-zァ-ヺ]|(?![相程以分前未整左])[\u3400-\u9fff]")
_SMALL_CHANGE = re.compile(
    rf"[と又零 ]?(?:(?P<tenths>[\d{_DIGIT}])[角毛](?:(?P<last>[\d{_DIGIT}])分)?"
    rf"|(?P<hundredths>{_SMALL_NUMBER}(?:\.\d{{1,3}})?) ?(?:(?P<sen>銭)|(?P<cents>{any_of(HUNDREDTHS)})))"
)
_PLAIN_MARKS = str.maketrans("点．", "..", ",，")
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
            digits = (c if c == "." else str(_numeric(c)) for c in written.translate(_PLAIN_MARKS))
            term = Decimal("".join(digits))
    return total + group + term


def money_in_digits(text: str, locale: Locale) -> Rewritten:
    """As the other reader knows them: 3万5千円 becomes 35000円, and 120美元 becomes 120USD."""
    rewriter = Rewriter(Rewritten(text))
    floor = at = 0
    while numeral := _NUMERAL.search(text, at):
        at = numeral.end()
        if money := _money_at(numeral, floor, locale):
            words, start, at = money
            rewriter.copy(floor, start)
            if floor and start == floor:  # or the 40 of 50ドル40円 would be cents
                rewriter.put("、", start, start)
            rewriter.put(words, start, at)
            floor = at
    rewriter.copy(floor, len(text))
    return rewriter.done()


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


def _money_at(numeral: re.Match[str], floor: int, locale: Locale) -> tuple[str, int, int] | None:
    """In the other reader's words, with its span, which starts no sooner than `floor`."""
    text = numeral.string
    names = names_in(_kindred_tags(locale))
    value = value_of(numeral[0])
    after = names.starting(text, numeral.end())
    if after and _is_false_friend(numeral, after):
        return None
    before = _currency_before(numeral, floor, names, after, locale)
    start = before.start if before else numeral.start()
    end = after.end if after else numeral.end()
    lead = before.english if before else ""
    unit = after.english if after else ""
    if not (lead or unit):
        if text.startswith("銭", end) and locale.language == "ja" and numeral[0][0].isdecimal():
            return f"{value / 100:f}円", start, end + 1
        # A code in Latin letters may stand beside it.
        return (f"{value:f}", start, end) if _is_scaled(numeral[0]) else None
    change = _SMALL_CHANGE.match(text, end)
    if change and unit not in HUNDREDTHS.values() and (unit in _YEN) == bool(change["sen"]):
        value += value_of(change["tenths"] or "0") / 10
        value += value_of(change["hundredths"] or change["last"] or "0") / 100
        end = change.end()
    if unit == "元" and (lead.isalpha() or locale.own_currencies & {"TWD", "HKD", "MOP", "SGD"}):
        unit = "" if lead.isalpha() else "$"  # 元 is any currency's main unit
    if lead.startswith(" "):  # a name, which in English follows its number
        lead, unit = "", lead
    # Decimals show the other reader that a word such as "marks" is money.
    decimals = ".00" if unit.startswith(" ") and "." not in f"{value:f}" else ""
    return f"{lead}{value:f}{decimals}{unit}", start, end


def _currency_before(
    numeral: re.Match[str], floor: int, names: Names, after: Name | None, locale: Locale
) -> Name | None:
    text = numeral.string
    start = numeral.start()
    for at in range(max(start - 2, floor), start):
        sign = _SIGN_BEFORE.match(text, at)
        if sign and sign.end() == start and (locale.language == "ja" or not sign["yen"]):
            return Name(at, start, "¥" if sign["yen"] else sign[0].strip())
    if after:  # 人民币5元, but not ドル150円, which is a rate
        return names.ending(text, floor, start) if after.english == "元" else None
    is_year = numeral[0].isdecimal() and 1900 < int(numeral[0]) < 2100
    is_word = len(numeral[0]) == 1 and not numeral[0].isdecimal()
    name = names.ending(text, floor, start)
    if name and not text[name.start : start].rstrip().endswith(("币", "幣")):
        return None if is_year or is_word or _COUNTS_ANOTHER_THING.match(text, numeral.end()) else name
    return name


def _is_false_friend(numeral: re.Match[str], name: Name) -> bool:
    text = numeral.string
    written = text[name.start : name.end].strip()
    if written == "ポンド":
        start = numeral.start()
        return bool(_WEIGHING.search(text, max(start - 12, 0), start) or _WEIGHED.match(text, name.end))
    if written == "块" and not numeral[0].isdecimal():
        return True
    return bool(_BEGINS_A_WORD.match(text, name.end) or _ENDS_A_WORD.fullmatch(text, *numeral.span()))


def _is_scaled(numeral: str) -> bool:
    return numeral[0].isdecimal() and bool(UNSPACED.search(numeral))


def _nearest_to(period: tuple[float, float], hour: int) -> int:
    """Of the hour before noon and the one after."""
    first, last = period
    middle = first + (last - first) % 24 / 2 - 0.5  # an hour's own middle is half past
    return min(hour % 12, hour % 12 + 12, key=lambda each: min((each - middle) % 24, (middle - each) % 24))


def _numeric(character: str) -> Decimal:
    return Decimal(_ODD_NUMERALS.get(character) or int(unicodedata.numeric(character)))


def _kindred_tags(locale: Locale) -> tuple[str, ...]:
    """Chinese texts mix their two scripts."""
    return ("ja",) if locale.language == "ja" else ("zh_Hant", "zh")


def _kindred(locale: Locale) -> list[babel.Locale]:
    return [babel.Locale.parse(tag) for tag in _kindred_tags(locale)]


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
