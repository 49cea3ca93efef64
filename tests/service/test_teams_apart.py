"""Two teams with every kind of object, each marked with a word. No route or message shows the other's."""

import html
import json
import re
from datetime import timedelta
from functools import cache
from itertools import product
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.utils import timezone

from escalations import comments
from escalations.actions.noting import add_missed
from escalations.grouping import FLOOD
from escalations.models import Bulk, Cause, Comment, Escalation
from reviewloop.api.root import api
from reviewloop.conversations.models import ProviderId
from reviewloop.conversations.turns import Thread
from reviewloop.core.models import Event, Team
from reviewloop.core.teams import add_team
from reviewloop.core.visibility import Guarded
from reviewloop.delivery.actions import add_webhook, address_events
from reviewloop.delivery.models import Delivery
from reviewloop.delivery.notices import give_notice, give_notice_at_once
from reviewloop.engine.conversation import Message, Text
from reviewloop.engine.requests.item import Item
from reviewloop.lifecycle import callers
from reviewloop.operations import banners
from reviewloop.pipelines import actions as pipeline_actions
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import files, intake
from reviewloop.runs.actions import Submission, submit
from reviewloop.runs.billing import limits
from reviewloop.runs.models import GatewayNote, Run, WaitingCaller
from reviewloop.runs.search.index import index_changed_runs
from reviewloop.runtime.documents.reading import read_document
from reviewloop.studio import cases, drafts, suggesting, trials
from reviewloop.studio.models import Case, RubricDraft, Trial
from reviewloop.studio.moving import Move
from reviewloop.trends import alerts
from reviewloop.trends.digest import send_digest
from reviewloop.trends.models import Alert
from reviewloop.trends.tally import tally
from tests.service.test_access import API, BODIES, PAGES, page_routes
from tests.support import invoice, pipelines
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER
from tests.support.people import Person, case_of, publish, work
from tests.support.receivers import deliver

OURS, THEIRS = "aardvark", "zeppelin"
ROLES = ("operator", "manager", "admin", "client")
SHARED = "REF-1"  # a reference that both teams use


def converse(rubric, word):
    """A reply as the gateway stores it: with its turns, and the id that its provider gave."""
    messages = [Message("user", [Text(word)])]
    thread = Thread.of(rubric.team_id, messages)
    item = Item(ORDER | {"note": word}, f"{RIGHT} {word}", f"{word}-ref")
    submit(rubric, [Submission.new(item, conversation=SHARED, thread=thread)], actor=None)
    about = {"team_id": rubric.team_id, "rubric": rubric, "conversation": SHARED, "turn_id": thread.last}
    ProviderId.objects.create(digest=word, **about)


