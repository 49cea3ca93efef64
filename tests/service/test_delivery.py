import json
import re
import socket
import threading
import time
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from standardwebhooks import Webhook as Verifier

from benchmarks.service import free_port
from escalations.models import Escalation
from reviewloop.core.models import Mark
from reviewloop.delivery import channels
from reviewloop.delivery.actions import add_webhook
from reviewloop.delivery.models import Attempt, Delivery
from reviewloop.delivery.notices import give_notice
from reviewloop.runtime import outbound
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER
from tests.support.people import finished, fresh, publish, work
from tests.support.receivers import deliver

pytestmark = pytest.mark.django_db


def test_a_webhook_outlasts_a_hang_and_an_error_under_one_id(receiver, operator, admin, monkeypatch):
    monkeypatch.setattr(channels, "TIMEOUT_S", 0.3)
    finished(NO_DATE)
    secret, receiver.answers = add_webhook(receiver.url, actor=None).secret, ["hang", 500]
    assert operator.decide(operator.claim(), "edit", text=RIGHT).status_code == 200
    assert receiver.got == []  # the approval did not wait for it
    deliver()
    assert Delivery.objects.get().not_before < timezone.now() + timedelta(seconds=10)
    for _ in range(3):
        deliver()
    events = [Verifier(secret).verify(body, headers) for headers, body in receiver.got]
    assert [(event["type"], event["data"]["output"]) for event in events] == [("run.approved", RIGHT)] * 3
    page = admin.web.get("/admin/deliveries/").text
    assert all(
        outcome in page for outcome in ("no answer within 0.3 seconds", "answered 500", "answered 200")
    )
    admin.web.post(f"/admin/deliveries/{Delivery.objects.get().pk}/again/")
    deliver()
    assert (len(receiver.got), len({headers["webhook-id"] for headers, _ in receiver.got})) == (4, 1)


def test_an_event_shows_the_run_as_it_was(receiver, operator, model):
    add_webhook(receiver.url, actor=None)
    model.writer = [RIGHT]
    finished(NO_DATE, publish(writer=WRITER, loop={"max_rounds": 1}))
    operator.decide(operator.claim(), "send_back", reason="Add the date")
    work()
    deliver()
    then, now = (json.loads(body)["data"] for _, body in receiver.got)
    assert (then["status"], then["stop_reason"], then["output"], then["decision"]) == (
        "escalated",
        "max_rounds",
        None,
        None,
    )
    assert (len(then["rounds"]), then["findings"][0]["criterion"]) == (1, "due_date")
    assert (now["status"], now["output"], now["best_round"]) == ("passed", RIGHT, 2)


def test_retries_last_three_days_and_follow_no_redirect(receiver):
    add_webhook(receiver.url, actor=None)
    finished(RIGHT)
    receiver.answers, waited = [302] * 99, timedelta()
    for _ in range(20):
        deliver()
        waited += max(Delivery.objects.get().not_before - timezone.now(), timedelta())
    assert (Delivery.objects.get().state, len(receiver.got)) == ("failed", Attempt.objects.count())
    assert timedelta(days=3) < waited < timedelta(days=4)


def test_a_private_address_is_refused_as_the_socket_opens(receiver, settings, monkeypatch):
    port, real = receiver.server.server_port, socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *more, **keys: real("127.0.0.1", *more, **keys))
    settings.PRIVATE_HOSTS = set()
    with pytest.raises(outbound.Unreachable, match="REVIEWLOOP_PRIVATE_HOSTS"):
        outbound.post(
            f"http://hooks.example:{port}/",
            b"",
            {},
            policy=outbound.AddressPolicy(settings.PRIVATE_HOSTS),
            timeout=5,
        )
    assert receiver.got == []
    settings.PRIVATE_HOSTS = {"hooks.example"}
    assert (
        outbound.post(
            f"http://hooks.example:{port}/",
            b"",
            {},
            policy=outbound.AddressPolicy(settings.PRIVATE_HOSTS),
            timeout=5,
        ).status
        == 200
    )


@pytest.mark.parametrize(
    "address",
    [
        "10.1.2.3",
        "169.254.0.9",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ],
)
def test_what_counts_as_private(address):
    assert (
        outbound.AddressPolicy().allows("h", 80, address),
        outbound.AddressPolicy().allows("h", 80, "93.184.215.14"),
    ) == (
        False,
        True,
    )


