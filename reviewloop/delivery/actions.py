import base64
import secrets
from collections.abc import Iterable

from django.conf import settings
from django.utils import timezone

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import OutOfDate
from reviewloop.core.models import RELEASES, Event, User
from reviewloop.delivery.models import Channel, Delivery, State, Webhook
from reviewloop.rubrics.models import RubricVersion
from reviewloop.runs.models import Run
from reviewloop.runtime.outbound import parse_url

_AT_ONCE = 500


def add_webhook(url: str, awaiting_draft: bool = False, *, actor: User | None) -> Webhook:
    host = parse_url(url).hostname
    with writing():
        audit.record("webhook.added", actor=actor, subject=str(host)[:250])
        secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
        return Webhook.objects.create(
            url=url, secret=secret, gets_pipelines=True, gets_awaiting_draft=awaiting_draft
        )


def remove_webhook(webhook: Webhook, *, actor: User) -> None:
    with writing():
        Webhook.objects.filter(pk=webhook.pk).update(removed_at=timezone.now())
        Delivery.objects.filter(webhook=webhook, state=State.PENDING).update(state=State.FAILED)
        audit.record("webhook.removed", actor=actor, subject=str(parse_url(webhook.url).hostname)[:250])


def send_again(delivery: Delivery, *, actor: User) -> None:
    if delivery.webhook and delivery.webhook.removed_at:
        raise OutOfDate("That webhook has been removed.")
    with writing():
        Delivery.objects.filter(pk=delivery.pk).update(
            state=State.PENDING, failures=0, not_before=timezone.now()
        )
        audit.record("delivery.sent_again", actor=actor, run_id=delivery.run_id, subject=delivery.channel)


def address_events() -> None:
    """Makes out a delivery for each receiver of each new event."""
    unaddressed = Event.objects.filter(addressed=False)
    while unaddressed.exists():
        with writing():
            waiting = unaddressed.select_for_update(skip_locked=True, no_key=True).order_by("pk")
            events = list(waiting.values_list("pk", "type", "run_id", "at", named=True)[:_AT_ONCE])
            webhooks = list(Webhook.objects.filter(removed_at=None))
            mailed = _mailed_runs(
                [event.run_id for event in events if event.run_id and event.type in RELEASES]
            )
            deliveries = []
            for event in events:
                about = {"event_id": event.pk, "run_id": event.run_id}
                subscribed = (webhook for webhook in webhooks if webhook.wants(event.type, event.at))
                deliveries += [
                    Delivery(channel=Channel.WEBHOOK, webhook=webhook, **about) for webhook in subscribed
                ]
                if event.type in RELEASES and event.run_id in mailed:
                    deliveries.append(Delivery(channel=Channel.EMAIL, **about))
            Delivery.objects.bulk_create(deliveries)
            Event.objects.filter(pk__in=[event.pk for event in events]).update(addressed=True)
        if len(events) < _AT_ONCE:
            return


def notify(people: Iterable[User], subject: str, body: str) -> None:
    """Queues an email to each of these people who has an address."""
    addresses = {person.email for person in people if person.email} if settings.SENDS_EMAIL else set()
    notices = ({"to": address, "subject": subject, "body": body} for address in sorted(addresses))
    Delivery.objects.bulk_create(Delivery(channel=Channel.NOTICE, notice=notice) for notice in notices)


def announce(subject: str, body: str) -> None:
    """Queues a notice to the team's channels."""
    if settings.NOTIFY_URLS:
        Delivery.objects.create(channel=Channel.APPRISE, notice={"subject": subject, "body": body})


def _mailed_runs(run_ids: list[int]) -> set[int]:
    versions = dict(Run.objects.filter(pk__in=run_ids).values_list("pk", "version"))
    mailing = {v.pk for v in RubricVersion.objects.filter(pk__in=set(versions.values())) if v.mails}
    return {run_id for run_id, version in versions.items() if version in mailing}
