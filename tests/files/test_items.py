import subprocess
import sys

import pytest

from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.requests.item import Item
from reviewloop.runtime.files.items import MAX_FILE_BYTES
from reviewloop.runtime.files.limits import MAX_ROWS
from reviewloop.runtime.files.text import decode
from tests.files.reading import items, refusal


@pytest.mark.parametrize("name", ["a.JSONL", "a.ndjson", "a.json", "/dev/stdin", "my.files/items"])
def test_names_that_mean_json(name):
    assert items(name, '{"input": {"a": 1}}') == [Item({"a": 1})]


@pytest.mark.parametrize("name", ["a.xls", "a.ods", "a.numbers"])
def test_another_format_is_told_what_to_save_as(name):
    assert "save it as an Excel Workbook (.xlsx)" in refusal(name, b"a,b\n1,2")


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.xlsx", ""), ("a.csv", "\ufeff"), ("a.csv", ",,\r\n"), ("a.jsonl", "\n \n"), ("a.json", "[ ]")],
)
def test_an_empty_file_is_refused(name, content):
    assert refusal(name, content) == f"{name}: the file is empty; it holds no items"


@pytest.mark.trial
def test_limits():
    assert "20 MB" in refusal("a.csv", b"a" * (MAX_FILE_BYTES + 1), TooLarge)
    assert "100,000 rows" in refusal("a.csv", "a\n" + "1\n" * (MAX_ROWS + 1), TooLarge)
    assert "100,000 items" in refusal("a.jsonl", '{"input":{}}\n' * (MAX_ROWS + 1), TooLarge)


def test_decode_drops_only_the_byte_order_mark():
    assert decode("a.txt", "\ufeffZoë\r\n".encode()) == "Zoë\r\n"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("a\r\nb\r\nZoë".encode("cp1252"), 3),
        (b"\xef\xbb\xbfa\n\xeb", 2),
        ("a\nb".encode("utf-16"), 1),
        ("a\nb".encode("utf-16-le"), 1),
        ("a\nb".encode("utf-16-be"), 1),
    ],
)
def test_decode_refuses_other_encodings(content, line):
    with pytest.raises(BadInput, match=rf'a\.csv, line {line}: .*"CSV UTF-8"'):
        decode("a.csv", content)
    with pytest.raises(BadInput, match=rf"a\.yaml, line {line}: .*save it as UTF-8$"):
        decode("a.yaml", content)


def test_openpyxl_loads_only_for_a_workbook():
    script = "import sys, reviewloop.runtime.files.items; sys.exit('openpyxl' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
