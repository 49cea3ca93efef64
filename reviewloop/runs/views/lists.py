"""The list of runs."""

from django.http import HttpResponse
from django.shortcuts import render

from reviewloop.core.access import Request, allow
from reviewloop.core.forms import cleaned
from reviewloop.core.models import PEOPLE
from reviewloop.core.paging import page_of
from reviewloop.runs import queries
from reviewloop.runs.forms import RunFilters
from reviewloop.runs.models import Run


@allow(PEOPLE)
def run_list(request: Request) -> HttpResponse:
    filters = RunFilters(request.GET, user=request.user)
    filtered = any(cleaned(filters).values())
    runs = filters.narrow(queries.listed(Run.visible_to(request.user)))
    page = page_of(runs, ("-id",), request.GET.get("cursor"))
    context = {
        "filters": filters,
        "filtered": filtered,
        "page": page,
        "live": any(r.looping for r in page.items),
    }
    return render(request, "runs/list.html#results" if request.htmx else "runs/list.html", context)
