"""No-break spaces in the layout of a YAML file."""

import pytest

from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.engine.yaml_files.writing import rewritten

# Each _ is a space of the layout, and each ~ a no-break space within a text.
FILE = """\
slug:_shop__# ours
context:_|_
__total:~120~€,~or
__~~- less
criteria:_
__-_id:_words
____check:_contains_
____phrases:
______-_Total:~120
______-_"~a,~b:~c~"
__-_{_id:_tone,_judge:_Be kind~and brief_}
__-_id:_long
____judge:_Pay 5~€,~or
______nothing.
""".replace("~", "\xa0")


@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_they_read_as_plain_ones_but_stay_within_texts(space, newline):
    assert read_document(FILE.replace("_", space).replace("\n", newline)).data == {
        "slug": "shop",
        "context": "total:\xa0120\xa0€,\xa0or\n\xa0\xa0- less\n",
        "criteria": [
            {"id": "words", "check": "contains", "phrases": ["Total:\xa0120", "\xa0a,\xa0b:\xa0c\xa0"]},
            {"id": "tone", "judge": "Be kind\xa0and brief"},
            {"id": "long", "judge": "Pay 5\xa0€,\xa0or nothing."},
        ],
    }


def test_a_file_that_is_sound_only_with_them_keeps_them():
    assert read_document("a: b, c:\xa0d").data == {"a": "b, c:\xa0d"}


def test_a_change_keeps_such_a_files_comments():
    source = FILE.replace("_", "\xa0")
    assert "# ours" in rewritten(source, read_document(source).data | {"name": "Shop"})
