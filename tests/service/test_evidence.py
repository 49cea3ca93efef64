"""Evidence and `examined`, from the check to the API, the trends, the mail and erasure."""

from reviewloop.delivery.bodies import bodies
from reviewloop.runs.models import Result
from tests.support.people import finished, publish, queue_run, work

AMOUNTS = {"id": "amounts", "check": "amounts_grounded", "sources": "note"}
GIVEN = {"note": "Ana owes $120.00 in all."}


def test_a_run_keeps_its_evidence_until_it_is_erased(admin):
    run = finished("You owe $120.", publish(criteria=[AMOUNTS]), "ana", GIVEN)
    answer = admin.get(f"/runs/{run.uid}").json()
    place = {"source": "note", "source_start": 9, "source_end": 16, "quote": "$120.00", "supports": True}
    assert answer["evidence"] == [{"criterion": "amounts", "start": 8, "end": 12, **place}]
    assert answer["rounds"][0]["examined"] == {"amounts": 1}
    admin.post("/erasures", {"reference": "ana"})
    assert Result.objects.get().evidence is None


def test_a_criterion_that_never_examines_anything_is_no_green_tick(admin):
    rubric = publish(criteria=[AMOUNTS])
    runs = [queue_run('{"total": 999}', rubric, input=GIVEN) for _ in range(20)]
    work()
    page = admin.web.get(runs[0].get_absolute_url()).text
    assert '<span class="chip">Amounts: nothing to check</span>' in page
    assert (
        "“Amounts” never finds" in admin.get("/trends/advice", rubric="invoice").json()["items"][0]["title"]
    )
    finished("You owe $120.", rubric, input=GIVEN)
    assert "never finds" not in admin.get("/trends/advice", rubric="invoice").text


def test_markdown_and_html_are_mailed_with_a_plain_part():
    plain, html = bodies(
        "Hi **Ana**,\n\n- [Pay](https://a.example/1?a=1&b=2)<!-- x --><script>y</script>", "markdown"
    )
    assert plain == "Hi Ana,\n\n- Pay (https://a.example/1?a=1&b=2)"
    assert ("<strong>Ana</strong>" in html, "script" in html) == (True, False)
    written = '<p style="color: red">See <a href="https://a.example">https://a.example</a></p>'
    assert bodies(written, "html") == ("See https://a.example", written)
    assert bodies("**Hi**", "text") == ("**Hi**", None)
