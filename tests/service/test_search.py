import json
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.utils import timezone

from reviewloop.conversations.turns import Thread
from reviewloop.engine.conversation import Message, Text
from reviewloop.operations.retention import tidy_up
from reviewloop.runs.models import Run, SearchEntry
from reviewloop.runs.search import index
from tests.support.invoice import NO_DATE, RIGHT, WRITER
from tests.support.people import finished, many_finished, publish, queue_run

TEXTS = {
    "plain": "Your refund for order INV-1042 is on its way, Zoë.\nIt can't take\nlonger than a week.",
    "other": "On the way, its refunds were lost. Write to <ana@example.com> about the </Straße>.",
    "japanese": "ご注文の返金は来週になります。",
    "korean": "환불은 다음 주에 됩니다",
    "hindi": "आपका रिफ़ंड अगले हफ़्ते आएगा",
    "marks": "أحمد اِسْتِرْداد הֶחְזֵר Łódź Đà Nẵng København IŞIK $1,234.50",
    "data": json.dumps({"note": "First line\nVoucher for Müller"}),
    "html": "<p>A <b>gen</b>erous caf&eacute; offer</p>",
}
FOUND_BY = {
    "REFUND": {"plain"},
    "refund*": {"plain", "other"},
    "its way": {"plain", "other"},
    '"on its way"': {"plain"},
    "“take longer”": {"plain"},
    '"way its on"': set(),
    "inv-1042": {"plain"},
    "1042": {"plain"},
    "zoe": {"plain"},
    "can’t": {"plain"},
    "ana@example.com": {"other"},
    "strasse": {"other"},
    "返金": {"japanese"},
    "金返": set(),
    "환불": {"korean"},
    "हफ़्ते": {"hindi"},
    "احمد استرداد החזר": {"marks"},
    'lodz "da nang" kobenhavn ışık': {"marks"},
    "1234.50": {"marks"},
    "voucher müller": {"data"},
    '"generous café"': {"html"},
    'refund OR lost NOT "week': set(),
    "refund' & !(week):*": {"plain"},
    "ref%d _ way": set(),
}


def found(person, q, route="/runs"):
    return [item["reference"] for item in person.get(route, q=q).json()["items"]]


@pytest.mark.parametrize("many", [index.MANY, 1], ids=["rare words", "common words"])
def test_both_databases_find_the_same(operator, monkeypatch, many):
    monkeypatch.setattr(index, "MANY", many)
    rubrics = {"html": publish(slug="mail", format="html"), "": publish()}
    for reference, text in TEXTS.items():
        queue_run(text, rubrics.get(reference, rubrics[""]), reference)
    assert {q: set(found(operator, q)) for q in FOUND_BY} == FOUND_BY


def test_every_draft_and_the_released_text_are_found_but_no_comment(operator, program, model):
    model.writer = [f"{NO_DATE} Second."]
    run = finished(f"{NO_DATE} First.", publish(writer=WRITER, loop={"max_rounds": 2}), "one")
    assert [found(operator, q, "/escalations") for q in ("first", "second", "third")] == [
        ["one"],
        ["one"],
        [],
    ]
    item = operator.claim()
    operator.post(f"/escalations/{item['id']}/comments", {"text": "Fourth."})
    operator.decide(item, "edit", text=f"{RIGHT} Third.")
    assert [found(operator, q) for q in ("first third", "fourth")] == [["one"], []]
    assert found(program, "first") == []  # it did not submit that
    assert run.get_absolute_url() in operator.web.get("/search/", {"q": "third"}).text


def test_a_turn_is_indexed_once_but_an_item_is_found_by_all_of_its_conversation(operator):
    said = [Message("system", [Text("Secret prompt")])]
    for reference, question, draft in (
        ("1", "Alpha?", RIGHT),
        ("2", "Beta?", RIGHT),
        ("3", "Gamma?", NO_DATE),
    ):
        said.append(Message("user", [Text(question)]))
        finished(draft, reference=reference, thread=Thread.of("default", said), conversation="chat")
        said.append(Message("assistant", [Text(draft)]))
    assert [found(operator, q) for q in ("alpha", "beta", "secret")] == [["3", "1"], ["3", "2"], []]
    assert found(operator, "alpha", "/escalations") == ["3"]


def test_the_page_marks_the_words_and_shows_text_as_text(manager):
    finished(f"{'Lorem ipsum. ' * 50}<img src=x> Zoë, your <REFUND> is late. {'Dolor sit. ' * 50}")
    page = manager.web.get("/search/", {"q": '"your refund" zoe'}).text
    assert re.findall(r"<mark[^>]*>(.*?)</mark>", page) == ["Zoë", "your &lt;REFUND"]
    assert "<img src=x>" not in page and page.count("Lorem") < 10
    assert "There is no word or number" in manager.web.get("/search/", {"q": "?!"}).text
    assert manager.get("/runs", q="x" * 501).status_code == 413


def test_what_was_stored_before_the_index_is_indexed_newest_first(operator, monkeypatch):
    monkeypatch.setattr(index, "_AT_ONCE", 2)
    runs = many_finished(5, RIGHT, publish())
    assert [item["id"] for item in operator.get("/runs", q="candle").json()["items"]] == [
        str(runs[4].uid),
        str(runs[3].uid),
    ]
    index.index_changed_runs()
    assert len(found(operator, "candle")) == 5


@pytest.mark.parametrize("by", ["erasure", "retention"])
def test_erased_words_leave_the_index_and_its_file(transactional_db, admin, settings, by):
    for reference, word in (("hers", "Zyzzyva"), ("his", "Quokka"), ("hers", "Zyzzyva")):
        finished(f"{RIGHT} {word}", reference=reference)
        index.index_changed_runs()
    if by == "erasure":
        admin.web.post("/admin/erasure/", {"reference": "hers"})
    else:
        settings.RETENTION_DAYS = 1
        long_ago = timezone.now() - timedelta(2)
        Run.objects.filter(reference="hers").update(created_at=long_ago, updated_at=long_ago)
        tidy_up()
    assert [Run.objects.filter(index.search(word).at("pk")).count() for word in ("zyzzyva", "quokka")] == [
        0,
        1,
    ]
    assert SearchEntry.objects.count() == 1
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        stored = b"".join(one.read_bytes() for one in file.parent.glob(f"{file.name}*")).lower()
        assert (b"zzyva" in stored, b"quokka" in stored) == (False, True)
