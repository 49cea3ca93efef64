import csv
import html
import io
import re
import tracemalloc
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from django.utils import timezone

from benchmarks.scratch import copy_of
from reviewloop.core.blocks import blocks_between, quarter
from reviewloop.delivery.models import Delivery
from reviewloop.runs.models import Finding, Run
from reviewloop.trends import charts
from reviewloop.trends.digest import send_digest
from reviewloop.trends.forms import days_of
from reviewloop.trends.models import Entry
from reviewloop.trends.records import load_records
from reviewloop.trends.tally import tally
from tests.support.invoice import NO_DATE, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.model_server import Say, verdict
from tests.support.people import finished, many_finished, publish, queue_run, work

pytestmark = pytest.mark.django_db


def downloaded(person, url, **query):
    text = b"".join(person.web.get(url, query).streaming_content).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def figures(person, key, **query):
    records = person.get(f"/trends/tables/{key}", rubric="invoice", **query).json()["items"]
    return {(record["row"], record["column"]): record for record in records}


def moved_to(at, run):
    Run.objects.filter(pk=run.pk).update(created_at=at, finished_at=at, untallied=True)
    run.escalations.update(opened_at=at)
    tally()


@pytest.fixture
def six_runs(model, operator):
    """Two pass at once, one is mended, one is edited, one overruled and one rejected."""
    rubric = publish(TONE, writer=WRITER, review={"audit_rate": 1})
    model.judge = lambda asked: verdict(tone="Now!" if "Now!" in asked.text else True)
    stories = [
        [RIGHT],
        [RIGHT],
        [WRONG_TOTAL, RIGHT],
        [WRONG_TOTAL, NO_DATE],
        [RIGHT + " Now!"] * 2,
        [NO_DATE] * 2,
    ]
    for number, drafts in enumerate(stories):
        model.writer = lambda asked, drafts=drafts: drafts.pop(0)
        finished(rubric=rubric, tags=["eu"] * (number % 2))
    for action, more in [
        ("approve", {"verdicts": {"tone": True}}),
        ("approve", {"verdicts": {"tone": True}}),
        ("reject", {"reason": "Rude", "verdicts": {"tone": False}}),
        ("edit", {"text": RIGHT}),
        ("approve", {}),
        ("reject", {"reason": "Duplicate: sent by hand"}),
    ]:
        assert operator.decide(operator.claim(), action, judge=False, **more).status_code == 200
    work()


def test_known_runs_give_the_known_figures(six_runs, manager):
    criteria = {
        row.pop("criterion"): list(row.values()) for row in manager.get("/trends/criteria").json()["items"]
    }
    assert criteria == {  # runs, failed first, fixed, broken, open, overruled
        "total": [6, 2, 1, 0, 1, 0],
        "due_date": [6, 1, 0, 1, 1, 0],
        "tone": [4, 1, 0, 0, 1, 1],
        "no_discount": [6, 0, 0, 0, 0, 0],
        "pay_link": [6, 0, 0, 0, 0, 0],
    }

    def shares(key):
        return {row: (f["count"], f["of"]) for (row, _), f in figures(manager, key).items() if f["count"]}

    assert shares("outcomes") == {"Passed": (3, 6), "No progress": (3, 6)}
    assert shares("rounds") == {"Round 1": (2, 6), "Round 2": (3, 6)}
    assert shares("decisions") == {"Approve": (1, 3), "Edit": (1, 3), "Reject": (1, 3)}
    assert (shares("reject_reasons"), shares("edit_sizes")) == (
        {"Duplicate": (1, 1)},
        {"1 to 3 words": (1, 1)},
    )
    escaped, agreement = figures(manager, "quality").values()
    assert (escaped["count"], escaped["of"], agreement["count"], agreement["of"]) == (1, 3, 2, 3)
    assert (escaped["low"], escaped["high"]) == pytest.approx((0.0615, 0.7923), abs=1e-4)
    cost = {row: figure["value"] for (row, _), figure in figures(manager, "cost").items()}
    assert cost["Cost for each released text"] == pytest.approx((10 * 0.00052 + 4 * 0.00104) / 5)
    assert cost["Loop's cost, in first drafts"] == pytest.approx(3)
    headlines = {row: figure["value"] for (row, _), figure in figures(manager, "headlines").items()}
    spend = 10 * 0.00052 + 4 * 0.00104
    assert list(headlines.values()) == pytest.approx([3 / 6, 3, 1 / 3, 0, 0, spend])
    assert manager.get("/trends/overview").json()["items"] == [
        {"rubric": "invoice", "runs": 6, "released": 5, "escalated": 3, "open": 0}
        | {"cost_usd": "0.00936", "unpriced_calls": 0}
    ]
    load = [figure["value"] for figure in figures(manager, "operators").values()]
    assert load[:2] == [6, 3 / 6]
    assert load[3] == pytest.approx(6 * load[2])
    assert figures(manager, "criteria", tag="eu")["total", "Failed at first"]["value"] == 1
    assert figures(manager, "criteria", model="claude-opus-5-6")["total", "Runs"]["value"] == 4
    assert figures(manager, "criteria", version=2) == {}


