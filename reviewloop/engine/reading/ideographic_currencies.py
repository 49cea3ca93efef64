"""The Japanese and Chinese names of currencies, each with how the reader of English knows it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import babel
from babel.core import get_global
from babel.numbers import get_currency_name
from rapidfuzz import fuzz, process

from reviewloop.engine.reading.currencies import DOUBTFUL_CODES

_EVERYDAY = {"円": "円", "ドル": "$", "ポンド": "£", "镑": "£", "鎊": "£", "ウォン": "KRW", "人民元": "CNY"}
_EVERYDAY |= dict.fromkeys(["元", "块钱", "块", "圆"], "元")
_EVERYDAY |= {"美金": "USD", "港币": "HKD", "港幣": "HKD", "台币": "TWD", "台幣": "TWD", "新臺幣": "TWD"}
_EVERYDAY |= {"日币": "JPY", "韩币": "KRW", "澳元": "AUD", "加元": "CAD", "ズロチ": "PLN"}
_EVERYDAY |= dict.fromkeys(["ビットコイン", "比特币", "比特幣"], "BTC")
HUNDREDTHS = dict.fromkeys(
    ["セント", "サンチーム", "センタボ", "センターボ", "カペイカ", "エーレ", "美分"], "¢"
)
HUNDREDTHS |= {"ペンス": " pence", "便士": " pence", "ペニー": " pennies", "パイサ": " paise"}
HUNDREDTHS |= dict.fromkeys(["ユーロセント", "欧分"], " euro cents")
_OTHER_PLACE_NAMES = {
    "US": "アメリカ 米国",
    "GB": "英 スターリング",
    "AU": "豪 豪州 A",
    "CA": "加 C",
    "SG": "S",
    "TW": "ニュー台湾 NT",
    "AE": "UAE",
}
_ALSO_OTHER_THINGS = {"ゴールド", "チャット", "クーポン", "キープ", "ドラム", "コロン", "バツ", "ファン"}
_KATAKANA = "ァ-ヺー"
_LETTERS = rf"[A-Z{_KATAKANA}\u3400-\u9fff・･ -]"
_LONGEST = 24  # letters
_AHEAD = re.compile(rf"{_LETTERS}{{1,{_LONGEST}}}")
_WORD = re.compile(rf"[・･ ]?([{_KATAKANA}]{{2,{_LONGEST}}})")
_IN_A_WORD = re.compile(rf"[{_KATAKANA}]{{2}}")
_SEPARATORS = str.maketrans("", "", "・･ -")
_ALIKE = 65  # of 100, as are マルカ and マルッカ, or リアル and リヤル


class Name(NamedTuple):
    start: int
    end: int
    english: str  # a sign, a code, or a space and a word or name


class Names:
    def __init__(self, languages: tuple[str, ...]) -> None:
        self._whole: dict[str, str] = {}
        self._places: dict[str, dict[str, str]] = defaultdict(dict)  # each with its units
        codes_of: dict[str, list[str]] = defaultdict(list)
        for cldr in map(babel.Locale.parse, languages):
            for territory, code in _currencies_by_territory():
                name = _unbracketed(cldr.currencies.get(code, ""))
                place = _unbracketed(cldr.territories.get(territory, ""))
                unit = _unit_in(name, place)
                self._whole[name.translate(_SEPARATORS)] = _in_english(code)
                others = _OTHER_PLACE_NAMES.get(territory, "").split()
                for each in filter(
                    None, (place, territory, name.removesuffix(unit), *others) if unit else ()
                ):
                    self._places[each.translate(_SEPARATORS)][unit] = _in_english(code)
                    self._whole[(each + unit).translate(_SEPARATORS)] = _in_english(code)
                codes_of[unit].append(code)
        units = {
            unit.translate(_SEPARATORS): _as_one_word(codes)
            for unit, codes in codes_of.items()
            # Chinese shows no word's end, so there a unit of one country alone is too often another word.
            if len(unit) > 1 and (_WORD.match(unit) or len(set(codes)) > 1) and unit not in _ALSO_OTHER_THINGS
        }
        self._whole |= _EVERYDAY | HUNDREDTHS
        self._whole.pop("", None)
        self._all = units | self._whole
        self._first_letters = {" ", *(name[0] for name in self._all)}
        self._last_letters = {" ", *(name[-1] for name in self._whole)}

    def starting(self, text: str, start: int) -> Name | None:
        ahead = _AHEAD.match(text, start)
        if not ahead or text[start] not in self._first_letters:
            return None
        end, name = _longest(ahead, self._all)
        place_end, place = _longest(ahead, self._places)
        if place and place_end > end and (word := _WORD.match(text, place_end)):
            units = self._places[place]
            if alike := process.extractOne(word[1], list(units), scorer=fuzz.ratio, score_cutoff=_ALIKE):
                return Name(start, word.end(), units[alike[0]])
        is_part_of_a_word = name not in self._whole and _IN_A_WORD.match(text, end - 1)  # フラン in フランス
        return Name(start, end, self._all[name]) if name and not is_part_of_a_word else None

    def ending(self, text: str, floor: int, end: int) -> Name | None:
        """Only a name that can be nothing else, since 元 and リラ end many words."""
        if text[end - 1] not in self._last_letters:
            return None
        behind = _AHEAD.match(text[max(floor, end - _LONGEST) : end][::-1])
        for start in range(end - len(behind[0]) if behind else end, end - 1):
            name = text[start:end].translate(_SEPARATORS)
            if len(name) > 1 and name in self._whole and name not in HUNDREDTHS and text[start].isalpha():
                return (
                    None if start and _IN_A_WORD.match(text, start - 1) else Name(start, end, self._all[name])
                )
        return None


@cache
def names_in(languages: tuple[str, ...]) -> Names:
    return Names(languages)


def _longest(ahead: re.Match[str], names: Mapping[str, object]) -> tuple[int, str]:
    """The name that the letters begin with, and where it ends."""
    letters = ahead[0]
    for length in range(len(letters), 0, -1):
        if letters[length - 1].isalpha() and (name := letters[:length].translate(_SEPARATORS)) in names:
            return ahead.start() + length, name
    return ahead.start(), ""


def _currencies_by_territory() -> Iterator[tuple[str, str]]:
    """Those in use and in their own country come last, so that they keep a name that others share."""
    uses = (
        (until or (9999,), code[:2] == territory, territory, code)
        for territory, history in get_global("territory_currencies").items()
        for code, _, until, tender in history
        if tender
    )
    return ((territory, code) for *_, territory, code in sorted(uses))


def _unbracketed(name: str) -> str:
    return re.sub(r" ?[(（].*?[)）]", "", name)


def _unit_in(name: str, place: str) -> str:
    """The ペソ of メキシコ ペソ, and the 比索 of 墨西哥比索."""
    if found := re.search(rf"[{_KATAKANA}・]+$", name):
        return found[0]
    return name.removeprefix(place) if place and name.startswith(place) else ""


@cache
def _in_english(code: str) -> str:
    name = get_currency_name(code, 2, "en")
    if code not in _in_use() and "(" not in name:
        return f" {name}"
    return f" {code}" if code in DOUBTFUL_CODES else code


@cache
def _in_use() -> set[str]:
    histories = get_global("territory_currencies").values()
    return {code for history in histories for code, _, until, tender in history if tender and not until}


def _as_one_word(codes: list[str]) -> str:
    """Such as "pesos", which stands for them all. Failing that, the latest of them."""
    words = Counter(_unbracketed(get_currency_name(code, 2, "en")).split()[-1] for code in sorted(set(codes)))
    word = max(words, key=lambda word: (words[word], -len(word)))
    is_shared = len({code[:2] for code in codes}) > 1
    return f" {word}" if is_shared and re.fullmatch("[A-Za-z]+[sr]", word) else _in_english(codes[-1])
