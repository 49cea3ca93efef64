"""One attempt at one delivery. Each sender returns what happened, or raises."""

import smtplib
from datetime import UTC, datetime
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from standardwebhooks import Webhook as Signer

from reviewloop.core.db import release_connection
from reviewloop.delivery.bodies import bodies
from reviewloop.delivery.models import Channel, Delivery
from reviewloop.engine.errors import CheckError
from reviewloop.engine.exact_json import write_json
from reviewloop.pipelines import report as pipelines
from reviewloop.runs.envelope import envelope
from reviewloop.runs.lifecycle.report import moment, run_json
from reviewloop.runtime import outbound

TIMEOUT_S = 10.0


class NotSent(Exception):
    """It may work later."""


class Undeliverable(NotSent):
    """It never will."""


def send(delivery: Delivery) -> str:
    senders = {
        Channel.WEBHOOK: _webhook,
        Channel.EMAIL: _released_text,
        Channel.NOTICE: _notice,
        Channel.APPRISE: _apprise,
    }
    return senders[Channel(delivery.channel)](delivery)


def _webhook(delivery: Delivery) -> str:
    event, webhook, run = delivery.event, delivery.webhook, delivery.run
    assert event and webhook
    data = run_json(run, as_of=event) if run else pipelines.event_json(event)
    body = write_json({"type": event.type, "timestamp": moment(event.at), "data": data})
    id, now = f"evt_{event.uid.hex}", datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "reviewloop",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(webhook.secret).sign(id, now, body),
    }
    release_connection()
    try:
        policy = outbound.AddressPolicy(settings.PRIVATE_HOSTS)
        status = outbound.post(webhook.url, body.encode(), headers, policy=policy, timeout=TIMEOUT_S).status
    except outbound.Unreachable as error:
        raise NotSent(str(error)) from None
    if not 200 <= status < 300:
        raise NotSent(f"answered {status}")
    return f"answered {status}"


def _released_text(delivery: Delivery) -> str:
    run = delivery.run
    assert run
    if run.texts.output is None:
        raise Undeliverable("the run's texts have been erased")
    facts = run.facts()
    assert facts.rubric.deliver
    email = facts.rubric.deliver.email
    try:
        to, subject = envelope(email, facts)
    except CheckError as error:
        raise Undeliverable(str(error)) from None
    reply_to = [email.reply_to] if email.reply_to else None
    plain, html = bodies(run.texts.output, facts.rubric.format)
    message = EmailMultiAlternatives(subject, plain, email.sender, to, reply_to=reply_to)
    if html is not None:
        message.attach_alternative(html, "text/html")
    return _mail(delivery, message)


def _notice(delivery: Delivery) -> str:
    notice = delivery.notice
    message = EmailMessage(" ".join(notice["subject"].split()), notice["body"], to=[notice["to"]])
    message.extra_headers["Auto-Submitted"] = "auto-generated"
    return _mail(delivery, message)


def _mail(delivery: Delivery, message: EmailMessage) -> str:
    if not settings.SENDS_EMAIL:
        raise NotSent("EMAIL_URL is not set")
    # The same on every attempt, so that a mail which goes twice can be told for what it is.
    message.extra_headers["Message-ID"] = f"<{delivery.uid.hex}@{urlsplit(settings.BASE_URL).hostname}>"
    release_connection()
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        code = min(code for code, _ in error.recipients.values())
        raise (Undeliverable if code >= 500 else NotSent)(
            f"the mail server refused the address ({code})"
        ) from None
    except OSError as error:
        raise NotSent(f"the mail server: {error}") from None
    return "the mail server accepted it"


def _apprise(delivery: Delivery) -> str:
    try:
        from apprise import Apprise
    except ImportError:
        raise NotSent('REVIEWLOOP_NOTIFY_URLS needs the "apprise" extra, which is not installed') from None
    release_connection()
    if not Apprise(settings.NOTIFY_URLS).notify(delivery.notice["body"], delivery.notice["subject"]):
        raise NotSent("a service in REVIEWLOOP_NOTIFY_URLS did not take it")
    return "sent"