@pytest.mark.trial
def test_the_page_the_drill_down_the_csv_and_the_api_agree(six_runs, manager):
    today = {"rubric": "invoice", "from": timezone.localdate(), "to": timezone.localdate()}
    tabs = ["", "loop", "queue", "judge", "decisions", "operators", "spend"]
    page = "".join(manager.web.get("/trends/", today | {"tab": tab}).text for tab in tabs)
    assert "1 of 3</a>" in page  # never "33%"
    keys = re.findall(r'<table id="(\w+)"', page)
    assert len(keys) == 16
    for key in keys:
        records = manager.get(f"/trends/tables/{key}", **today).json()["items"]
        in_csv = [
            row["value"] and float(row["value"]) for row in downloaded(manager, f"/trends/{key}.csv", **today)
        ]
        assert in_csv == ["" if record["value"] is None else record["value"] for record in records]
        table = re.search(rf'<table id="{key}".*?</table>', page, re.DOTALL)[0]
        links = re.findall(r'<a href="([^"]+)"[^>]*>([^<]+)', table)
        shown = [record for record in records if record["value"] is not None and record["measure"]]
        for (link, text), record in zip(links, shown, strict=True):
            if record["unit"] in ("count", "rate"):
                number = record["value"] if record["unit"] == "count" else record["count"]
                assert int(text.split()[0]) == manager.web.get(html.unescape(link)).context["count"] == number


def test_a_judge_that_gives_no_verdict_is_not_in_the_failure_counts(model, manager):
    model.judge = [Say("{", stop_reason="max_tokens")]
    finished(RIGHT, publish(TONE))
    assert "tone" not in {row["criterion"] for row in manager.get("/trends/criteria").json()["items"]}


def test_a_run_that_changes_while_it_is_counted_is_counted_as_it_ends_up(operator, monkeypatch):
    queue_run(WRONG_TOTAL)
    work(count=False)

    def decide_meanwhile(runs):
        records = load_records(runs)
        operator.decide(operator.claim(), "edit", text=RIGHT)
        return records

    with monkeypatch.context() as patch:
        patch.setattr("reviewloop.trends.tally.load_records", decide_meanwhile)
        tally()
    tally()
    counts = sum((Counter(entry.counts) for entry in Entry.objects.all()), Counter())
    assert (counts["runs"], counts["released"], counts["decided"]) == (1, 1, 1)


def test_days_are_the_viewers_days_even_when_clocks_change(manager):
    for at in (datetime(2026, 3, 8, 7, 30, tzinfo=UTC), datetime(2026, 3, 9, 6, 30, tzinfo=UTC)):
        moved_to(at, finished(WRONG_TOTAL))
    scope = {"from": "2026-03-07", "to": "2026-03-09", "tz": "America/Los_Angeles"}
    assert [figure["count"] for figure in figures(manager, "failure_rates", **scope).values()] == [1, 1, 0]
    assert [row["count"] for row in downloaded(manager, "/trends/failure_rates.csv", **scope)] == [
        "1",
        "1",
        "0",
    ]
    assert [row["day"] for row in downloaded(manager, "/trends/findings.csv", **scope)] == [
        "2026-03-07",
        "2026-03-08",
    ]
    for day, runs in (("2026-03-07", 1), ("2026-03-08", 1), ("2026-03-09", 0)):
        assert manager.web.get("/trends/runs/", scope | {"from": day, "to": day}).context["count"] == runs
    later = figures(
        manager, "queue_flow", **{"from": "2026-06-01", "to": "2026-06-01", "tz": "Asia/Kathmandu"}
    )
    assert later["2026-06-01", "Backlog"]["value"] == 2
    assert (
        figures(manager, "criteria", **scope | {"from": "2026-03-08", "to": "2026-03-08"})["total", "Runs"][
            "before"
        ]
        == 1
    )


def test_blocks_fill_any_stretch_exactly():
    chance = Random(3)
    for _ in range(200):
        start = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=15 * chance.randrange(9999))
        end = start + timedelta(minutes=15 * chance.randrange(999))
        covered = [at + n for span, at in blocks_between(start, end) for n in range(span)]
        assert covered == list(range(quarter(start), quarter(end)))


