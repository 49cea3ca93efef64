"""The text that a spreadsheet cell's value stands for."""

import re
from datetime import datetime, time, timedelta
from decimal import Decimal

# How xlsx stores a control character, such as the carriage return in pasted text.
ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-Fa-f])_")
# A number format that makes an id: 00000, 000-0000 or "INV-"0000.
ID_FORMAT = re.compile(r'(?:"[^"0]*"|\\[^0]|[-() 0])+')


def cell_text(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case str():
            return ESCAPED_CONTROL.sub(lambda escape: chr(int(escape[1], 16)), value)
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float():
            return _number(value, number_format)
        case datetime():
            day = value.date().isoformat()
            return day if value.time() == time.min else f"{day}T{_clock(value.time())}"
        case time():
            return _clock(value)
        case timedelta():
            return _duration(value)
        case _:
            return str(value)


def _number(value: float, number_format: str) -> str:
    if value != int(value):
        # A spreadsheet keeps 15 digits. More would show 3 × 19.99 as 59.969999999999999.
        return f"{Decimal(f'{value:.15g}'):f}"
    digits = str(int(Decimal(str(value))))
    if value >= 0 and "00" in number_format and ID_FORMAT.fullmatch(number_format):
        return _id(digits, number_format)
    return digits


def _id(digits: str, number_format: str) -> str:
    start, *afters = re.sub(r'["\\]', "", number_format).split("0")
    digits = digits.zfill(len(afters))
    spare = len(digits) - len(afters)
    placed = (digit + after for digit, after in zip(digits[spare:], afters, strict=True))
    return start + digits[:spare] + "".join(placed)


def _clock(value: time) -> str:
    return value.isoformat("auto" if value.second or value.microsecond else "minutes")


def _duration(value: timedelta) -> str:
    hours, rest = divmod(abs(value), timedelta(hours=1))
    sign = "-" if value < timedelta(0) else ""
    return f"{sign}{hours:02}{_clock((datetime.min + rest).time())[2:]}"