class Department:
    def __init__(self, word, receiver):
        self.word = word
        add_team(word, actor=None)
        self.people = {role: Person(f"{word}-{role}", role, word) for role in ROLES}
        self.admin, self.operator, self.client = (
            self.people[role] for role in ("admin", "operator", "client")
        )
        add_webhook(f"{receiver.url}/{word}", team=word, actor=self.admin.user)
        self._runs()
        self._teamwork()
        self._pipelines()
        self._studio()
        converse(self.rubric, self.word)
        limits.set_paused(paused := self._rubric("paused"), True, actor=self.admin.user)
        submit(paused, [Submission.new(self._item(RIGHT))], actor=self.client.user)
        work()
        for kind in GatewayNote.Kind:
            GatewayNote.objects.create(rubric=self.rubric, kind=kind, name=word)
        now = timezone.now()
        rise = {"baseline": 0, "began_at": now - timedelta(1), "raised_at": now}
        alerts.raise_alert(Alert(rubric=self.rubric, criterion=word, **rise))

    def _rubric(self, name, **keys):
        own = {"id": self.word, "check": "contains", "phrases": [self.word]}
        total = {"id": "how_many", "check": "running_total", "per": "note", "limit": 99}
        return publish(
            own, total, slug=f"{self.word}-{name}", name=f"{self.word} {name}", team=self.word, **keys
        )

    def _item(self, draft, reference=None, *attached):
        input = ORDER | {"note": self.word, "email": f"{self.word}@example.com"}
        return Item(input, draft and f"{draft} {self.word}", reference or f"{self.word}-ref", attached)

    def _runs(self):
        mail = {"email": {"to": "email", "subject": "{note}"}}
        self.rubric = self._rubric("main", writer=WRITER, loop={"max_rounds": 1}, deliver=mail)
        file = files.store(read_document(f"{self.word}.txt", self.word.encode()), actor=self.client.user)
        items = [
            self._item(RIGHT, SHARED),
            self._item(None),
            *[self._item(NO_DATE, None, file.attachment)] * 2,
        ]
        submissions = [Submission.new(item, tags=[self.word], conversation=SHARED) for item in items]
        intake.submit_batch(self.rubric, submissions, self.word, actor=self.client.user)
        work()
        edit = {"text": f"{RIGHT} {self.word}", "reason": self.word}
        assert self.operator.decide(self.operator.claim(), "edit", **edit).status_code == 200
        item = Escalation.objects.filter(rubric=self.rubric, state="open").first()
        add_missed(item, 1, "", self.word, actor=self.operator.user)
        self.operator.get(f"/files/{file.uid}")
        # Its only operator edits it, which leaves it stranded.
        twice = self._rubric("twice", review={"four_eyes": True})
        submit(twice, [Submission.new(self._item(NO_DATE), priority=9)], actor=None)
        work()
        assert self.operator.decide(self.operator.claim(), "edit", **edit).status_code == 200

    def _teamwork(self):
        """A flood, a caller who waits, a mention, a bulk action under way, and an audit that is disputed."""
        audited = self._rubric("audited", review={"audit_rate": 1, "audit_reviewers": 2})
        submit(audited, [Submission.new(self._item(RIGHT))], actor=None)
        flooded = self._rubric("flooded")
        flood = submit(
            flooded,
            [Submission.new(self._item(NO_DATE), tags=[str(n)]) for n in range(FLOOD + 2)],
            actor=None,
        )
        work()
        for person, action in ((self.operator, "approve"), (self.admin, "reject")):
            [item] = person.get("/escalations", kind="audit").json()["items"]
            assert person.decide(item, action, reason=self.word).status_code == 200
        comments.add(
            flood[0], f"@{self.word}-admin @{OURS}-manager @{THEIRS}-manager", actor=self.operator.user
        )
        Comment.objects.filter(run=flood[0]).update(text=self.word)
        callers.attend(uuid4(), flood[:1], timezone.now() + timedelta(hours=1))
        WaitingCaller.objects.update(lapses_at=timezone.now() + timedelta(hours=1))
        order = {"action": "reject", "reason": self.word, "filter": {"tag": "1"}, "undoable": True}
        assert self.admin.post("/escalations/bulk", order).json()["count"] == 1
        Bulk.objects.update(starts_at=timezone.now() + timedelta(hours=1))

    def _pipelines(self):
        steps = [
            pipelines.prompt(self.word),
            {"id": "r", "review": {"rubric": self.rubric.slug, "draft": "draft"}},
        ]
        versions = [pipelines.publish(*steps, slug=f"{self.word}-job", name=n, team=self.word) for n in "AB"]
        pipeline_actions.start(versions[1], self._item(RIGHT), actor=self.client.user)
        pipeline_actions.compare(*versions, [self._item(RIGHT)], actor=self.admin.user)

    def _studio(self):
        admin, begun = self.admin.user, f"{self.word}-begun"
        drafts.begin(begun, self.word, invoice.source(), self._item(RIGHT), self.word, actor=admin)
        for slug in (self.rubric.slug, begun):
            cases.add(slug, [case_of(self._item(RIGHT, SHARED), [], [])], actor=admin)
        trials.start(begun, "cases", invoice.source(slug=begun), actor=admin)
        logs = json.dumps(
            {"id": self.word, "messages": [{"role": "assistant", "content": f"{self.word}: $5"}]}
        )
        suggesting.start(begun, suggesting.Given("en-US", self.word), logs.encode(), actor=admin)
        assert self.admin.web.post(f"/rubrics/{self.rubric.slug}/backtests/").status_code == 302

    def give_away(self, word):
        """Moves a rubric with a history to that team, whose word its texts have. Returns the closed runs."""
        converse(rubric := publish(slug=f"from-{self.word[0]}", team=self.word), word)
        job = {"slug": f"{self.word}-past", "team": self.word}
        first = pipelines.publish({"id": "r", "review": {"rubric": rubric.slug, "draft": "draft"}}, **job)
        item = Item(ORDER | {"note": word}, f"{RIGHT} {word}", f"{word}-ref")
        past = pipeline_actions.start(first, item, actor=None)
        work(count=False)
        second = pipelines.publish({"id": "r", "value": "note"}, **job)
        pipeline_actions.compare(first, second, [past], actor=self.admin.user)
        work(count=False)
        address_events()
        Delivery.objects.filter(state="pending").update(failures=1)
        Move.of(rubric, word).make(actor=None)
        index_changed_runs()
        return {str(run.uid) for run in first.pipeline.runs.all()}

    def rows(self, kind):
        return kind.visible_to(self.admin.user)

    def keys(self):
        """What could stand in a route for one of its objects: the first and the last of each kind."""
        keys = {"uuid": set(), "int": set(), "slug": {self.word}}
        for kind in KINDS:
            rows = self.rows(kind).order_by("pk")
            for row in filter(None, (rows.first(), rows.last())):
                keys["uuid"] |= (
                    {str(row.uid)} if hasattr(row, "get_absolute_url") and hasattr(row, "uid") else set()
                )
                keys["int"] |= {str(row.pk)} if kind.__name__ in BY_NUMBER else set()
                keys["slug"] |= {row.slug} if hasattr(row, "slug") else set()
        return keys