@pytest.mark.parametrize(
    "bad", [{"tz": "Mars/Base"}, {"tz": "../x"}, {"from": "soon"}, {"from": "2027-01-02", "to": "2027-01-01"}]
)
def test_a_bad_range(manager, bad):
    assert manager.get("/trends/criteria", **bad).status_code == 422


@pytest.mark.trial
@pytest.mark.audit
def test_an_export_streams_in_flat_memory(manager):
    def export(runs):
        rubric = publish()
        batch = [queue_run(WRONG_TOTAL, rubric) for _ in range(runs)]
        work()
        finding = Finding.objects.first()
        Finding.objects.bulk_create(copy_of(finding, run_id=run.pk) for run in batch for _ in range(29))
        tracemalloc.start()
        lines = sum(1 for _ in manager.web.get("/trends/findings.csv").streaming_content)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return lines - 1, peak

    (few, small), (many, large) = export(200), export(300)
    assert (few, many) == (6_000, 15_000)
    assert large < 1.3 * small


def advice(manager):
    return {piece["kind"]: piece for piece in manager.get("/trends/advice").json()["items"]}


def test_advice_on_recurring_and_conflicting_findings_waits_for_evidence(model, manager):
    rubric = publish(writer=WRITER, loop={"patience": 2})
    for runs in range(1, 6):
        for drafts in ([WRONG_TOTAL[:-4]] * 2, [WRONG_TOTAL, NO_DATE, WRONG_TOTAL + " Thanks."]):
            model.writer = lambda asked, drafts=drafts: drafts.pop(0)
            finished(rubric=rubric)
        assert ("conflict" in advice(manager), "recurring" in advice(manager)) == (runs >= 3, runs >= 5)
    assert advice(manager)["conflict"]["title"] == "“Due date” and “Total” keep breaking each other"


def test_advice_on_a_loop_and_a_judge_that_do_nothing(model, manager):
    model.writer, rubric = [RIGHT], publish(TONE, writer=WRITER)
    for draft in [RIGHT] * 98 + [NO_DATE] * 2:
        queue_run(draft, rubric)
    work()
    assert advice(manager).keys() == {"loop", "never_fails"}
    evidence = {figure["row"]: figure["value"] for figure in advice(manager)["loop"]["evidence"]}
    assert (evidence["As it is: escalated"], evidence["Checking once: escalated"]) == (0, 2)
    assert evidence["Checking once: cost"] == pytest.approx(98 * 0.00104)


def test_advice_on_a_judge_that_people_overrule(model, operator, manager):
    model.judge = [verdict(tone="Pay")]
    for _ in range(5):
        finished(RIGHT, publish(TONE))
        operator.decide(operator.claim(), "approve")
    work()
    assert advice(manager).keys() == {"overruled"}


def test_the_digest_goes_once_a_week_to_those_who_read_trends(manager, operator, settings):
    settings.SENDS_EMAIL = True
    moved_to(timezone.now() - timedelta(7), finished(WRONG_TOTAL))
    send_digest()
    send_digest()
    notice = Delivery.objects.get().notice
    assert (notice["to"], "Total failed 1 of 1" in notice["body"]) == ("manager@example.com", True)


def test_cancelling_after_a_send_back_keeps_what_the_loop_left_open(model, operator, manager):
    run = finished(WRONG_TOTAL, publish(writer=WRITER, loop={"max_rounds": 1}))
    operator.decide(operator.claim(), "send_back", reason="Add it up")
    operator.post(f"/runs/{run.uid}/cancel")
    work()
    assert manager.get("/trends/criteria").json()["items"][0]["open"] == 1


def test_a_mend_saves_a_call_and_the_first_draft_has_failed_all_the_same(model, manager):
    model.writer, rubric = [WRONG_TOTAL], publish(writer=WRITER, loop={"mend": True})
    run = finished(rubric=rubric)
    assert [one["by"] for one in manager.get(f"/runs/{run.uid}").json()["rounds"]] == ["writer", "code"]
    assert (run.texts.output, len(model.calls)) == (RIGHT, 1)
    total = manager.get("/trends/criteria").json()["items"][0]
    assert (total["failed_first"], total["fixed"]) == (1, 1)
    passed = {
        row: one["count"] for (row, column), one in figures(manager, "rounds").items() if column == "Passed"
    }
    assert passed == {"Round 1": 0, "Round 1, mended": 1}
    assert figures(manager, "cost")["Calls saved by mending in code", "Value"]["value"] == 1


def test_a_reason_with_a_bar_counts_and_a_wait_keeps_its_minutes(operator, manager):
    run = finished(WRONG_TOTAL, publish(review={"reject_reasons": ["Late | lost"]}))
    run.escalations.update(opened_at=timezone.now() - timedelta(minutes=145))
    operator.decide(operator.claim(), "reject", reason="Late | lost")
    work()
    [figure] = figures(manager, "reject_reasons").values()
    assert figure["count"] == len(manager.get("/trends/runs", measure=figure["measure"]).json()["items"]) == 1
    assert ">2 h 25 min<" in manager.web.get("/trends/?rubric=invoice&tab=queue").text


