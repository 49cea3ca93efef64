import base64
import secrets
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import OutOfDate
from reviewloop.core.models import DEFAULT_TEAM, RELEASES, Event, Role, User
from reviewloop.delivery.models import EVENTS, USUAL_EVENTS, Channel, Delivery, State, Webhook, teams_of
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import RubricVersion
from reviewloop.runs.models import Run
from reviewloop.runtime.config import TeamSettings, current_config
from reviewloop.runtime.outbound import parse_url

SECRETS_OVERLAP = timedelta(hours=24)
_AT_ONCE = 500


def add_webhook(
    url: str, events: Collection[str] = USUAL_EVENTS, team: str = DEFAULT_TEAM, *, actor: User | None
) -> Webhook:
    parse_url(url)
    for event in events:
        if event not in EVENTS:
            raise BadInput(f'there is no event "{event}". Choose from {", ".join(EVENTS)}')
    chosen = [event for event in EVENTS if event in events]
    with writing():
        webhook = Webhook.objects.create(url=url, events=chosen, team_id=team, secret=_new_secret())
        _record("webhook.added", webhook, actor)
    return webhook


def replace_secret(webhook: Webhook, *, actor: User) -> str:
    secret = _new_secret()
    until = timezone.now() + SECRETS_OVERLAP
    with writing():
        Webhook.objects.filter(pk=webhook.pk).update(
            secret=secret, old_secret=F("secret"), old_secret_until=until
        )
        _record("webhook.secret_replaced", webhook, actor)
    return secret


def resume_webhook(webhook: Webhook, *, actor: User) -> None:
    with writing():
        if Webhook.objects.filter(pk=webhook.pk, gone_at__isnull=False).update(gone_at=None):
            _record("webhook.resumed", webhook, actor)


def remove_webhook(webhook: Webhook, *, actor: User) -> None:
    with writing():
        Webhook.objects.filter(pk=webhook.pk).update(removed_at=timezone.now())
        Delivery.objects.filter(webhook=webhook, state=State.PENDING).update(state=State.FAILED)
        _record("webhook.removed", webhook, actor)


def send_again(delivery: Delivery, *, actor: User) -> None:
    """An admin's word also ends whatever rest its receiver had asked for."""
    if delivery.webhook and delivery.webhook.removed_at:
        raise OutOfDate("That webhook has been removed.")
    if delivery.state == State.CLOSED or delivery.is_astray:
        raise OutOfDate("Its rubric has moved to another team, so that webhook gets nothing more of it.")
    with writing():
        Delivery.objects.filter(pk=delivery.pk).update(
            state=State.PENDING, failures=0, not_before=timezone.now()
        )
        if delivery.webhook_id:
            Webhook.objects.filter(pk=delivery.webhook_id).update(resting_until=None, gone_at=None)
        about: dict[str, Any] = {"run_id": delivery.run_id} if delivery.run_id else {"team": delivery.team_id}
        audit.record("delivery.sent_again", actor=actor, subject=delivery.channel, **about)


def follow_their_texts(astray: Sequence[Delivery]) -> None:
    """Closes these deliveries, and makes each out to the webhooks of the team that has its text now.

    One that had failed for good stays failed, for that team's admins to send again.
    """
    with writing():
        webhooks = list(Webhook.objects.filter(removed_at=None))
        for start in range(0, len(astray), _AT_ONCE):
            _follow(astray[start : start + _AT_ONCE], webhooks)


def _follow(astray: Sequence[Delivery], webhooks: list[Webhook]) -> None:
    events = {delivery.pk: delivery.event for delivery in astray if delivery.event}
    teams = teams_of(list(events.values()))
    made_out = set(Delivery.objects.filter(event__in=teams).values_list("event", "webhook"))
    following = []
    for delivery in astray:
        event = events[delivery.pk]
        for webhook in webhooks:
            is_new = (event.pk, webhook.pk) not in made_out
            if is_new and webhook.team_id == teams[event.pk] and event.type in webhook.events:
                made_out.add((event.pk, webhook.pk))
                about = {"event": event, "run_id": event.run_id, "team_id": webhook.team_id}
                following.append(
                    Delivery(channel=Channel.WEBHOOK, webhook=webhook, state=delivery.state, **about)
                )
    Delivery.objects.bulk_create(following)
    for type in {event.type for event in events.values()}:
        closed = Delivery.objects.filter(pk__in=[id for id, event in events.items() if event.type == type])
        notice = {"subject": f"{type}, of a rubric that has moved to another team"}
        closed.update(state=State.CLOSED, event=None, run=None, notice=notice)