def test_a_receiver_that_drips_is_cut_off(settings):
    settings.PRIVATE_HOSTS = {"127.0.0.1"}

    def drip(listener):
        with listener.accept()[0] as caller, pytest.raises(OSError):
            for byte in b"HTTP/1.1 " + b" " * 500:
                caller.send(bytes([byte]))
                time.sleep(0.02)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, args=[listener], daemon=True).start()
        with pytest.raises(outbound.Unreachable, match="no answer within"):
            outbound.post(
                f"http://127.0.0.1:{listener.getsockname()[1]}/",
                b"",
                {},
                policy=outbound.AddressPolicy(anywhere=True),
                timeout=0.3,
            )


MAILED = {
    "email": {
        "to": "email",
        "subject": "Invoice {number}",
        "from": "billing@shop.example",
        "reply_to": "help@shop.example",
    }
}


def test_only_released_text_is_mailed_and_values_cannot_add_headers(inbox):
    input = ORDER | {"email": "Zoe <zoe@example.com>", "number": "Zoë-1\r\nBcc: thief@example.com"}
    for draft in (RIGHT, NO_DATE):
        finished(draft, publish(deliver=MAILED), input=input)
    deliver()
    deliver()
    [(recipients, mail)] = inbox
    assert (recipients, mail["From"], mail["Reply-To"]) == (
        ["zoe@example.com"],
        "billing@shop.example",
        "help@shop.example",
    )
    assert (mail["Subject"], mail.get_content().strip()) == ("Invoice Zoë-1 Bcc: thief@example.com", RIGHT)


@pytest.mark.parametrize(
    "input", [{"number": 1}, {"email": "a@example.com\nBcc: b@example.com", "number": 1}]
)
def test_a_mail_that_is_released_without_an_address_fails_in_plain_sight(inbox, operator, admin, input):
    run = finished(RIGHT, publish(deliver=MAILED), input=ORDER | input)
    operator.decide(operator.claim(), "approve", overrides=["_undeliverable"], reason="Sent by post")
    deliver()
    deliver()
    assert [(to, mail["Subject"]) for to, mail in inbox] == [
        (["admin@example.com"], "A delivery has failed for good")
    ]
    assert "has not been delivered: deliver.email" in operator.web.get(run.get_absolute_url()).text


def test_mail_waits_for_its_server(inbox, settings):
    port, settings.EMAIL_PORT = settings.EMAIL_PORT, free_port()
    finished(RIGHT, publish(deliver=MAILED), input=ORDER | {"email": "a@example.com", "number": 1})
    deliver()
    settings.EMAIL_PORT = port
    deliver()
    assert ([attempt.succeeded for attempt in Attempt.objects.order_by("pk")], len(inbox)) == (
        [False, True],
        1,
    )


def test_a_burst_becomes_one_notice_whose_link_does_nothing(inbox, receiver, operator, manager, settings):
    settings.NOTIFY_URLS = [receiver.url.replace("http", "json")]
    runs = [finished(NO_DATE) for _ in range(5)]
    give_notice()
    assert not Delivery.objects.exists()
    Escalation.objects.update(opened_at=timezone.now() - timedelta(minutes=1))
    for _ in range(2):
        give_notice()
        deliver()
    [(recipients, mail)] = inbox
    assert (recipients, mail["Subject"]) == (["operator@example.com"], "Drafts to review: 5 new")
    assert [json.loads(body)["title"] for _, body in receiver.got] == [mail["Subject"]]
    [link] = re.findall(r"http\S+", mail.get_content())
    assert [
        call(link).status_code for browser in (Client(), operator.web) for call in (browser.get, browser.head)
    ] == [302, 302, 200, 200]
    assert not Escalation.objects.exclude(claimant=None, state="open").exists()

    Mark.objects.update(at=timezone.now() - timedelta(minutes=6))
    Escalation.objects.filter(run=fresh(runs[0])).update(due_at=timezone.now() - timedelta(minutes=1))
    give_notice()
    deliver()
    assert inbox[-1][1]["Subject"] == "Drafts to review: 1 overdue"


def test_a_forgotten_password_is_reset_by_a_link_that_works_once(inbox, operator):
    browser = Client()
    for address in ("nobody@example.com", "operator@example.com", "operator@example.com"):
        assert browser.post("/password/forgotten/", {"email": address}).url == "/sign-in/"
    [(_, mail)] = inbox
    link, new = re.search(r"http\S+", mail.get_content())[0], "a brand new phrase"
    browser.post(browser.get(link).url, {"new_password1": new, "new_password2": new})
    assert fresh(operator.user).check_password(new)
    assert "has been used" in Client().get(link).text
    assert operator.web.get("/queue/").status_code == 302
