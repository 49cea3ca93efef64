from datetime import date

import pytest

from reviewloop.engine.reading.dates import format_date, read_dates, restyle_date, weekday_name
from reviewloop.engine.reading.locales import get_locale

US = get_locale("en-US")
SUNDAY = date(2027, 3, 14)

# Each text with its dates, as month-day or year-month-day.
DATES = {
    "en-US": {
        "Due March 14, 2027.": "2027-3-14",
        "Mar. 14th 2027, Sept 3 and DEC 1": "2027-3-14 9-3 12-1",
        "March 14,2027": "2027-3-14",
        "**March 14**, 2027 or March **15**, <b>2027</b>": "2027-3-14 2027-3-15",
        "March 14<sup>th</sup>, 2027": "2027-3-14",
        "by March\n14, 2027": "2027-3-14",
        "the 14th of March, 2027": "2027-3-14",
        "the 14th day of March 2027": "2027-3-14",
        "the twenty-first of May, March the third, June first": "5-21 3-3 6-1",
        "14-Mar-27, 14MAR2027, Mar 14 '27, 2027-Mar-14": "2027-3-14 2027-3-14 2027-3-14 2027-3-14",
        "2027-03-14T09:30:00Z and 2027/3/15": "2027-3-14 2027-3-15",
        "3/4/27, 03-04-2027, 14/3/2027": "2027-3-4 2027-3-4 2027-3-14",
        "3/1/2027-3/5/2027": "2027-3-1 2027-3-5",
        "on 3/4 or 3/5": "3-4 3-5",
        "January, 5 2019; 14th, March 2027; March 14 (2026)": "2019-1-5 2027-3-14 2026-3-14",
        "5 / 3 / 2018, second of Aug, back on 4-22": "2018-5-3 8-2 4-22",
        "In March, 14 people came on 10-15 buses": "",
        "Due: 3/14": "3-14",
        "March 3-5, 2027": "2027-3-3 2027-3-5",
        "March 3 - 5 items": "3-3",
        "March 30 - April 2, 2027": "3-30 2027-4-2",
        "March 14 - 2 pm": "3-14",
        "Room 2 March 14, 2027": "2027-3-14",
        "Invoice 12\nMarch 14": "3-14",
        "5 March 10:00": "3-5",
        "On March 14, 1500 people came": "3-14",
        "Due March 14. 2027 is near": "3-14",
        "March 14, 2027 $120": "2027-3-14",
        "on 5 may at noon": "5-5",
        "February 30, 2027, April 31, 13/13/2027, 2027-13-01": "2027-2-30 4-31 2027-13-13 2027-13-1",
        "March 14, 20277": "20277-3-14",
        "We may. Section 5 may apply. You may first ask. These 2 may differ.": "",
        "1. May we suggest a lamp?": "",
        "March 2027, in May 20% off, since 03/2027": "",
        "We open in March. 14 people came.": "",
        "Plans for March\n1. Paint": "",
        "Open 24/7, add 1/2 cup, rated 4/5, a 50/50 split, 3/16 inch, expires 12/27": "",
        "v1.2.27, 3.11.12, version 10.11.12, 192.168.1.10, 10.1.20.27": "",
        "555-12-2027, 1-800-12-2027, INV-2027-03-14, #2027-03-14": "",
        "https://blog.example/2027/03/14/may-5": "",
    },
    "en-GB": {"3/4/2027 and 3/14/2027": "2027-4-3 2027-3-14", "3–5 March 2027": "2027-3-3 2027-3-5"},
    "en-CA": {"03/04/2027": "2027-3-4"},
    "fr-CA": {"03/04/2027": "2027-4-3"},
    "de": {
        "am 14. März 2027": "2027-3-14",
        "14.März, 3. Okt. 2027, 1. Jänner, 2. Maerz": "3-14 2027-10-3 1-1 3-2",
        "14.03.2027, 4.3.27, 14. 3. 2027": "2027-3-14 2027-3-4 2027-3-14",
        "bis 14.3. bitte": "3-14",
        "am ersten Mai und am einunddreißigsten Dezember, am fünften Juni": "5-1 12-31 6-5",
        "vom 3. bis 5. März 2027": "2027-3-3 2027-3-5",
        "14. März 14 Uhr": "3-14",
        "Abschnitt 3.2. gilt um 14.10. Im März 2027 sind es 1.200,50 €": "",
        "im Mai 14 Tage, ein Mai": "",
    },
    "fr": {
        "le 14 mars 2027": "2027-3-14",
        "le 1er août, le 1ᵉʳ avril, le 3 févr. 2027, le 2 decembre": "8-1 4-1 2027-2-3 12-2",
        "le premier mai et le vingt et un juin": "5-1 6-21",
        "le 14/03": "3-14",
        "du 3 au 5 mars": "3-3 3-5",
        "un mars pluvieux, dix-sept 20 fois, en mai 2027": "",
    },
    "es": {
        "el 14 de marzo de 2027": "2027-3-14",
        "1º de mayo del 2027, 1.º de junio, 3 sept 2027": "2027-5-1 6-1 2027-9-3",
        "el primero de mayo y el treinta y uno de diciembre": "5-1 12-31",
        "marzo 14 de 2027": "2027-3-14",
        "15 de marzo de 2.026": "2026-3-15",
        "del 3 al 5 de marzo": "3-3 3-5",
        "mar 16 de marzo": "3-16",
        "en marzo de 2027, 1 set de velas": "",
    },
}


