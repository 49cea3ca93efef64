import json
import re
import sys
from pathlib import Path
from typing import Any, NoReturn

from tqdm import tqdm

from reviewloop.engine.rubric import Rubric
from reviewloop.runtime.files.items import Row, read_items
from reviewloop.runtime.files.text import read_bytes

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def items_in(path: Path, rubric: Rubric) -> list[Row]:
    return read_items(str(path), read_bytes(path), rubric=rubric)


def result(line: str) -> None:
    """A draft's control characters are shown, not obeyed."""
    print(_CONTROL.sub(lambda found: repr(found[0])[1:-1], line.replace("\r\n", "\n")))


def json_result(data: Any) -> None:
    print(json.dumps(data))


def remark(line: str) -> None:
    print(line, file=sys.stderr)


def progress(total: int, *, shown: bool = True) -> "tqdm[NoReturn]":
    """Appears only once the work has taken a while, and seldom when it goes to a log."""
    every = 0.2 if sys.stderr.isatty() else 2
    return tqdm(total=total, unit="item", delay=2, leave=False, mininterval=every, disable=not shown)
