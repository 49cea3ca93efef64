"""The index: FTS5 on SQLite, and GIN on PostgreSQL. The sweeper fills it, so that no caller waits for that.

Both follow the table of `SearchEntry` by themselves. See the migration that makes them.
"""

import time
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Exists, F, Max, OuterRef, Q
from django.db.models.expressions import RawSQL
from django.db.models.lookups import In

from reviewloop.core import sql
from reviewloop.core.db import writing
from reviewloop.core.guard import unguarded
from reviewloop.runs.actions import still_unchanged
from reviewloop.runs.models import Run, SearchEntry
from reviewloop.runs.search.passages import Passage, passages_of
from reviewloop.runs.search.words import Query, words_in

MANY = 1_000  # runs
_MOST_BYTES = 500_000  # of one run's words. PostgreSQL takes a megabyte
_AT_ONCE = 100
_PAUSE_S = 0.02  # in which others get their turn to write

_LOOKUPS = {
    "sqlite": "SELECT rowid FROM runs_search WHERE runs_search MATCH %s AND rowid > %s LIMIT %s",
    "postgresql": "SELECT run_id FROM runs_searchentry WHERE terms @@ %s::tsquery AND run_id > %s LIMIT %s",
}
_MERGE = "INSERT INTO runs_search(runs_search, rank) VALUES ('merge', %s)"
_PAGES_MERGED_AT_ONCE = 200


class _Among(In):  # type: ignore[type-arg]
    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        """Given IN, it would walk all runs beside the matches, in the hope of filling a page soon."""
        statement, values = self.as_sql(compiler, connection)
        return statement.replace(" IN ", " = ANY(ARRAY", 1) + ")", values


@dataclass(frozen=True)
class Matches:
    query: Query
    are_everywhere: bool  # then a list soon fills by testing its own rows, and the index would name too many

    def at(self, column: str) -> Q:
        """For rows whose `column` is a run. It keeps nobody from anything, so begin with `visible_to`."""
        to_test = [one for one in self.query.phrases if self.are_everywhere or len(one.words) > 1]
        has_all = (Q(words__contains=phrase.as_stored) for phrase in to_test)
        tested = (
            Q(Exists(SearchEntry.of_all_teams().filter(*has_all, run=OuterRef(column)))) if to_test else Q()
        )
        if self.are_everywhere:
            return tested
        return Q(_Among(F(column), RawSQL(*_lookup(self.query)))) & tested


def search(typed: str) -> Matches:
    query = Query.parse(typed)
    with unguarded():
        _index_some()  # so that what has just come in is found
    return Matches(query, _are_everywhere(query))


def _are_everywhere(query: Query) -> bool:
    """Many runs have the words, and not only those of some flood long ago."""
    if not _has(query, MANY):
        return False
    newest = SearchEntry.of_all_teams().aggregate(id=Max("run"))["id"]
    return _has(query, MANY // 100, after=newest - MANY)


def _has(query: Query, count: int, after: int = 0) -> bool:
    statement, values = _lookup(query, after, count)
    return bool(sql.rows(f"SELECT COUNT(*) FROM ({statement}) found", *values)[0][0] == count)


def _lookup(query: Query, after: int = 0, most: int = 2**31) -> tuple[str, list[str | int]]:
    """The statement that gives the runs' ids, and its values."""
    return _LOOKUPS[connection.vendor], [_for_the_index(query), after, most]


def index_changed_runs() -> None:
    while _index_some():
        time.sleep(_PAUSE_S)


def purge_deleted_words() -> None:
    """SQLite only marks them as deleted, until all of the index is merged. This does so in short steps."""
    pages = -_PAGES_MERGED_AT_ONCE  # which begins a merge of all
    while True:
        with writing(durable=False):
            before = connection.connection.total_changes
            sql.rows(_MERGE, pages)
            if connection.connection.total_changes - before < 2:  # its way to say that nothing was left
                return
        pages = _PAGES_MERGED_AT_ONCE
        time.sleep(_PAUSE_S)


def _index_some() -> bool:
    """The newest first. Returns whether to go on."""
    due = Run.objects.filter(unindexed=True).only("updated_at", "reference", "status", "version")
    runs = list(due.order_by("-pk")[:_AT_ONCE])
    if not runs:
        return False
    words = {id: _as_stored(passages) for id, passages in passages_of(runs).items()}
    with writing(durable=False, apart=True):
        ids = list(still_unchanged(runs, due))
        due.filter(pk__in=ids).update(unindexed=False)
        stored = dict(SearchEntry.objects.filter(run__in=ids).values_list("run", "words"))
        changed = [id for id in ids if words[id] != stored.get(id, "")]
        SearchEntry.objects.filter(run__in=[id for id in changed if id in stored]).delete()
        sql.insert(SearchEntry, [{"run_id": id, "words": words[id]} for id in changed if words[id]])
    return bool(ids) and len(runs) == _AT_ONCE


def _as_stored(passages: list[Passage]) -> str:
    """A revision repeats most paragraphs, and each is kept once. No phrase runs from one into the next."""
    paragraphs = dict.fromkeys(one for passage in passages for one in passage.text.split("\n\n"))
    parts = (" ".join(words_in(paragraph)) for paragraph in paragraphs)
    words = " | ".join(filter(None, parts)).encode()[:_MOST_BYTES].decode(errors="ignore").strip()
    return words and f" {words} "


def _for_the_index(query: Query) -> str:
    """It knows which words a run has, but not their order. They hold no quotation mark."""
    word, prefix, both = ('"{}"', '"{}"*', " ") if connection.vendor == "sqlite" else ("'{}'", "'{}':*", "&")
    terms = []
    for phrase in query.phrases:
        *first, last = phrase.words
        terms += [*map(word.format, first), (prefix if phrase.is_prefix else word).format(last)]
    return both.join(terms)