@pytest.mark.parametrize(
    ("tag", "text", "dates"), [(tag, *case) for tag, cases in DATES.items() for case in cases.items()]
)
def test_dates(tag, text, dates):
    found = read_dates(text, get_locale(tag))
    assert [f"{each.year or ''}-{each.month}-{each.day}".lstrip("-") for each in found] == dates.split()


@pytest.mark.parametrize(
    ("tag", "text", "written", "weekday"),
    [
        ("en", "On **Sunday**, March 14.", "Sunday**, March 14", 6),
        ("en", "Tues. 3/16", "Tues. 3/16", 1),
        ("en", "Monday the 15th of March", "Monday the 15th of March", 0),
        ("en", "March 14, 2027 (Sunday).", "March 14, 2027 (Sunday)", 6),
        ("en", "March 14, 2027, a Sunday.", "March 14, 2027, a Sunday", 6),
        ("en", "Sunday (March 14).", "Sunday (March 14)", 6),
        ("en", "We close on Friday. March 14 is free.", "March 14", None),
        ("en", "She sat 14 March out", "14 March", None),
        ("de", "Sonntag, den 14. März 2027", "Sonntag, den 14. März 2027", 6),
        ("de", "So., 14.03.2027", "So., 14.03.2027", 6),
        ("de", "So der 14. März", "14. März", None),
        ("fr", "le dimanche 14 mars", "dimanche 14 mars", 6),
        ("es", "miércoles, 17 de marzo", "miércoles, 17 de marzo", 2),
    ],
)
def test_weekdays(tag, text, written, weekday):
    (mention,) = read_dates(text, get_locale(tag))
    assert (mention.text, mention.weekday) == (written, weekday)


@pytest.mark.parametrize(
    ("text", "exists", "same_day", "matches"),
    [
        ("Sunday, March 14", True, True, True),
        ("Monday, March 14, 2027", True, True, False),
        ("March 14, 2026", True, False, False),
        ("Feb 29", True, False, False),
        ("Feb 29, 2027", False, False, False),
        ("13/13/2027", False, False, False),
    ],
)
def test_comparing(text, exists, same_day, matches):
    (mention,) = read_dates(text, US)
    assert (mention.exists, mention.same_day(SUNDAY), mention.matches(SUNDAY)) == (exists, same_day, matches)


@pytest.mark.parametrize(
    ("tag", "old", "new"),
    [
        ("en-US", "Friday, April 2nd, 2026", "Sunday, March 14th, 2027"),
        ("en-US", "Fri, Apr. 2", "Sun, Mar. 14"),
        ("en-US", "04/02/26", "03/14/27"),
        ("en-US", "2026-11-12", "2027-03-14"),
        ("en-US", "second of April", "14th of March"),
        ("de", "Freitag, den 2. April", "Sonntag, den 14. März"),
        ("de", "2. Okt. 2026", "14. März 2027"),
        ("de", "02.04.", "14.03."),
        ("fr", "1er avril 2026", "14 mars 2027"),
        ("es", "2 de abril de 2026", "14 de marzo de 2027"),
    ],
)
def test_restyle(tag, old, new):
    locale = get_locale(tag)
    assert restyle_date(read_dates(old, locale)[0], SUNDAY, locale) == new


def test_names():
    assert format_date(SUNDAY, US) == "March 14, 2027"
    assert weekday_name(SUNDAY, get_locale("de")) == "Sonntag"
