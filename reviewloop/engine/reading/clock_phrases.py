"""How each language tells the time."""

import re
from dataclasses import dataclass

from reviewloop.engine.reading.calendar_words import any_of
from reviewloop.engine.reading.number_words import cardinal

_WORDS = re.compile(
    r"(?<![a-z])(?:(?:twenty|thirty|forty|fifty|dix|vingt|trente|quarante|cinquante|treinta|cuarenta|cincuenta)"
    r"(?:[ -]| y | et )[a-z]+|[a-zß]{2,})"
)
_NUMBER = r"[0-9]{1,2}~*+"
_START = r"(?:(?<![^\W_])|(?<=[0-9]t))"
_END = r"(?![^\W_]|[.,:][0-9]| ?[%€$])"
_GAP = r"[*_]{0,3} ?[*_]{0,3}"
_DIGITAL = (
    rf"(?P<hour>{_NUMBER})"
    r"(?:(?:(?P<colon>:)|\.)(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2})(?:\.[0-9]{1,9})?)?(?:z\b)?)?"
)
_MERIDIEM = rf"(?:{_GAP}(?P<meridiem>[ap](?:\. ?m\.|\.? ?m)))?"


def spelled_as_digits(folded: str, language: str) -> str:
    """Numbers below 60 in digits, filled up with "~" to keep the offsets: "two" becomes "2~~"."""

    def as_digits(words: str) -> str | None:
        number = cardinal(words, language)
        return str(number).ljust(len(words), "~") if number is not None and number < 60 else None

    def replace(match: re.Match[str]) -> str:
        return as_digits(match[0]) or re.sub(r"[a-zß]+", lambda word: as_digits(word[0]) or word[0], match[0])

    return _WORDS.sub(replace, folded.replace("~", " "))


@dataclass(frozen=True)
class Clock:
    """`pattern` finds candidates, and the other patterns judge the words around them."""

    pattern: re.Pattern[str]
    named_hours: dict[str, int]
    minutes: dict[str, int]
    backward: tuple[str, ...]
    periods: dict[str, str]  # "a", "p", "midday" or "night"
    twelve_hour: bool
    introduction: re.Pattern[str]
    closing: re.Pattern[str]
    not_a_time: re.Pattern[str]
    numbered: re.Pattern[str]


def _clock(
    template: str,
    *,
    named_hours: dict[str, int],
    minutes: dict[str, int],
    backward: tuple[str, ...],
    periods: dict[str, str],
    twelve_hour: bool,
    introduction: str,
    closing: str,
    not_a_time: str,
) -> Clock:
    period_of = {phrase: half_day for half_day, phrases in periods.items() for phrase in phrases.split(", ")}
    pattern = (
        template.replace("HOUR", f"(?:(?P<named>{any_of(named_hours)})|{_DIGITAL})")
        .replace("MINUTES", f"{any_of(minutes)}|{_NUMBER}")
        .replace("PERIOD", f"(?:,? (?P<period>{any_of(period_of)}))?")
    )
    return Clock(
        pattern=re.compile(_START + pattern + _END),
        named_hours=named_hours,
        minutes=minutes,
        backward=backward,
        periods=period_of,
        twelve_hour=twelve_hour,
        introduction=re.compile(rf"(?:\b(?:{introduction})|@) [*_]*\Z"),
        closing=re.compile(rf"[*_]*(?:[.,;!?)]|\r?\n|\Z| (?:{closing})\b)"),
        not_a_time=re.compile(rf"\b(?:{not_a_time}):? [*_]*\Z"),
        numbered=re.compile(
            r"(?:\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|room|week|day|raum|salle|sala)[a-z]*\.? |-)\Z"
        ),
    )