def address_events() -> None:
    """Makes out a delivery for each receiver of each new event."""
    unaddressed = Event.objects.filter(addressed=False)
    while unaddressed.exists():
        with writing():
            waiting = unaddressed.select_for_update(skip_locked=True, no_key=True).order_by("pk")
            columns = ("pk", "type", "run_id", "pipeline_run_id", "at")
            events = list(waiting.values_list(*columns, named=True)[:_AT_ONCE])
            Delivery.objects.bulk_create([*_to_webhooks(events), *_to_readers(events)])
            Event.objects.filter(pk__in=[event.pk for event in events]).update(addressed=True)
        if len(events) < _AT_ONCE:
            return


def split_by_recipient(mail: Delivery, count: int) -> None:
    """A server may take one address and refuse another, so each has its own attempts. This is the first's."""
    with writing():
        if Delivery.objects.filter(pk=mail.pk, recipient=None).update(recipient=1):
            same = {
                "uid": mail.uid,
                "channel": mail.channel,
                "event_id": mail.event_id,
                "run_id": mail.run_id,
            }
            Delivery.objects.bulk_create(Delivery(recipient=number, **same) for number in range(2, count + 1))


def tell(team: str, roles: frozenset[Role], subject: str, body: str) -> None:
    """By email to the team's people in these roles, and on its channels."""
    notify(User.active_in(roles, team), subject, body)
    announce(team, subject, body)


def notify(people: Iterable[User], subject: str, body: str) -> None:
    """Queues an email to each of these people who has an address."""
    teams = {person.email: person.sole_team for person in people if person.email and settings.SENDS_EMAIL}
    Delivery.objects.bulk_create(
        Delivery(channel=Channel.NOTICE, team_id=team, notice={"to": to, "subject": subject, "body": body})
        for to, team in sorted(teams.items())
    )


def announce(team: str, subject: str, body: str) -> None:
    """Queues a notice to the team's channels."""
    if notice_urls(team):
        Delivery.objects.create(
            channel=Channel.APPRISE, team_id=team, notice={"subject": subject, "body": body}
        )


def notice_urls(team: str) -> list[str]:
    own = current_config().teams.get(team, TeamSettings()).notify_urls
    return [*settings.NOTIFY_URLS, *own] if team == DEFAULT_TEAM else own


def any_notice_urls() -> bool:
    return any(map(notice_urls, [DEFAULT_TEAM, *current_config().teams]))


def _to_webhooks(events: list[Any]) -> Iterator[Delivery]:
    if not (webhooks := list(Webhook.objects.filter(removed_at=None))):
        return
    teams = teams_of(events)
    for event in events:
        team = teams[event.pk]
        about = {"event_id": event.pk, "run_id": event.run_id, "team_id": team}
        for webhook in webhooks:
            if webhook.team_id == team and webhook.wants(event.type, event.at):
                yield Delivery(channel=Channel.WEBHOOK, webhook=webhook, **about)


def _to_readers(events: list[Any]) -> Iterator[Delivery]:
    releases = {event.run_id: event.pk for event in events if event.type in RELEASES}
    versions = dict(Run.objects.filter(pk__in=releases).values_list("pk", "version"))
    mailing = {v.pk for v in RubricVersion.objects.filter(pk__in=set(versions.values())) if v.mails}
    for run_id, event_id in releases.items():
        if versions.get(run_id) in mailing:
            yield Delivery(channel=Channel.EMAIL, event_id=event_id, run_id=run_id)


def _new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def _record(action: str, webhook: Webhook, actor: User | None) -> None:
    audit.record(action, actor=actor, team=webhook.team_id, subject=str(parse_url(webhook.url).hostname))
