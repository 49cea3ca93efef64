"""One attempt at one delivery. Each sender returns what happened, or raises."""

import re
import smtplib
from datetime import UTC, datetime
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from standardwebhooks import Webhook as Signer

from reviewloop.core.db import release_connection
from reviewloop.delivery.actions import notice_urls, split_by_recipient
from reviewloop.delivery.bodies import bodies
from reviewloop.delivery.models import Channel, Delivery
from reviewloop.engine.errors import CheckError
from reviewloop.engine.exact_json import write_json
from reviewloop.lifecycle.report import moment, run_json
from reviewloop.pipelines import report as pipelines
from reviewloop.runs.envelope import envelope
from reviewloop.runtime import outbound, tracing

TIMEOUT_S = 30.0  # Standard Webhooks asks for 15 to 30
_WANTS_SIGN_IN = (530, 534, 535, 538)
_TOO_LARGE = 552
_RELAYING = re.compile(rb"(?i)relay|authenticat")


class NotSent(Exception):
    """It may work later."""

    def __init__(self, why: str, retry_after: float | None = None) -> None:
        super().__init__(why)
        self.retry_after = retry_after


class Gone(NotSent):
    """The receiver wants nothing more."""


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
    event = delivery.event
    webhook = delivery.webhook
    run = delivery.run
    assert event and webhook
    data = run_json(run, as_of=event) if run else pipelines.event_json(event)
    body = write_json({"type": event.type, "timestamp": moment(event.at), "data": data})
    id = f"evt_{event.uid.hex}"
    now = datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(Signer(secret).sign(id, now, body) for secret in webhook.secrets),
        **tracing.headers(),
    }
    release_connection()
    try:
        policy = outbound.AddressPolicy(settings.PRIVATE_HOSTS)
        answer = outbound.post(webhook.url, body.encode(), headers, policy=policy, timeout=TIMEOUT_S)
    except outbound.Unreachable as error:
        raise NotSent(str(error)) from None
    outcome = f"answered {answer.status}"
    if answer.status == HTTPStatus.GONE:
        raise Gone(f"{outcome}, so the webhook is turned off")
    if not 200 <= answer.status < 300:
        raise NotSent(outcome, answer.retry_after)
    return outcome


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
    if len(to) > 1 and delivery.recipient is None:
        split_by_recipient(delivery, len(to))
    recipient = to[(delivery.recipient or 1) - 1]
    reply_to = [email.reply_to] if email.reply_to else None
    plain, html = bodies(run.texts.output, facts.rubric.format)
    message = EmailMultiAlternatives(subject, plain, email.sender, [recipient], reply_to=reply_to)
    message.extra_headers["To"] = ", ".join(to)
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
        code, said = min(error.recipients.values())
        raise _refusal("the address", code, for_good=not _RELAYING.search(said)) from None
    except smtplib.SMTPSenderRefused as error:
        raise _refusal("the sender", error.smtp_code, for_good=error.smtp_code == _TOO_LARGE) from None
    except smtplib.SMTPDataError as error:
        raise _refusal("the message", error.smtp_code, for_good=True) from None
    except OSError as error:
        raise NotSent(f"the mail server: {error}") from None
    return "the mail server accepted it"


def _refusal(what: str, code: int, *, for_good: bool) -> NotSent:
    """A fault in the set-up is no fault of one mail, which goes once that is mended."""
    if code in _WANTS_SIGN_IN:
        return NotSent(f"the mail server wants a sign-in or TLS ({code}); check EMAIL_URL")
    return (Undeliverable if for_good and code >= 500 else NotSent)(
        f"the mail server refused {what} ({code})"
    )


def _apprise(delivery: Delivery) -> str:
    try:
        from apprise import Apprise
    except ImportError:
        raise NotSent('notice URLs need the "apprise" extra, which is not installed') from None
    release_connection()
    if not Apprise(notice_urls(delivery.team_id or "")).notify(
        delivery.notice["body"], delivery.notice["subject"]
    ):
        raise NotSent("one of the team's notice URLs did not take it")
    return "sent"