def test_the_backlog_and_what_is_overdue_are_those_of_each_periods_end(manager):
    long_ago = timezone.now() - timedelta(40)
    moved_to(long_ago, old := finished(WRONG_TOTAL))
    old.escalations.update(due_at=long_ago)
    finished(WRONG_TOTAL)
    shown = {row: (one["value"], one["before"]) for (row, _), one in figures(manager, "headlines").items()}
    assert (shown["Backlog"], shown["Overdue"]) == ((2, 1), (1, 1))
    assert manager.web.get("/trends/runs/?measure=overdue").context["count"] == 1


def test_periods_are_compared_by_shares_and_thin_days_are_drawn_together(manager):
    rubric, now = publish(), timezone.now()
    days = [*range(30)] * 4 + [40] * 10
    runs = [queue_run(RIGHT if n % 5 else WRONG_TOTAL, rubric) for n in range(len(days))]
    work(count=False)
    for run, ago in zip(runs, days, strict=True):
        Run.objects.filter(pk=run.pk).update(finished_at=now - timedelta(ago))
        run.escalations.update(opened_at=now - timedelta(ago))
    tally()
    page = manager.web.get("/trends/?rubric=invoice")
    assert re.search(r">24</a>\s*<span[^>]*>\(20%\).*?was 20%", page.text, re.DOTALL)
    [series] = page.context["charts"]["failure_rates"]["series"]
    assert (series["name"], series["values"]) == ("Total", [0.2, 0.2])


def test_the_overview_draws_each_headline_each_rubric_and_the_findings(manager, operator, days_pass):
    rubric = publish(review={"due_in_minutes": 60})
    for failing in (1, 2, 6):
        days_pass()
        many_finished(failing, WRONG_TOTAL, rubric)
        many_finished(50 - failing, RIGHT, rubric)
    operator.decide(operator.claim(), "edit", text=RIGHT)
    work()
    today = timezone.localdate()
    page = manager.web.get("/trends/", {"from": today - timedelta(2), "to": today})
    lines = {one.title: [point.value for point in one.line] for one in page.context["report"].headlines}
    assert (lines["Released without a person"], lines["Backlog"]) == ([0.98, 0.96, 0.88], [1, 3, 8])
    assert lines["Overdue"][2] == 2
    assert [point.value for point in page.context["overview"].rows[0].line] == [0.02, 0.04, 0.12]
    assert page.text.count('<svg class="line"') == 6  # nothing was audited
    [series] = page.context["charts"]["findings"]["series"]
    query, measure = series["links"][2]
    assert (series["name"], series["values"]) == ("Invoice: Total", [0.02, 0.04, 0.12])
    assert manager.web.get(f"/trends/runs/?{query}&measure={measure}").context["count"] == 6
    waits = manager.get("/trends/tables/waiting", to=today).json()["items"]
    assert waits[1]["value"] == pytest.approx(2 * 86_400, abs=60)


def test_a_change_is_called_better_or_worse_and_the_csv_says_what_before_is(manager):
    rubric, today = publish(), timezone.localdate()
    for run in many_finished(12, RIGHT, rubric):
        moved_to(timezone.now() - timedelta(1), run)
    many_finished(12, WRONG_TOTAL, rubric)
    tally()
    page = manager.web.get("/trends/?period=today")
    changes = [one.figure.change for one in page.context["report"].headlines]
    assert (changes, "down,</span> worse" in page.text) == (["worse", "worse", "", "worse", "", ""], True)
    row = downloaded(manager, "/trends/headlines.csv", period="today")[0]
    said = [row[name] for name in ("before_count", "before_of", "from", "before_to", "tz")]
    assert said == ["12", "12", str(today), str(today - timedelta(1)), timezone.get_default_timezone_name()]


@pytest.mark.parametrize(
    ("period", "today", "days"),
    [
        ("last_week", "2027-03-14", ("2027-03-01", "2027-03-07")),
        ("last_week", "2027-03-15", ("2027-03-08", "2027-03-14")),
        ("last_month", "2027-03-31", ("2027-02-01", "2027-02-28")),
        ("last_7_days", "2027-03-03", ("2027-02-25", "2027-03-03")),
    ],
)
def test_a_named_period(period, today, days):
    assert tuple(map(str, days_of(period, date.fromisoformat(today)))) == days


def test_one_busy_day_does_not_break_the_other_lines_into_single_days():
    days = [2] * 29 + [500]
    assert charts._days_for_a_point(days) == charts._days_for_a_point(days[:-1]) == 25
