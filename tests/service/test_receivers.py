"""What real webhook receivers and mail servers do."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django.utils.http import http_date
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from reviewloop.delivery import courier
from reviewloop.delivery.actions import add_webhook, address_events
from reviewloop.delivery.models import Delivery, Webhook
from reviewloop.engine.errors import BadInput
from reviewloop.settings import mail_settings
from tests.service.test_delivery import MAILED
from tests.support import pipelines
from tests.support.invoice import ORDER, RIGHT
from tests.support.listener import Listener
from tests.support.people import finished, publish, queue_run, work
from tests.support.receivers import deliver
from tests.support.service import eventually

pytestmark = pytest.mark.django_db


def mailed(to="a@example.com"):
    finished(RIGHT, publish(deliver=MAILED), input=ORDER | {"email": to, "number": 1})


def test_a_receiver_that_is_gone_is_left_alone_and_loses_nothing(receiver, inbox, admin):
    webhook, receiver.answers = add_webhook(receiver.url, actor=None), [410]
    finished(RIGHT)
    deliver()
    finished(RIGHT)
    address_events()
    Delivery.objects.update(not_before=timezone.now())
    assert courier.webhooks_with_work() == []
    assert Delivery.objects.get(channel="notice").notice["subject"] == "A webhook has been turned off"
    assert "A webhook is off" in admin.web.get("/runs/").text
    admin.web.post(f"/admin/webhooks/{webhook.pk}/resume/")
    assert (courier.webhooks_with_work(), len(courier.due(webhook.pk, 9, []))) == ([webhook.pk], 2)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_for_all_of_a_receivers_events(receiver, as_date):
    add_webhook(receiver.url, actor=None)
    receiver.answers = [429]
    receiver.headers = {"Retry-After": http_date(time.time() + 900) if as_date else "900"}
    finished(RIGHT)
    deliver()
    finished(RIGHT)
    address_events()
    assert courier.webhooks_with_work() == []
    assert (Webhook.objects.get().resting_until - timezone.now()).total_seconds() == pytest.approx(
        900, abs=30
    )


def test_the_pages_say_until_when_a_receiver_asked_for_a_pause(receiver, admin):
    add_webhook(receiver.url, actor=None)
    receiver.answers = [429]
    receiver.headers = {"Retry-After": "7500"}
    finished(RIGHT)
    deliver()
    finished(RIGHT)
    address_events()
    Delivery.objects.update(not_before=timezone.now())
    page = admin.web.get("/admin/deliveries/").text
    assert (page.count("asked for a pause, which ends in 2 h"), "just now" in page) == (2, False)
    assert "paused" in admin.web.get("/admin/webhooks/").text
    admin.web.post(f"/admin/deliveries/{Delivery.objects.latest('pk').pk}/again/")
    assert "asked for a pause" not in admin.web.get("/admin/deliveries/").text


def test_retries_are_spread_out(receiver):
    add_webhook(receiver.url, actor=None)
    for _ in range(5):
        finished(RIGHT)
    address_events()
    Delivery.objects.update(failures=6)
    receiver.answers = [500] * 5
    deliver()
    times = list(Delivery.objects.values_list("not_before", flat=True))
    assert max(times) - min(times) > timedelta(minutes=1)


def test_the_old_secret_signs_for_a_day_beside_the_new(receiver, admin):
    webhook = add_webhook(receiver.url, actor=None)
    new = admin.web.agree("/admin/webhooks/", {"new_secret": webhook.pk}).context["secret"]
    finished(RIGHT)
    deliver()
    Webhook.objects.update(old_secret_until=timezone.now())
    finished(RIGHT)
    deliver()
    (early, first), (late, second) = receiver.got
    assert Verifier(webhook.secret).verify(first, early) == Verifier(new).verify(first, early)
    assert (Verifier(new).verify(second, late)["type"], late["user-agent"]) == ("run.passed", "reviewloop")
    with pytest.raises(WebhookVerificationError):
        Verifier(webhook.secret).verify(second, late)


@pytest.mark.django_db(transaction=True)
def test_receivers_that_hang_hold_up_no_other(receiver):
    over, sender, rubric = threading.Event(), courier.Courier(), publish()
    with Listener(lambda *_: (over.wait(60), (200, {}, ""))[1]) as hanging:
        for _ in range(courier.SHARED_THREADS // courier.PER_RECEIVER + 2):
            add_webhook(hanging.url, actor=None)
        add_webhook(receiver.url, actor=None)
        for _ in range(8):
            queue_run(RIGHT, rubric)
        work(count=False)
        try:
            eventually(lambda: sender.send_due() or len(receiver.got) == 8, 20)
        finally:
            over.set()
            sender.finish(20)


def test_an_endpoints_retry_after_is_waited_out(configure, settings):
    settings.PRIVATE_HOSTS = {"127.0.0.1"}
    with Listener(lambda *_: (429, {"Retry-After": "120"}, "")) as server:
        configure(f'[endpoints.lookup]\nurl = "{server.url}"\nread_only = true\n')
        run = pipelines.start({"id": "look", "http": {"name": "lookup"}})
        work()
    assert run.steps.get().not_before > timezone.now() + timedelta(seconds=100)


@pytest.mark.parametrize(
    ("stage", "answer", "state"),
    [
        ("to_recipient", "530 5.7.0 Authentication required", "pending"),
        ("to_recipient", "554 5.7.1 Relay access denied", "pending"),
        ("to_recipient", "450 4.2.0 Greylisted", "pending"),
        ("to_recipient", "550 5.1.1 No such user", "failed"),
        ("to_data", "554 5.7.1 Rejected as spam", "failed"),
        ("to_data", "451 4.3.0 Try later", "pending"),
    ],
)
def test_only_a_refusal_of_the_mail_itself_is_final(inbox, stage, answer, state):
    setattr(inbox, stage, answer)
    mailed()
    deliver()
    assert (Delivery.objects.get().state, answer[:3] in Delivery.objects.get().attempts.get().outcome) == (
        state,
        True,
    )


def test_each_recipient_gets_a_mail_once_whatever_the_others_are_answered(inbox, admin):
    everyone = ["a@example.com", "busy@example.com", "gone@example.com", "Zoë <z@example.com>"]
    inbox.refuses = {"busy@example.com": "450 4.2.0 Greylisted", "gone@example.com": "550 5.1.1 No such user"}
    mailed([*everyone, "Again <a@example.com>"])
    deliver()
    deliver()
    mails = Delivery.objects.filter(channel="email").order_by("pk")
    assert [mail.state for mail in mails] == ["done", "pending", "failed", "done"]
    assert "Recipient 3" in admin.web.get("/admin/deliveries/?state=failing").text
    inbox.refuses = {}
    deliver()
    admin.web.post(f"/admin/deliveries/{mails[2].pk}/again/")
    deliver()
    copies = [(to, mail) for to, mail in inbox if mail["Subject"] == "Invoice 1"]
    assert [to for to, _ in copies] == [[f"{name}@example.com"] for name in ("a", "z", "busy", "gone")]
    [(header, _)] = {(mail["To"], mail["Message-ID"]) for _, mail in copies}
    assert header == ", ".join(everyone)


@pytest.mark.parametrize(
    ("url", "at_once", "starttls"),
    [
        ("smtps://mail.example:465", True, False),
        ("smtps://mail.example", True, False),
        ("smtps://mail.example:2465", True, False),
        ("smtp+tls://mail.example:465", True, False),
        ("smtp://mail.example:465", True, False),
        ("smtps://mail.example:587", False, True),
        ("smtp+tls://mail.example:2525", False, True),
        ("smtp://mail.example:25", False, False),
    ],
)
def test_tls_begins_as_the_mail_servers_port_expects(url, at_once, starttls):
    read = mail_settings(url)
    assert (read.get("EMAIL_USE_SSL", False), read.get("EMAIL_USE_TLS", False)) == (at_once, starttls)


@pytest.mark.django_db(transaction=True)
def test_a_mail_server_that_is_slower_than_a_lease_gets_one_copy(inbox, settings):
    settings.LEASE_SECONDS, inbox.delay = 1, 2.5
    mailed()
    address_events()
    id = Delivery.objects.get().pk
    with ThreadPoolExecutor() as pool:
        first = pool.submit(lambda: (courier.attempt(id), connection.close()))
        eventually(lambda: inbox)
        while not first.done():
            courier.renew_claims()
            courier.attempt(id)  # as another worker would
            time.sleep(0.1)
    assert (len(inbox), Delivery.objects.get().state, settings.EMAIL_TIMEOUT) == (1, "done", 600)


def test_a_webhook_is_added_with_a_choice_of_events(admin):
    form = {"url": "https://hooks.example/a"}
    assert "Choose at least one event." in admin.web.post("/admin/webhooks/", form).text
    admin.web.post("/admin/webhooks/", form | {"events": ["pipeline.done", "run.passed"]})
    assert "run.passed, pipeline.done" in admin.web.get("/admin/webhooks/").text
    with pytest.raises(BadInput, match="there is no event"):
        add_webhook(form["url"], ["run.past"], actor=None)