KINDS = [kind for kind in apps.get_models() if issubclass(kind, Guarded)]
# No page lists these: each is read only by the key of what it belongs to.
NOT_MADE = {
    "Answer",
    "Change",
    "Event",
    "FilePage",
    "IdempotencyKey",
    "Intake",
    "SavedEdit",
    "SentForm",
    "Skip",
    "Verdicts",
}
BY_NUMBER = {"Escalation", "User", "Token", "Webhook", "Delivery", "Alert", "Case", "Trial", "Comparison"}
BY_NUMBER |= {"Bulk", "Disagreement"}


@pytest.fixture
def departments(db, model, receiver, inbox, configure):
    notices = receiver.url.replace("http", "json")
    configure("".join(f'[teams.{word}]\nnotify_urls = ["{notices}/{word}"]\n' for word in (OURS, THEIRS)))
    model.writer = lambda asked: f"{RIGHT} {OURS if OURS in asked.text else THEIRS}"
    made = Department(OURS, receiver), Department(THEIRS, receiver)
    Escalation.objects.update(opened_at=timezone.now() - timedelta(minutes=1))
    give_notice_at_once()
    give_notice()
    index_changed_runs()
    Run.objects.update(created_at=(then := timezone.now() - timedelta(7)), finished_at=then, untallied=True)
    tally()
    send_digest()
    deliver()
    return made


@pytest.fixture
def banners_read_once(monkeypatch):
    """A crawl rolls each request back, so a user's banners stay the same. They are half of a page's cost."""
    for name in ("stall_reasons", "stranded", "unread_mentions"):
        monkeypatch.setattr(banners, name, cache(getattr(banners, name)))


class Crawler:
    def __init__(self, person, sent):
        self.person, self.sent, self.said = person, sorted(sent, key=len, reverse=True), {}
        self.program = Client(headers={"Authorization": f"Bearer {person.token}"})

    def ask(self, method, url, body=None, **headers):
        with transaction.atomic():
            if url.startswith(("/api/", "/metrics")):
                answer = self.program.generic(method, url, json.dumps(body or {}), "application/json")
            else:
                answer = getattr(self.person.web, method.lower())(url, body, headers=headers)
            text = answer.getvalue().decode(errors="replace")
            transaction.set_rollback(True)
        assert answer.status_code < 500, url
        for echo in self.sent:  # a refusal may repeat the name that was asked for
            text = text.replace(echo, "") if echo in url or echo in str(body) else text
        self.said[method, url, bool(headers)] = text + answer.get("Location", "")
        return answer.status_code, text

    def follow_links(self):
        """One link of each shape, to reach the tabs, filters and exports."""
        shapes, waiting = set(), [url for method, url, _ in self.said if method == "GET"]
        for url in waiting:
            for link in map(html.unescape, re.findall(r'href="([/?][^"#]*)', self.said["GET", url, False])):
                link = url.partition("?")[0] + link if link.startswith("?") else link
                shape = re.sub(r"[-0-9a-f]{36}|\d+|(measure|rubric)=[^&]*", "", link)
                if shape not in shapes and not link.startswith("/static/"):
                    shapes.add(shape)
                    waiting.append(link)
                    self.ask("GET", link)


