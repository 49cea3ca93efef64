"""The runs whose texts have some words, each with the place where they stand."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from reviewloop.core import audit
from reviewloop.core.access import Request, allow
from reviewloop.core.models import PEOPLE
from reviewloop.core.paging import page_of
from reviewloop.engine.errors import BadInput
from reviewloop.runs import queries
from reviewloop.runs.models import Run
from reviewloop.runs.search.index import search
from reviewloop.runs.search.passages import Passage, passages_of
from reviewloop.runs.search.words import Query, words_in

_PAGE = 20
_BEFORE = 60  # characters shown before the first mark
_EXCERPT = 260
_MOST_EXCERPTS = 3


@allow(PEOPLE)
def search_page(request: Request) -> HttpResponse:
    typed = request.GET.get("q", "").strip()
    try:
        matches = search(typed)
    except BadInput as error:
        return render(request, "runs/search.html", {"q": typed, "fault": str(error).removeprefix("q: ")})
    runs = queries.listed(Run.visible_to(request.user))
    page = page_of(runs.filter(matches.at("pk")), ("-id",), request.GET.get("cursor"), _PAGE)
    passages = passages_of(page.items)
    audit.record_once("runs.searched", actor=request.user, team=request.user.sole_team)
    context = {
        "q": typed,
        "page": page,
        "hits": [(run, _excerpts(matches.query, passages[run.pk])) for run in page.items],
        "is_behind": runs.filter(unindexed=True).values("pk")[_PAGE:].exists(),
    }
    return render(request, "runs/search.html", context)


def _excerpts(query: Query, passages: list[Passage]) -> list[tuple[str, SafeString]]:
    """Of the first passages that have a phrase which those before them lack."""
    excerpts = []
    unseen = query.phrases
    for place, text in passages:
        for paragraph in text.split("\n\n"):
            words = f" {' '.join(words_in(paragraph))} "
            if found := [phrase for phrase in unseen if phrase.as_stored in words]:
                excerpts.append((place, _marked(paragraph, query.spans_in(paragraph))))
                unseen = [phrase for phrase in unseen if phrase not in found]
            if not unseen or len(excerpts) == _MOST_EXCERPTS:
                return excerpts
    return excerpts


def _marked(text: str, spans: list[tuple[int, int]]) -> SafeString:
    """The stretch of the text in which the marks stand closest."""

    def marks_from(index: int) -> int:
        return sum(end < spans[index][0] + _EXCERPT - _BEFORE for _, end in spans[index : index + _PAGE])

    first = spans[max(range(len(spans)), key=marks_from)][0] if spans else 0
    begins = max(first - _BEFORE, 0)
    if begins:
        begins = text.find(" ", begins, first) + 1 or begins  # with a whole word
    ends = begins + _EXCERPT
    pieces = []
    at = begins
    for start, end in spans:
        if at <= start < ends:
            pieces.append((text[at:start], text[start:end]))
            at = end
    marked = format_html_join("", '{}<mark class="found-word">{}</mark>', pieces)
    return format_html(
        "{}{}{}{}", "…" * bool(begins), marked, text[at:ends], "…" * (max(at, ends) < len(text))
    )
