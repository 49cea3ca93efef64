import re
import sys
from typing import Any, NoReturn

from tqdm import tqdm

from reviewloop.engine.exact_json import write_json

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """A draft's control characters are shown, not obeyed. So is whatever else XML cannot hold."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text.replace("\r\n", "\n"))


def result(line: str) -> None:
    print(printable(line))


def json_result(data: Any) -> None:
    print(write_json(data))


def remark(line: str) -> None:
    print(printable(line), file=sys.stderr)


def progress(total: int | None) -> "tqdm[NoReturn]":
    """Appears only once the work has taken a while, and seldom when it goes to a log."""
    every = 0.2 if sys.stderr.isatty() else 2
    return tqdm(total=total, unit="item", delay=2, leave=False, mininterval=every)
