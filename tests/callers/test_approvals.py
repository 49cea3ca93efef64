"""One request, one approval: repeats, late releases, and what a copy of a request keeps."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import anthropic
import pytest
from django.utils import timezone

from escalations.models import Decision, Escalation
from reviewloop import library
from reviewloop.core.actions import revoke_token
from reviewloop.core.models import RELEASES, Event, Token
from reviewloop.core.teams import add_team
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.limits import set_paused
from reviewloop.runs.models import Run, WaitingCaller
from reviewloop.studio import cases
from reviewloop.studio.moving import Move
from reviewloop.studio.proof import Examiner
from tests.callers.conftest import BAD, FALLBACK, GOOD, MODELS, SYSTEM, WORSE, chat_rubric
from tests.support.documents import REFUNDS
from tests.support.model_server import Say
from tests.support.service import eventually

LOOKED_UP = {"type": "tool_result", "tool_use_id": "a", "content": '{"order": "A-1", "total": 320}'}
TURNS = [
    {"role": "user", "content": "Mine came broken."},
    {"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "look_up", "input": {}}]},
    {"role": "user", "content": [LOOKED_UP]},
]
BODY = {"model": MODELS[0], "max_tokens": 500, "system": SYSTEM, "messages": TURNS}


def refunds(*amounts):
    return Say(tools=[("refund", {"order": "A-1", "amount": one, "reason": "damaged"}) for one in amounts])


def ask(service, slug="agent", key="first", **options):
    """The amounts of the calls that the application got, or else the reply's text."""
    reply = service.anthropic(slug, **options).messages.create(**BODY, extra_headers={"Idempotency-Key": key})
    return [block.input["amount"] for block in reply.content if block.type == "tool_use"] or reply.content[
        -1
    ].text


def waiting(count=1):
    rows = WaitingCaller.objects.filter(gives_up_at__isnull=False)
    eventually(lambda: rows.values("caller").distinct().count() == count)


def announced(service, count):
    """For each call whose release was announced, its amount and whether it was withheld."""
    calls = Run.objects.filter(tool="refund").values("pk")
    events = Event.objects.filter(type__in=RELEASES, run_id__in=calls).order_by("run_id")
    eventually(lambda: events.count() >= count)
    runs = [service.run(Run.objects.get(pk=event.run_id).uid) for event in events]
    return [(run["data"]["amount"], run["withheld"]) for run in runs]


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as threads:
        yield threads


def test_retries_wait_on_the_one_item_however_the_model_rewords_its_call(service, pool):
    service.model.writer = [refunds(250), refunds(249), refunds(5, 5)]
    for _ in range(2):
        with service.hanging_up("agent", BODY, key="first"):
            waiting()
        waiting(0)
    last = pool.submit(ask, service)
    waiting()
    [item] = service.items()
    assert (item["withheld"], bool(item["caller_waits_until"])) == (True, True)
    service.decide(item["run_id"], "approve")
    assert (last.result(), announced(service, 1), Run.objects.count()) == ([250], [(250, False)], 1)


def test_of_two_callers_that_wait_only_one_gets_the_call(service, pool):
    service.model.writer = [refunds(250)]
    both = [pool.submit(ask, service) for _ in range(2)]
    waiting(2)
    [item] = service.items()
    service.decide(item["run_id"], "approve")
    assert sorted((one.result() for one in both), key=str) == [FALLBACK, [250]]
    assert announced(service, 1) == [(250, False)]


def test_another_key_is_another_request_and_so_is_one_after_the_decision(service):
    service.model.writer = [refunds(250)]
    for key in ("first", "first", "second"):
        with pytest.raises(anthropic.UnprocessableEntityError):
            ask(service, "hasty", key)
    first, _ = service.items()
    service.decide(first["run_id"], "approve")
    assert announced(service, 1) == [(250, True)]
    with pytest.raises(anthropic.UnprocessableEntityError):
        ask(service, "hasty")
    assert len(service.items()) == 2


def test_a_repeats_text_waits_on_the_open_item_too(service, pool):
    service.model.writer = [BAD, BAD, WORSE]
    both = []
    for count in (1, 2):
        both.append(pool.submit(ask, service, "patient"))
        waiting(count)
    [item] = service.items()
    service.decide(item["run_id"], "edit", text=GOOD)
    assert [one.result() for one in both] == [GOOD, GOOD]
    assert sorted(Run.objects.values_list("status", flat=True)) == ["approved", "cancelled"]


def test_a_call_released_beside_a_rejected_one_is_announced_as_withheld(service, pool):
    service.model.writer = [refunds(100, 101)]
    talk = pool.submit(ask, service)
    waiting()
    first, second = sorted(service.items(), key=lambda item: item["id"])
    service.decide(first["run_id"], "approve")
    assert not Event.objects.filter(type__in=RELEASES).exists()
    service.decide(second["run_id"], "reject", reason="Once is enough")
    assert (talk.result(), announced(service, 1)) == (FALLBACK, [(100, True)])


def test_a_retry_also_gets_the_call_that_was_released_before_the_timeout(service, pool):
    service.model.writer = [refunds(100, 101)]
    with service.hanging_up("agent", BODY, key="first"):
        waiting()
        first, second = sorted(service.items(), key=lambda item: item["id"])
        service.decide(first["run_id"], "approve")
    waiting(0)
    retry = pool.submit(ask, service)
    waiting()
    service.decide(second["run_id"], "approve")
    assert (retry.result(), announced(service, 2)) == ([100, 101], [(100, False), (101, False)])


