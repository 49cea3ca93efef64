import csv
from decimal import Decimal
from itertools import count, islice

import pytest

from reviewloop.runtime.files.export import csv_lines


def test_excel_gets_a_mark_and_crlf():
    lines = csv_lines(["id", "name", "note"], [["00123", 'Zoë "Z"\nAdler', None]])
    assert "".join(lines) == '\ufeffid,name,note\r\n00123,"Zoë ""Z""\nAdler",\r\n'


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", "  =1", "\n=1", "\xa0=1"])
def test_text_is_never_a_formula(text):
    header, row = csv_lines([text], [[text]])
    assert list(csv.reader([header[1:], row])) == [[f"'{text}"]] * 2


def test_numbers_stay_numbers():
    assert list(csv_lines("abcd", [[-1, -1.5, Decimal("-0.10"), "a=b"]]))[1] == "-1,-1.5,-0.10,a=b\r\n"


def test_rows_are_streamed():
    assert list(islice(csv_lines(["n"], ([n] for n in count())), 1, 3)) == ["0\r\n", "1\r\n"]
