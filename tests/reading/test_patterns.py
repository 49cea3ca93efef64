"""Before Python 3.11.5, as in Debian 12, `(?:…)*+` keeps what its last, failed try had read.

So "$140." was no amount there. `(?>…)*+` means the same, and is right everywhere.
"""

import re
from importlib import import_module
from pathlib import Path
from re import _parser

import pytest

ROOT = Path(__file__).parents[2]
SAFE_TO_REPEAT = {_parser.ATOMIC_GROUP, _parser.LITERAL, _parser.NOT_LITERAL, _parser.IN, _parser.ANY}


def repeats_a_plain_group(node):
    if isinstance(node, tuple) and node and node[0] is _parser.POSSESSIVE_REPEAT:
        *_, repeated = node[1]
        if len(repeated) != 1 or repeated[0][0] not in SAFE_TO_REPEAT:
            return True
    return isinstance(node, tuple | list | _parser.SubPattern) and any(map(repeats_a_plain_group, node))


@pytest.mark.parametrize(("pattern", "is_unsafe"), [(r"x|(1(?:\.\d)*+)", True), (r"1(?>\.\d)*+\s++", False)])
def test_an_unsafe_repeat_is_found(pattern, is_unsafe):
    assert repeats_a_plain_group(_parser.parse(pattern)) == is_unsafe


def test_a_group_that_repeats_possessively_is_atomic():
    files = [file for package in ("reviewloop", "escalations") for file in (ROOT / package).rglob("*.py")]
    using_re = [file for file in files if "import re" in file.read_text(encoding="utf-8").splitlines()]
    names = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in using_re]
    constants = [value for name in names for value in vars(import_module(name)).values()]
    compiled = [value for value in constants if isinstance(value, re.Pattern)]
    unsafe = [one.pattern for one in compiled if repeats_a_plain_group(_parser.parse(one.pattern, one.flags))]
    assert compiled
    assert unsafe == []
