"""The days of the week that a text names, one by one or as "Monday to Friday"."""

import re
from functools import cache

from reviewloop.engine.reading.calendar_words import any_of, weekday_names
from reviewloop.engine.reading.folding import fold

_SEVERAL = {
    r"week ?days?|werktags|en semaine": range(5),
    r"weekends?|wochenenden?|fin(?:es)? de semana": range(5, 7),
    r"daily|every ?day|(?:seven|7) days a week|24/7|taglich|tous les jours|todos los dias": range(7),
}


def read_weekdays(text: str, language: str) -> set[int]:
    """From 0 for Monday. A short name needs its capital, since "sun" and "sat" are words too."""
    folded = fold(text)
    names = weekday_names(language, "abbreviated")
    days = {day for words, some in _SEVERAL.items() if re.search(rf"\b(?:{words})\b", folded) for day in some}
    for found in _pattern(language).finditer(folded):
        if found[1] in weekday_names(language, "wide") or text[found.start()].isupper():
            first = names[found[1]]
            length = (names[found[2] or found[1]] - first) % 7 + 1
            days.update((first + step) % 7 for step in range(length))
    return days


@cache
def _pattern(language: str) -> re.Pattern[str]:
    day = rf"({any_of(weekday_names(language, 'abbreviated'))})s?\b\.?"
    return re.compile(rf"\b{day}(?:(?: ?[-–→] ?| (?:to|through|thru|till|until|bis|au?|al|tot|t/m) ){day})?")