def routes(role):
    """Each as its methods and its address, with a kind of key in place of each part that varies."""
    for name, route in page_routes():
        if (role[0] in PAGES[name] and "-" not in PAGES[name]) or name == "metrics":
            yield (
                ("GET", "POST"),
                "/" + re.sub(r"<(\w+)(:\w+)?>", r"{\1}", route.replace("<int:number>", "1")),
            )
    for path, methods in api.get_openapi_schema(path_prefix="")["paths"].items():
        id = "{int}" if re.match("/(escalations|trends)", path) else "{uuid}"
        allowed = [method.upper() for method in methods if role[0] in API[f"{method.upper()} {path}"]]
        yield allowed, "/api/v1" + path.replace("{id}", id).replace("{key}", "{str}")


def filled(route, keys):
    kinds = re.findall(r"{(\w+)}", route)
    for values in product(*(sorted(keys.get(kind, ["rubrics", "operators", "spend"])) for kind in kinds)):
        yield re.sub(r"{\w+}", "{}", route).format(*values)


@pytest.mark.trial
def test_each_team_has_every_kind_of_object_and_shares_none(departments):
    ours, theirs = departments
    lacking = set()
    for kind in KINDS:
        own, other = set(ours.rows(kind)), set(theirs.rows(kind))
        assert not own & other, kind
        if not (own and other):
            lacking.add(kind.__name__)
    assert lacking == NOT_MADE


# What a team keeps when all that it has published has moved, and why none of it is a text of those.
STAYS = {
    "The team's own": "Team User Token Webhook",
    "Of a rubric that it has only begun": "RubricDraft Case Trial Logs",
    "Notices, which hold links, and deliveries that no longer lead to a text": "Delivery Attempt",
    "Counts, ids and names": "AuditEvent Bulk Spend",
}


@pytest.mark.trial
def test_every_kind_of_row_moves_or_is_known_to_stay(departments):
    ours, _ = departments
    add_team("archive", actor=None)
    heir = Person("heir", "admin", "archive").user
    before = {kind: ours.rows(kind).count() for kind in KINDS}
    while rubric := ours.rows(Rubric).first():
        Move.of(rubric, "archive").make(actor=None)
    staying = {name for names in STAYS.values() for name in names.split()}
    assert {kind.__name__ for kind in KINDS if ours.rows(kind).exists()} == staying
    moving = [kind for kind in KINDS if kind.__name__ not in staying]
    assert [kind for kind in moving if kind.visible_to(heir).count() != before[kind]] == []
    # A column may name the team although no access rule reads it.
    columns = [field for kind in KINDS for field in kind._meta.concrete_fields if field.related_model is Team]
    naming = {one.model.__name__ for one in columns if one.model.objects.filter(**{one.name: OURS}).exists()}
    assert naming - staying == {"DailySpend"}  # of its pipelines' calls, which it has paid for
    assert not {one.model.__name__ for one in columns} & NOT_MADE
    assert {row.slug for kind in (RubricDraft, Case, Trial) for row in ours.rows(kind)} == {f"{OURS}-begun"}
    assert not ours.rows(Delivery).exclude(event=None).exists()


