from datetime import time

import pytest

from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.reading.times import format_time, read_times, restyle_time

# Each text with its times. A bar joins the two readings of one.
TIMES = {
    "en-US": {
        "at 2:30 pm, 2:30PM, 2.30 p.m. or **2:30**\u202fPM": "14:30 14:30 14:30 14:30",
        "2:30": "02:30|14:30",
        "14:30, 09:15, 0:05, 24:00": "14:30 09:15 00:05 00:00",
        "12 am, 12:15 pm": "00:00 12:15",
        "noon, 12 noon, midnight": "12:00 12:00 00:00",
        "three o'clock": "03:00|15:00",
        "seven thirty pm, eight forty-five a.m., nine oh five am": "19:30 08:45 09:05",
        "half past two": "02:30|14:30",
        "a quarter to one in the afternoon": "12:45",
        "ten past nine in the morning": "09:10",
        "at ten to five.": "04:50|16:50",
        "20 minutes past 6 pm": "18:20",
        "at 8 in the evening or at 11 at night or at 2 at night": "20:00 23:00 02:00",
        "See you at 3 on Monday": "03:00|15:00",
        "at 14.30 on Monday": "14:30",
        "2-4pm": "14:00 16:00",
        "11:00–1:00 PM": "11:00 13:00",
        "2:30-3:30": "02:30|14:30 03:30|15:30",
        "from nine to five pm": "09:00 17:00",
        "from 9 to 5 pm": "09:00 17:00",
        "between 2 and 4 pm": "14:00 16:00",
        "March 14 - 2 pm": "14:00",
        "3/14 - 2 pm, table for 2 and 7 pm": "14:00 19:00",
        "2027-03-14T14:30:00+01:00 2027-03-14T15:30:00.000Z": "14:30 15:30",
        "1430 hrs, 730pm, 7:30p": "14:30 19:30 19:30",
        "tonight at 8 or Friday morning at 9:30": "20:00 09:30",
        "12:00 noon, 1140 a.m., 10 mins past 7 pm": "12:00 11:40 19:10",
        "13:00:00-14:00:00 or 2027-03-14T15:00:00-05:00": "13:00 14:00 15:00",
        "14:30hrs": "14:30",
        "Time:14:30": "14:30",
        "Good afternoon. A 1:1 at 3 locations, 16:9, a ratio of 1:10, $2.30, 25:00, 9:75": "",
        "priced at 12.50. Five to ten people. Which one am I? We have 2 amps, 5 after 3 days": "",
        "We are 2 a month short; the balance stands at 5.": "",
    },
    "de": {
        "um 14:30 Uhr, 14.30 Uhr, 14 Uhr 30, 9 Uhr": "14:30 14:30 14:30 09:00",
        "9:30 am Montag": "09:30",
        "halb drei": "02:30|14:30",
        "um halb 3 nachmittags": "14:30",
        "Viertel nach drei, Viertel vor eins": "03:15|15:15 00:45|12:45",
        "fünf vor halb acht": "07:25|19:25",
        "dreiviertel acht": "07:45|19:45",
        "acht Uhr abends, vierzehn Uhr dreißig": "20:00 14:30",
        "abends um 8 Uhr": "20:00",
        "von 9 bis 17 Uhr": "09:00 17:00",
        "9.30–11.00 Uhr": "09:30 11:00",
        "um Mitternacht, 12 Uhr mittags": "00:00 12:00",
        "um 14.30 am Montag": "14:30",
        "am 14.03.2027 um 5 % teurer, innerhalb von 24 h, eine Uhr, 2 Uhren, 24h Service": "",
    },
    "fr": {
        "à 14 h 30, 14h30, 9h, 14 heures, 14:30": "14:30 14:30 09:00 14:00 14:30",
        "à midi, minuit et demi": "12:00 00:30",
        "à trois heures et quart": "03:15|15:15",
        "huit heures moins le quart du soir": "19:45",
        "à 2 h de l’après-midi": "14:00",
        "quatorze heures trente": "14:30",
        "de 9 h à 17 h": "09:00 17:00",
        "entre 9h et 10h30": "09:00 10:30",
        "cet après-midi, sous 24 h, pendant 2 heures, 24 h/24, à 5 €, 2 heures avant, il y a 3 heures": "",
    },
    "es": {
        "a las 14:30, 14:30 h, 2:30 p. m., 14.30 horas": "14:30 14:30 14:30 14:30",
        "a las tres y media": "03:30|15:30",
        "a las cinco menos cuarto de la tarde": "16:45",
        "mañana a las 3": "03:00|15:00",
        "a la una en punto": "01:00|13:00",
        "a las 9 de la mañana o a las 10 de la noche": "09:00 22:00",
        "al mediodía, a medianoche": "12:00 00:00",
        "un cuarto para las tres": "02:45|14:45",
        "entre las 9 y las 17 horas": "09:00 17:00",
        "en 24 horas, las 3 velas, 2 horas antes, una de las dos.": "",
    },
}


@pytest.mark.parametrize(
    ("tag", "text", "times"), [(tag, *case) for tag, cases in TIMES.items() for case in cases.items()]
)
def test_times(tag, text, times):
    found = read_times(text, get_locale(tag))
    assert ["|".join(f"{moment:%H:%M}" for moment in each.readings) for each in found] == times.split()


@pytest.mark.parametrize(
    ("tag", "written"), [("en-US", "2:30 PM"), ("en-GB", "14:30"), ("de", "14:30"), ("fr-CA", "14 h 30")]
)
def test_format(tag, written):
    assert format_time(time(14, 30), get_locale(tag)) == written


@pytest.mark.parametrize(
    ("tag", "old", "new"),
    [
        ("en", "9am", "2:30pm"),
        ("en", "9:15 A.M.", "2:30 P.M."),
        ("en", "16:00", "14:30"),
        ("en", "noon", "2:30 PM"),
        ("de", "9.15 Uhr", "14.30 Uhr"),
        ("fr", "9 h", "14 h 30"),
        ("fr", "9h15", "14h30"),
    ],
)
def test_restyle(tag, old, new):
    locale = get_locale(tag)
    assert restyle_time(read_times(old, locale)[0], time(14, 30), locale) == new
