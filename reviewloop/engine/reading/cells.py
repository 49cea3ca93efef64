"""The data inside a text: the cells of its tables, CSV included, and the values that follow a key."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reviewloop.engine.reading.headings import LONGEST, NO_HEADING, Heading, read_heading
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.spans import without_overlaps
from reviewloop.engine.reading.words import in_words
from reviewloop.engine.visible_text.rewriting import Span

_LINE = re.compile(r"[^\r\n]+")
# In order of trust. A comma of prose has a space after it, and that of a number digits on both sides.
_SEPARATORS = {
    "|": re.compile(r"\|"),
    "\t": re.compile(r"\t"),
    ";": re.compile(r";(?=\S)"),
    ",": re.compile(r",(?:(?=[^\s\d])(?![\"”'’](?:\s|$))|(?<!\d,)(?=\d))"),
}
_CELLS = {
    mark: re.compile(rf'(?:^|[{mark}]) *(?:"((?>[^"]|"")*+)" *(?![^{mark}])|([^{mark}]*))')
    for mark in _SEPARATORS
}
_BETWEEN_BARS = re.compile(r" *+\|?+(.*?)(?:\| *+)?")
_RULE = re.compile(r"[\s|:+-]+")
_HAS_DIGIT = re.compile(r"\d")
_NUMBER = r"-?\d+(?:\.\d+)?"
_LIST = rf"\[\s?(?P<list>{_NUMBER}(?>,\s?{_NUMBER})*+)\s?\]"
_KEYED = re.compile(
    rf"""(?: (?<!\w)(?P<key>\w[\w -]{{0,40}})\\?["']\s?:\s? | (?<!\w)(?P<name>\w{{1,40}})= )
      (?: (?:\w{{1,10}}\()?\\?["']?(?P<value>{_NUMBER})(?=\\?["']|[,;&)}}\s](?!\d)|\Z) | {_LIST} )
    | (?=\[\d+(?!,\d{{3}}\])(?:\.\d+)?,\d)\[(?P<bare_list>{_NUMBER}(?>,{_NUMBER})++)\]""",
    re.VERBOSE,
)
_LABELLED = re.compile(r"[ \t*•-]*(?P<label>[^\W\d][^:]{0,60}):[* \t]+(?P<value>-?\d(?:[\d.,']*\d)?)\s*")
# The figures that end a row of a statement, such as "Revenue  $ 4,218  (612)". Years head its columns.
_FIGURE = r"\(?[-−]?[$€£¥₹]? *\(?\d[\d.,']*+\)?%?"
_LAST_FIGURES = re.compile(rf"(?<=\s){_FIGURE}(?>\s+{_FIGURE}){{0,12}}+\s*\Z")
_YEAR = re.compile(r" *(?:19|20)\d\d")
_MAY_BE_A_CAPTION = re.compile(r"\(|\b(?:[IiEe]n|em) |[$€£₹] ?[a-zA-Z']|EUR|USD")


class Cell(NamedTuple):
    start: int
    end: int
    heading: Heading


def read_cells(text: str, locale: Locale) -> list[Cell]:
    """Those with a digit, in order."""
    cells = list(_in_lines(text, locale)) if "\n" in text or ":" in text else []
    if "=" in text or "[" in text or "{" in text:
        return without_overlaps(cells, _keyed(text, locale))
    return cells


def set_apart(text: str, cells: list[Cell]) -> str:
    """The same offsets, with tabs for the commas between cells, so that `7,19.99` is not one number."""
    letters = list(text) if cells else []
    for at in (at for cell in cells for at in (cell.start - 1, cell.end)):
        if text[at : at + 1] == ",":
            letters[at] = "\t"
    return "".join(letters) or text


def _in_lines(text: str, locale: Locale) -> Iterator[Cell]:
    """A caption such as "(in millions)" holds until the next one, or the next sentence."""
    lines = list(_LINE.finditer(text))
    caption = NO_HEADING
    at = 0
    while at < len(lines):
        line = lines[at]
        if rows := _table_at(lines, at):
            yield from _in_table(rows, text, caption, locale)
            at += len(rows)
            continue
        at += 1
        is_short = len(line[0]) <= LONGEST
        if is_short and _MAY_BE_A_CAPTION.search(line[0]) and not _LABELLED.fullmatch(line[0]):
            heading = read_heading(line[0], locale)
            if heading.scale > 1:
                caption = heading
                continue
        if not is_short or line[0].rstrip().endswith((".", "!", "?")):
            caption = NO_HEADING
        elif labelled := _LABELLED.fullmatch(text, *line.span()):
            label = in_words(labelled["label"])
            yield Cell(*labelled.span("value"), read_heading(label, locale).under(caption))
        elif caption != NO_HEADING and (figures := _LAST_FIGURES.search(text, *line.span())):
            each = re.compile(_FIGURE).finditer(text, *figures.span())
            yield from (Cell(*_trimmed(one, 0), caption) for one in each if not _YEAR.fullmatch(one[0]))


def _table_at(lines: list[re.Match[str]], first: int) -> list[list[Span]]:
    """The lines that have as many cells as this one, if there are any."""
    header = lines[first][0]
    mark = next((mark for mark, used in _SEPARATORS.items() if mark in header and used.search(header)), None)
    if mark is None:
        return []
    rows = [_row(lines[first], mark)]
    for at in range(first + 1, len(lines)):
        row = [] if _RULE.fullmatch(lines[at][0]) else _row(lines[at], mark)
        if row and len(row) != len(rows[0]):
            break
        rows.append(row)
    return rows if len(rows) > 1 else []


def _row(line: re.Match[str], mark: str) -> list[Span]:
    inner = _BETWEEN_BARS.fullmatch(line[0]) if mark == "|" else None
    indent, words = (inner.start(1), inner[1]) if inner else (0, line[0])
    # With a mark put before it, an empty first cell is found too.
    spans = (_trimmed(cell, cell.lastindex or 0) for cell in _CELLS[mark].finditer(f" {mark}{words}", 1))
    offset = line.start() + indent - 2
    return [(offset + start, offset + end) for start, end in spans]


def _trimmed(found: re.Match[str], group: int) -> Span:
    start = found.end(group) - len(found[group].lstrip(" *"))
    return start, start + len(found[group].strip(" *"))


def _in_table(rows: list[list[Span]], text: str, caption: Heading, locale: Locale) -> Iterator[Cell]:
    labels = [in_words(text[start:end]) for start, end in rows[0]]
    columns = [read_heading(label, locale) for label in labels]
    first_name = next((text[slice(*row[0])] for row in rows[1:] if row), "")
    if columns[0].scale > 1 and (_YEAR.fullmatch(first_name) or not first_name[-1:].isdigit()):
        caption, columns[0] = columns[0], NO_HEADING  # the corner speaks for the whole table
    for row in filter(None, rows):
        name = text[slice(*row[0])]
        # A row's name is its heading in a list of properties, or if it has the like of "($)".
        of_row = read_heading(in_words(name), locale) if len(row) == 2 or name.endswith(")") else NO_HEADING
        for position, (start, end) in enumerate(row):
            if not _HAS_DIGIT.search(text, start, end):
                continue
            if row is rows[0]:
                yield Cell(start, end, of_row if position and len(row) == 2 else NO_HEADING)
            elif position == 0:
                yield Cell(start, end, columns[0])
            else:
                yield Cell(start, end, columns[position].under(of_row).under(caption))


def _keyed(text: str, locale: Locale) -> Iterator[Cell]:
    """As JSON, Python and log lines write them."""
    for found in _KEYED.finditer(text):
        label = in_words(found["key"] or found["name"] or "")
        heading = read_heading(label, locale)
        for number in re.compile(_NUMBER).finditer(text, *found.span(found.lastgroup or 0)):
            yield Cell(*number.span(), heading)