CLOCKS = {
    "en": _clock(
        r"(?:(?P<offset>MINUTES)(?: minutes?)? (?P<way>past|after|(?:(?<=quarter )|(?<=minutes ))(?:to|before|till)"
        r"|(?<=~ )to(?= [0-9]{1,2}~)) )?(?:12 (?=noon|midnight))?HOUR"
        rf"(?:(?<=~)[ -](?:oh )?(?P<late_minute>[0-9]{{1,2}}~+))?(?: ?(?P<unit>o' ?clock|oclock))?{_MERIDIEM}PERIOD",
        named_hours={"noon": 12, "midday": 12, "midnight": 0},
        minutes={"half": 30, "quarter": 15, "a quarter": 15},
        backward=("to", "before", "till"),
        periods={
            "a": "in the morning, this morning, tomorrow morning",
            "p": "in the afternoon, in the evening, this afternoon, this evening, tomorrow afternoon, "
            "tomorrow evening",
            "night": "at night, tonight",
        },
        twelve_hour=True,
        introduction="at|until|till|it's|it is",
        closing="on|today|tomorrow|sharp|next|this|[a-z]+day",
        not_a_time="ratio(?: of| is)?|scale(?: of)?|scored?(?: of| was)?|john|psalm|verse",
    ),
    "de": _clock(
        r"(?:(?P<offset>MINUTES)(?: minuten)? (?P<way>nach|vor) )?(?P<halb>halb |(?P<three_quarters>dreiviertel ))?HOUR"
        rf"(?:{_GAP}(?:(?P<unit>uhr)(?: (?P<late_minute>[0-5][0-9]~*+)(?![.] ?[a-z0-9]))?|(?P<hours>h)))?PERIOD",
        named_hours={"mitternacht": 0, "mittag": 12},
        minutes={"viertel": 15},
        backward=("vor",),
        periods={
            "a": "morgens, vormittags, fruh, am morgen, am vormittag, in der fruh",
            "p": "nachmittags, abends, am nachmittag, am abend",
            "midday": "mittags",
            "night": "nachts, in der nacht",
        },
        twelve_hour=False,
        introduction="um|gegen",
        closing="am|im|in|bei|an|statt|vorbei",
        not_a_time="in|innerhalb(?: von)?|binnen|fur|dauert|dauer|ca\\.|massstab|maßstab|verhaltnis",
    ),
    "fr": _clock(
        rf"HOUR(?:{_GAP}(?P<hours>heures?|h))?(?:(?<=[hesit]) ?(?P<late_minute>[0-5][0-9]~*+|[0-9]~+)(?: min)?)?"
        r"(?: (?P<late_way>et|moins) (?P<late_offset>MINUTES)(?! ?h))?PERIOD",
        named_hours={"midi": 12, "minuit": 0},
        minutes={"quart": 15, "le quart": 15, "demi": 30, "demie": 30},
        backward=("moins",),
        periods={"a": "du matin", "p": "de l'apres-midi, de l'apres midi", "night": "du soir, ce soir"},
        twelve_hour=False,
        introduction="a|vers|des|partir de",
        closing="precises",
        not_a_time="sous|en|dans(?: les)?|pendant|durant|dure|dur[a-z]+(?: de)?|delai de|il y a|toutes les|environ"
        "|moins de|plus de|echelle",
    ),
    "es": _clock(
        rf"(?:(?P<offset>MINUTES) (?P<way>para) las? )?HOUR(?:{_GAP}(?P<hours>horas|hrs?|hs|h))?"
        r"(?: (?P<late_way>y|menos|con) (?P<late_offset>MINUTES)(?![:.][0-9]| ?h))?"
        rf"(?: (?P<unit>en punto))?{_MERIDIEM}PERIOD",
        named_hours={"mediodia": 12, "medianoche": 0},
        minutes={"cuarto": 15, "un cuarto": 15, "media": 30},
        backward=("menos", "para"),
        periods={
            "a": "de la manana, de la madrugada, por la manana",
            "p": "de la tarde, por la tarde",
            "midday": "del mediodia",
            "night": "de la noche, por la noche",
        },
        twelve_hour=True,
        introduction="(?:a|de|desde|hasta|sobre|hacia|son|es|entre|y|para) las?",
        closing="del?|el|en|hoy|manana|con|para",
        not_a_time="en|durante|dura|de|cada|hace|escala",
    ),
}
