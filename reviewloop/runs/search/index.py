"""The index: FTS5 on SQLite, and GIN on PostgreSQL. The sweeper fills it, so that no caller waits for that.

Both follow the table of `SearchEntry` by themselves. See the migration that makes them.
"""

import time
from dataclasses import dataclass

from django.db import connection
from django.db.models import Exists, OuterRef, Q

from reviewloop.core import sql
from reviewloop.core.db import writing
from reviewloop.core.guard import unguarded
from reviewloop.runs.actions import still_unchanged
from reviewloop.runs.models import Run, SearchEntry
from reviewloop.runs.search.passages import Passage, passages_of
from reviewloop.runs.search.words import Query, words_in

MOST_LISTED = 1_000  # of the runs that the index names. Words that more have are common
_MOST_BYTES = 500_000  # of one run's words. PostgreSQL takes a megabyte
_AT_ONCE = 100
_PAUSE_S = 0.02  # in which others get their turn to write

_LOOKUPS = {
    "sqlite": "SELECT rowid FROM runs_search WHERE runs_search MATCH %s LIMIT %s",
    "postgresql": "SELECT run_id FROM runs_searchentry WHERE terms @@ %s::tsquery LIMIT %s",
}
_MERGE = "INSERT INTO runs_search(runs_search, rank) VALUES ('merge', %s)"
_PAGES_MERGED_AT_ONCE = 200


@dataclass(frozen=True)
class Matches:
    """The index names the runs with a rare word. With common ones, a list soon fills from its own rows."""

    query: Query
    ids: list[int] | None  # None if the words are common

    def at(self, column: str) -> Q:
        """For rows whose `column` is a run. It keeps nobody from anything, so begin with `visible_to`."""
        listed = Q() if self.ids is None else Q((f"{column}__in", self.ids))
        to_test = [one for one in self.query.phrases if self.ids is None or len(one.words) > 1]
        has_all = (Q(words__contains=phrase.as_stored) for phrase in to_test)
        entries = SearchEntry.of_all_teams().filter(*has_all, run=OuterRef(column))
        return listed & Q(Exists(entries)) if to_test else listed


def search(typed: str) -> Matches:
    query = Query.parse(typed)
    with unguarded():
        _index_some()  # so that what has just come in is found
    ids = [id for (id,) in sql.rows(_LOOKUPS[connection.vendor], _for_the_index(query), MOST_LISTED + 1)]
    return Matches(query, ids if len(ids) <= MOST_LISTED else None)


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
    due = Run.objects.filter(unindexed=True).only("updated_at", "reference", "status")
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
