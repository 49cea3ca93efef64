"""How many things a sentence lists, in itself or in the lines below it."""

import re

_LAST_TWO = re.compile(r",? (?:and|or|und|oder|et|ou|y|en|e|&) ")
_BRACKETS = re.compile(r" ?\([^()]*\)")
_LEAD = re.compile(r"(?i)(?:on|in|at|after|before|when|if|however|also|yesterday|today)\b")
_TWO_NAMES = re.compile(r"\b[A-ZÀ-Þ]\w+(?:, \d\d?,)? (?:and|und|et|y) (?:\w+ )?[A-ZÀ-Þ]\w+")
_ENTRY = re.compile(r"(?P<mark>[ \t#*]*(?:[-*+•–]|\d{1,2}[.)])?)\W*\w")
_LONGEST_ENTRY = 5  # words, between two commas
_LONGEST_SENTENCE = 600  # characters
_LONGEST_LIST = 5000


def lengths_of_lists(text: str, start: int, end: int) -> set[int]:
    if end - start > _LONGEST_SENTENCE:
        return set()
    sentence = _BRACKETS.sub("", text[start:end])
    lengths = {_in_a_row(sentence[: joiner.start()]) for joiner in _LAST_TWO.finditer(sentence)}
    if not (_TWO_NAMES.search(sentence) or re.search("[:–—]", sentence)):  # nearly any sentence has an "and"
        lengths.discard(2)
    if sentence.rstrip("* ").endswith((":", ".")):
        lengths.add(_in_lines(text[end : end + _LONGEST_LIST].split("\n")[1:], is_led_in=":" in sentence))
    return lengths


def _in_a_row(before_the_last: str) -> int:
    """Counting back from "and" to the first entry, which the sentence's other words lengthen."""
    pieces = re.split(r"[,;] ", before_the_last.rpartition(":")[2])
    length = 1
    for piece in reversed(pieces):
        if piece.isdecimal():  # an age
            continue
        if length > 1 and _LEAD.match(piece) and len(piece.split()) <= _LONGEST_ENTRY:
            break
        length += 1
        if len(piece.split()) > _LONGEST_ENTRY:
            break
    return length


def _in_lines(lines: list[str], *, is_led_in: bool) -> int:
    """The lines that are marked as the first is, up to the next that has no mark."""
    marks = [re.sub(r"\d+", "1", entry["mark"]) for line in lines if (entry := _ENTRY.match(line))]
    if not marks or not (marks[0].strip() or is_led_in):
        return 0
    if not marks[0].strip():  # a page's list has lost its marks
        return len("\n".join(lines).strip().partition("\n\n")[0].split("\n"))
    return (marks[: marks.index("")] if "" in marks and "1" not in marks[0] else marks).count(marks[0])
