"""An observed rubric shows what enforcing would do, and distorts no figure about releases."""

from django.utils import timezone

from reviewloop.engine.requests.request import REVIEW_ONLY, USER_TEXT
from reviewloop.runs.actions import Origin
from reviewloop.runs.models import Run
from tests.service.test_the_past import figures_of
from tests.support.invoice import RIGHT, WRITER, WRONG_TOTAL
from tests.support.people import finished, many_finished, publish, work

HELD = f"{RIGHT} Call us."
OF_RELEASES = ("headlines", "outcomes", "rounds", "unreleased", "cost")


def observe(rubric, *drafts):
    for draft in drafts:
        many_finished(1, draft, rubric, terms=REVIEW_ONLY)
    work()


def test_it_says_what_would_be_stopped_repaired_and_held(manager, admin, days_pass):
    rubric = publish(review={"hold_when": '"Call us" in draft'})
    observe(rubric, *[RIGHT] * 5, *[WRONG_TOTAL] * 4, HELD)
    days_pass()
    observe(rubric, f"{RIGHT} Here is a discount.", HELD)
    admin.post("/erasures", {"run": str(Run.objects.latest("pk").uid)})
    work()
    days = {"to": timezone.localdate()}
    row = {
        one["column"]: one["value"] for one in manager.get("/trends/tables/observing", **days).json()["items"]
    }
    assert list(row.values()) == [12, 5, 4, 1, 2, 3 / 2, 7 / 2, None]
    page = manager.web.get("/trends/", days)
    assert "brought 1.5 to 3.5 items a day" in page.text
    assert page.context["overview"].rows[0].figures[3].text == "42% (5 of 12)"
    for measure, runs in {"would_stop": 5, "would_hold": 2}.items():
        assert manager.web.get("/trends/runs/", days | {"measure": measure}).context["count"] == runs


def test_it_changes_no_figure_about_releases(model, manager, operator):
    model.writer, rubric = [RIGHT], publish(writer=WRITER)
    for draft in (None, WRONG_TOTAL):
        finished(draft, rubric)
    alone = figures_of(manager, timezone.localdate(), OF_RELEASES)
    observe(publish(writer=WRITER, review={"audit_rate": 1}), RIGHT, WRONG_TOTAL)
    for _ in range(2):
        assert operator.decide(operator.claim(), "reject", reason="Rude").status_code == 200
    work()
    assert figures_of(manager, timezone.localdate(), OF_RELEASES) == alone
    audited = manager.get("/trends/tables/observing").json()["items"][-1]
    assert (audited["count"], audited["of"]) == (1, 1)


def test_a_users_own_words_are_no_release(manager):
    rubric = publish()
    finished(WRONG_TOTAL, rubric)
    many_finished(3, RIGHT, rubric, terms=USER_TEXT, origin=Origin(call_number=1))
    work()
    unaided = manager.get("/trends/tables/headlines").json()["items"][0]
    assert (unaided["count"], unaided["of"]) == (0, 1)
