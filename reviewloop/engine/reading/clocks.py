"""How each language tells the time.

The patterns run on folded text in which spelled numbers have become digits filled up with "~". They share
their group names, so that one reader serves them all:

    named, hour, minute, second   the time itself; `colon` is set by "2:30"
    late_minute                   minutes after a word, as in "14 h 30"
    offset, way                   "ten past", "moins le quart"
    early_offset                  minutes short of the hour, as in "diez para las tres"
    toward                        the German "halb" and "dreiviertel"
    unit                          a word that only times have, such as "Uhr"
    hours                         one that durations have too
    meridiem, period              "pm", "du soir"
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import babel

from reviewloop.engine.reading.calendar_words import any_of, day_periods
from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.number_words import cardinal

_TENS = "twenty|thirty|forty|fifty|dix|vingt|trente|quarante|cinquante|treinta|cuarenta|cincuenta"
_TENS += "|vinte|trinta|quarenta|cinquenta"
_WORD = re.compile(r"[a-zß]+")
_WORDS = re.compile(rf"((?:{_TENS})(?: [ye] | et |[ -])[a-z]{{1,9}}\b|[a-zß]{{1,30}})")
_SHARED = {
    "DIGITS": r"(?P<hour>{NUMBER})(?:(?:(?P<colon>:)|\.|(?=[0-9]{2} ?(?:[ap]\.?m|hrs|hours)))"
    r"(?P<minute>[0-9]{2}|(?<=:)0)(?::(?P<second>[0-9]{2})(?:\.[0-9]{1,9})?)?(?:z\b)?)?",
    "MERIDIEM": r"(?:(?:\.(?=[ap]\.m))?{GAP}"
    r"(?P<meridiem>[ap](?:\. ?m\.|\.? ?m)(?! i\b(?<=~ am i))|(?<=:[0-9]{2})[ap]))?",
    "NUMBER": r"[0-9]{1,2}~*+",
    "GAP": r"[*_]{0,3} ?[*_]{0,3}",
}
_START = r"(?:(?<![^\W_])|(?<=[0-9]t))"
_END = r"(?![^\W_]|[.,:][0-9]| ?[%€$])"


@dataclass(frozen=True)
class Clock:
    template: str
    named_hours: dict[str, int]
    named_minutes: dict[str, int]
    backward: tuple[str, ...]  # the ways that count back from the hour
    phrases_by_period: dict[str, tuple[str, ...]]
    twelve_hour: bool  # whether "2:30" may be in the afternoon
    introduction: str  # before a time
    closing: str  # after one
    range_opener: str
    other_number: str  # before a duration or a price
    duration_tail: str

    @cached_property
    def periods(self) -> dict[str, str]:
        return {phrase: period for period, phrases in self.phrases_by_period.items() for phrase in phrases}

    @cached_property
    def leading_periods(self) -> dict[str, str]:
        """Before a time the last word is enough, as in "Friday evening at 7", unless it means tomorrow."""
        short = {phrase.split()[-1]: period for phrase, period in self.periods.items()}
        return self.periods | {word: short[word] for word in short.keys() - {"morgen", "manana", "midi"}}

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        pieces = {
            "HOUR": f"(?:(?P<named>{any_of(self.named_hours)})|{{DIGITS}})",
            "OFFSET": f"(?P<offset>{any_of(self.named_minutes)}|{{NUMBER}})",
            "PERIOD": f"(?:,? (?P<period>{any_of(self.periods)}))?",
        }
        pattern = self.template
        for name, piece in (pieces | _SHARED).items():
            pattern = pattern.replace(f"{{{name}}}", piece)
        return re.compile(_START + pattern + _END)


def _periods_in_cldr(language: str, **more: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    names = day_periods(babel.Locale(language))
    of_cldr = {"am": ("morning",), "pm": ("afternoon",), "night": ("evening", "night")}
    return {
        period: (*(fold(name) for name, id in names.items() if id.startswith(ids)), *more.get(period, ()))
        for period, ids in of_cldr.items()
    }


CLOCKS = {
    "en": Clock(
        template=r"(?:(?<!from ){OFFSET}(?: minutes?| mins?)? (?P<way>past|(?<=[rs] )(?:after|before|till|to)"
        r"|(?:(?<=10~ )|(?<=[05]~{3} )|(?<=~{4} ))(?:after|to)(?= [0-9]{1,2}~)) )?"
        r"(?:12~*(?::00| o'clock)? (?=noon|midday|midnight))?{HOUR}"
        r"(?:(?<=~)[ -](?:oh )?(?P<late_minute>[0-9]{1,2}~++))?"
        r"(?: ?(?P<unit>o' ?clock|oclock)|(?<=[0-9:][0-9]{2}) ?(?P<hours>hours|hrs|h))?{MERIDIEM}{PERIOD}",
        named_hours={"noon": 12, "midday": 12, "midnight": 0},
        named_minutes={"half": 30, "quarter": 15, "a quarter": 15},
        backward=("to", "before", "till"),
        phrases_by_period={
            "am": ("in the morning", "this morning", "tomorrow morning"),
            "pm": (
                *("in the afternoon", "this afternoon", "tomorrow afternoon"),
                *("in the evening", "this evening", "tomorrow evening"),
            ),
            "night": ("at night", "tonight", "tomorrow night"),
        },
        twelve_hour=True,
        introduction="at|until|till",
        closing="or|on|today|tomorrow|sharp|next|this|[a-z]+day",
        range_opener="between|from|to",
        other_number="(?:priced|stands|valued|rated|capped|sold) at|within|in|after|for|takes|lasts",
        duration_tail="of|ago|later|long",
    ),
    "de": Clock(
        template=r"(?:{OFFSET}(?: minuten)? (?P<way>nach|vor) )?(?:(?P<toward>halb|dreiviertel) )?{HOUR}"
        r"(?:{GAP}(?:(?P<unit>uhr)(?: (?P<late_minute>[0-5][0-9]~*+|5~+)(?!\. ?\w))?|(?P<hours>h)))?{PERIOD}",
        named_hours={"mitternacht": 0, "mittag": 12},
        named_minutes={"viertel": 15, "halb": 30, "dreiviertel": 15},
        backward=("vor",),
        phrases_by_period={
            "am": ("morgens", "vormittags", "fruh", "am morgen", "am vormittag", "in der fruh"),
            "midday": ("mittags",),
            "pm": ("nachmittags", "abends", "am nachmittag", "am abend"),
            "night": ("nachts", "in der nacht"),
        },
        twelve_hour=False,
        introduction="um|gegen",
        closing="am|im|in|bei|an|statt|vorbei",
        range_opener="zwischen|von",
        other_number=r"in|innerhalb(?: von)?|binnen|fur|dauert|dauer|ca\.",
        duration_tail="vorher|vor|lang|spater",
    ),
    "fr": Clock(
        template=r"(?<!apres[- ]){HOUR}(?:{GAP}(?P<hours>heures?|h))?"
        r"(?:(?<=[hesit]) ?(?P<late_minute>[0-5][0-9]~*+|[0-9]~++)(?: ?min)?)?"
        r"(?: (?P<way>et|moins) {OFFSET}(?! ?h))?{PERIOD}",
        named_hours={"midi": 12, "minuit": 0},
        named_minutes={"quart": 15, "le quart": 15, "demi": 30, "demie": 30},
        backward=("moins",),
        phrases_by_period={
            "am": ("du matin",),
            "pm": ("de l'apres-midi", "de l'apres midi"),
            "night": ("du soir", "ce soir"),
        },
        twelve_hour=False,
        introduction="(?<!y )a|vers|des|partir de",
        closing="precises",
        range_opener="entre|de",
        other_number="sous|en|dans(?: les)?|pendant|dur[a-z]+(?: de)?|delai de|il y a|toutes les|environ"
        "|moins|moins de|plus de",
        duration_tail="avant|apres|a l'avance|plus|de route|sur",
    ),
    "es": Clock(
        template=r"(?:(?P<early_offset>(?:1~ )?cuarto|[0-9]{1,2}~++) para las? )?{HOUR}"
        r"(?:{GAP}(?P<hours>horas|hrs?|hs|h))?(?: (?P<way>y|menos|con) {OFFSET}(?![:.][0-9]| ?h))?"
        r"(?: (?P<unit>en punto))?{MERIDIEM}{PERIOD}",
        named_hours={"mediodia": 12, "medianoche": 0},
        named_minutes={"cuarto": 15, "1 cuarto": 15, "media": 30},
        backward=("menos",),
        phrases_by_period={
            "am": ("de la manana", "de la madrugada", "por la manana"),
            "midday": ("del mediodia",),
            "pm": ("de la tarde", "por la tarde"),
            "night": ("de la noche", "por la noche"),
        },
        twelve_hour=True,
        introduction="(?:a|desde|hasta|sobre|hacia|son|es|y|para|antes de|despues de|partir de) las?",
        closing="del?|el|en|hoy|manana|con|para",
        range_opener="(?:entre|de)(?: las?)?",
        other_number="en|durante|dura|cada|hace|(?:plazo|dentro|menos|mas) de",
        duration_tail="antes|despues|habiles|de (?:antelacion|anticipacion)",
    ),
    "nl": Clock(
        template=r"(?:{OFFSET}(?: minuten)? (?P<way>over|voor) )?(?:(?P<toward>half) )?{HOUR}"
        r"(?:{GAP}(?P<hours>uur|u)(?P<late_minute>[0-5][0-9])?)?{PERIOD}",
        named_hours={"middernacht": 0},
        named_minutes={"kwart": 15, "half": 30},
        backward=("voor",),
        phrases_by_period=_periods_in_cldr("nl", am=("'s morgens",), pm=("vanmiddag",), night=("vanavond",)),
        twelve_hour=False,
        introduction="om|rond|vanaf",
        closing="op|in|bij|aan|precies",
        range_opener="tussen|van",
        other_number="binnen|over|na|duurt|ongeveer|elke",
        duration_tail="geleden|later|lang|van tevoren|per",
    ),
    "it": Clock(
        template=r"{HOUR}(?: (?P<way>e|meno) {OFFSET}(?![:.][0-9]))?(?: (?P<unit>in punto))?{PERIOD}",
        named_hours={"mezzogiorno": 12, "mezzanotte": 0},
        named_minutes={"1~ quarto": 15, "mezza": 30, "mezzo": 30},
        backward=("meno",),
        phrases_by_period=_periods_in_cldr("it", am=("del mattino",), night=("della sera",)),
        twelve_hour=False,
        introduction="(?:alle|dalle|verso le|entro le|sono le)(?: ore)?|ore",
        closing="di|del|della|in|presso|a|al|con|per|circa|oggi|domani|[a-z]+di|sabato|domenica",
        range_opener="(?:tra|fra) le|dalle",
        other_number="dura|ogni",
        duration_tail="ore|minuti",
    ),
    "pt": Clock(
        template=r"{HOUR}(?:{GAP}(?P<hours>horas?|hrs?|hs|h))?"
        r"(?:(?<=h) ?(?P<late_minute>[0-5][0-9])(?: ?min)?)?"
        r"(?: (?P<way>e) {OFFSET}(?![:.][0-9]| ?h))?{PERIOD}",
        named_hours={"meio-dia": 12, "meio dia": 12, "meia-noite": 0, "meia noite": 0},
        named_minutes={"meia": 30, "1~ quarto": 15},
        backward=(),
        phrases_by_period=_periods_in_cldr("pt"),
        twelve_hour=False,
        introduction="as|das|pelas",
        closing="d[aeo]|n[ao]|em|hoje|amanha|com|para",
        range_opener="entre(?: as)?|das",
        other_number="em|em ate|durante|dura|cada|ha|por|(?:prazo|dentro|menos|mais) de",
        duration_tail="antes|depois|uteis|de antecedencia",
    ),
}


def spelled_as_digits(folded: str, language: str) -> str:
    """Numbers below 60 in digits, filled up with "~" to keep the offsets: "two" becomes "2~~"."""
    parts = _WORDS.split(folded.replace("~", " "))
    parts[1::2] = [_as_digits(words, language) for words in parts[1::2]]
    return "".join(parts)


@lru_cache(maxsize=4096)
def _as_digits(words: str, language: str) -> str:
    number = None if words == "meia" else cardinal(words, language)  # half, though also a phone number's six
    if number is not None and number < 60:
        return str(number).ljust(len(words), "~")
    return words if words.isalpha() else _WORD.sub(lambda word: _as_digits(word[0], language), words)