def test_a_call_keeps_its_terms_when_it_is_run_again_and_no_writer_changes_it(service):
    service.publish(f"{REFUNDS}writer: {{instructions: Make it fit.}}\nloop: {{mend: true}}\n")
    service.model.writer = [refunds(4000), '{"order": "A-1", "amount": 49, "reason": "damaged"}']
    with pytest.raises(anthropic.UnprocessableEntityError):
        ask(service, "hasty")
    again = service.admin.post(f"/runs/{service.latest()['id']}/again").json()["id"]
    item = eventually(lambda: service.item_of(again))
    for more in ({"input_patch": {"tool_results": [{"order": "A-1", "total": 4000}]}}, {}):
        body = {"action": "send_back", "version": item["version"], "reason": "So", **more}
        assert service.admin.post(f"/escalations/{item['id']}/decision", json=body).status_code == 422
    assert (service.run(again)["withheld"], len(service.model.calls)) == (True, 1)


def test_the_time_to_undo_ends_before_the_caller_gives_up(service, pool):
    service.model.writer = [refunds(250)]
    talk = pool.submit(ask, service, timeout=11)
    waiting()
    item = Escalation.objects.get()
    assert item.awaited_until < timezone.now() + timedelta(seconds=11)
    assert "a caller waits" in service.root.web.get(f"/queue/{item.pk}/caller/").text
    service.decide(str(item.run.uid), "approve", undoable=True)
    assert Decision.objects.get().commit_at == item.awaited_until - timedelta(seconds=2)
    Decision.objects.update(commit_at=timezone.now())
    assert talk.result() == [250]


def test_a_late_release_says_so_before_and_after(service):
    service.model.writer, web = [refunds(250)], service.root.web
    with service.hanging_up("agent", BODY):
        waiting()
        item = Escalation.objects.get()
        assert 'name="caller_waited"' in web.get(item.get_absolute_url()).text
    waiting(0)
    late = "Releasing it does not make the call"
    form = {"action": "approve", "version": item.version, "caller_waited": "yes"}
    assert late in web.get(f"/queue/{item.pk}/caller/").text
    assert late in web.post(item.get_absolute_url(), form).text
    assert late in web.get(web.agree(item.get_absolute_url(), form)["Location"]).text


def test_a_revoked_token_and_a_pause_are_obeyed_and_a_waiting_caller_is_asked_again(service, pool):
    def status():
        with service.stream() as answer:
            return answer.status_code

    service.model.writer = [GOOD]
    assert status() == 200
    set_paused(Rubric.named("chat", None), True, actor=service.root.user)
    eventually(lambda: status() == 503)
    service.model.writer = [refunds(250)]
    talk = pool.submit(ask, service)
    waiting()
    revoke_token(Token.objects.get(user__username="program"), actor=service.root.user)
    eventually(lambda: status() == 401)
    service.decide(service.items()[0]["run_id"], "approve")
    assert (type(talk.exception()), *announced(service, 1)) == (anthropic.AuthenticationError, (250, True))


@pytest.mark.trial
def test_cases_and_evaluate_give_the_gateways_verdict(service, installation):
    dates = {"id": "dates", "check": "dates_grounded", "sources": "[system, messages]"}
    service.publish(source := chat_rubric("gentle", dates, fallback=FALLBACK))
    rules = Rubric.named("gentle", None).version.rules
    earlier = [TURNS[0], {"role": "assistant", "content": "It comes on March 3, 2027."}, TURNS[0]]
    for say in (Say("Express, on March 3, 2027."), Say("Let me look that up.", tools=[("look_up", {})])):
        service.model.writer = [say]
        service.anthropic("gentle").messages.create(**BODY | {"messages": earlier})
    failed, _ = Run.objects.order_by("pk")
    assert not library.evaluate(rules, failed.texts.input, failed.texts.first_draft).passed

    made = [cases.from_round(failed, 1), *cases.from_released("gentle", 5)]
    exported = "".join(cases.as_lines(made))
    imported = cases.from_file("cases.jsonl", exported.encode(), rules)
    assert [case.subject for case in imported] == [replace(case.subject, model_written=()) for case in made]
    cases.add("gentle", imported, actor=None)
    assert [(case.should_fail, Examiner(rules).test(case).faults) for case in imported] == [
        (["dates"], []),
        ([], []),
    ]
    files = installation.file("rubric.yaml", source), installation.file("cases.jsonl", exported)
    printed = installation.cli("evaluate", *files, "--json", status=1).stdout
    assert [json.loads(line)["passed"] for line in printed.splitlines()] == [False, True]


def test_a_caller_who_waits_during_a_move_gets_nothing_that_the_new_team_releases(service):
    service.model.writer = [refunds(250)]
    add_team("other", actor=None)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(ask, service)
        waiting()
        move = Move.of(Rubric.named("agent", None), "other")
        assert "Callers who are waiting" in str(move.consequences)
        move.make(actor=None)
        service.decide(service.latest()["id"], "approve")
        with pytest.raises(anthropic.NotFoundError, match="moved to another team"):
            answer.result()
    assert announced(service, 1) == [(250, True)]
