import pytest

from reviewloop.engine.errors import BadInput
from reviewloop.runtime.files.items import read_items


def rows(name, content):
    return read_items(name, content.encode() if isinstance(content, str) else content)


def items(name, content):
    return [row.item for row in rows(name, content)]


def refusal(name, content, kind=BadInput):
    with pytest.raises(kind) as caught:
        rows(name, content)
    return str(caught.value)