@pytest.mark.trial
@pytest.mark.parametrize(
    "role",  # the admin and the client reach the most pages and calls
    [role if role in ("admin", "client") else pytest.param(role, marks=pytest.mark.audit) for role in ROLES],
)
def test_no_route_shows_the_other_teams_word(departments, banners_read_once, role):
    """Each has also given the other a rubric with a history of pipelines, deliveries and conversations."""
    ours, theirs = departments
    closed = ours.give_away(THEIRS) | theirs.give_away(OURS)
    own, other = ours.keys(), theirs.keys()
    other["uuid"] |= closed
    crawler, slug = Crawler(ours.people[role], other["slug"]), theirs.rubric.slug
    our_numbers = {str(row.pk) for kind in KINDS if kind.__name__ in BY_NUMBER for row in ours.rows(kind)}
    alert = theirs.rows(Alert).get().pk
    queries = [
        f"rubric={slug}",
        f"pipeline={THEIRS}-job",
        f"team={THEIRS}",
        f"reference={SHARED}",
        f"alert={alert}",
        f"cause={theirs.rows(Cause).last().pk}",
        "q=candle",  # which both teams' drafts have
    ]
    queries += [f"rubric={ours.rubric.slug}", f"measure=handled_by:{theirs.operator.user.pk}"]
    body = {"rubric": slug, "input": ORDER, "draft": RIGHT}

    for methods, route in routes(role):
        sent = BODIES.get(route.split("/")[-1], body if route.endswith(("v1/runs", "evaluate")) else {})
        sent = {"input": {}} if route.endswith("{slug}/runs") else sent
        if re.search("{(uuid|int|slug)}", route):
            # With one of our own slugs, their numbers must not work either.
            mixed = other | {"slug": {slug, f"{THEIRS}-job", ours.rubric.slug}} if "{int}" in route else other
            for method, url in product(methods, filled(route, mixed)):
                # A number of theirs may be that of another kind of object of ours.
                if (status := crawler.ask(method, url, sent)[0]) < 400:
                    assert set(re.findall(r"/(\d+)", url)) & our_numbers, (method, url, status)
        some = own | {"slug": {ours.rubric.slug, f"{OURS}-job"}} if "{int}" in route else own
        for url in filled(route, some) if "GET" in methods else ():
            if crawler.ask("GET", url)[0] == 200 and not url.startswith("/api/"):
                crawler.ask("GET", url, **{"HX-Request": "true"})
            for query in queries if not re.search("{(uuid|int|slug)}", route) else ():
                crawler.ask("GET", f"{url}?{query}")
        if "{" not in route and "POST" in methods:
            crawler.ask("POST", route, sent | ({"reference": SHARED} if "erasure" in route else {}))
    for taken, dry_run in product((slug, f"{THEIRS}-begun"), (True, False)):
        version = {"source": invoice.source(slug=taken), "reason": "Ours now", "dry_run": dry_run}
        assert crawler.ask("POST", f"/api/v1/rubrics?{taken}&{dry_run}", version)[0] in (403, 409)
    crawler.follow_links()

    moves = f"from {OURS} to {THEIRS}|from {THEIRS} to {OURS}"  # which both teams' audit logs tell of
    assert [asked for asked, text in crawler.said.items() if THEIRS in re.sub(moves, "", text).lower()] == []
    assert sum(f"{OURS}-ref" in text for text in crawler.said.values()) > 3
    assert f"{OURS}-ref" in crawler.said["GET", "/api/v1/runs?q=candle", False]


@pytest.mark.trial
def test_no_mail_notice_or_webhook_shows_the_other_teams_word(departments, inbox, receiver):
    ours, theirs = departments
    ours.give_away(THEIRS)
    theirs.give_away(OURS)
    deliver()
    heard = [(to[0], f"{mail['Subject']} {mail.get_content()}") for to, mail in inbox]
    heard += [(headers["path"], body.decode()) for headers, body in receiver.got]
    for own, other in ((OURS, THEIRS), (THEIRS, OURS)):
        everything = "\n".join(text for to, text in heard if own in to)
        kinds = [
            "Drafts to review",
            "another reviewer",
            "A caller is waiting",
            "mentioned you",
            "fails more often",
            "the week of",
            "run.passed",
            "pipeline.done",
        ]
        assert ([kind for kind in [*kinds, RIGHT] if kind not in everything], other in everything) == (
            [],
            False,
        )
    sent = sum("webhook-id" in headers for headers, _ in receiver.got)
    assert sent == Event.objects.count() - 2  # less those of the two closed pipeline runs


@pytest.mark.trial
def test_erasing_a_reference_or_rejecting_everything_leaves_the_other_teams_alone(departments):
    ours, theirs = departments
    before = list(theirs.rows(Escalation).order_by("pk").values())
    assert ours.admin.post("/escalations/bulk", BODIES["bulk"]).json()["done"] > FLOOD
    assert list(theirs.rows(Escalation).order_by("pk").values()) == before
    assert ours.admin.post("/erasures", {"reference": SHARED}).json()["cases"] == 2
    assert [team.rows(Run).filter(reference=SHARED).count() for team in departments] == [0, 1]
    assert theirs.admin.post("/erasures", {"reference": SHARED}).json()["cases"] == 2
