"""The access guard, as code within a request meets it."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import pytest
from django.apps import apps
from django.db.models import Exists, OuterRef, Q, Subquery

from reviewloop.core.guard import NoUserNamed, reach, start_guard, stop_guard
from reviewloop.core.models import Event
from reviewloop.core.teams import add_team
from reviewloop.core.visibility import Guarded
from reviewloop.engine.requests.item import Item
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Submission, submit
from reviewloop.runs.models import FileContent, Round, Run, RunTexts, Tag
from reviewloop.studio.models import Case
from tests.support.invoice import ORDER, RIGHT
from tests.support.people import Person, publish, work

OF_NO_TEAM = {"core.Mark", "core.ModelPrice", "core.WorkerSeen"}
MODELS = [kind for kind in apps.get_models() if kind.__module__.startswith(("reviewloop", "escalations"))]


class Side:
    def __init__(self, team):
        add_team(team, actor=None)
        self.user = Person(team, "admin", team).user
        self.rubric = publish(slug=team, team=team)
        [self.run] = submit(self.rubric, [Submission.new(Item(ORDER, RIGHT))], actor=self.user)


@pytest.fixture
def sides(db):
    made = Side("ours"), Side("theirs")
    work()
    start_guard()
    yield made
    stop_guard()


def test_every_model_is_guarded_or_belongs_to_no_team():
    assert {kind._meta.label for kind in MODELS if not issubclass(kind, Guarded)} == OF_NO_TEAM


def test_a_query_that_names_no_user_fails(sides):
    for kind in (kind for kind in MODELS if issubclass(kind, Guarded)):
        for rows in (kind.objects.all(), kind._base_manager.all()):
            for use in (rows.__iter__, rows.count, rows.exists, rows.first, rows.update, rows.delete):
                with pytest.raises(NoUserNamed):
                    use()
        with pytest.raises(NoUserNamed):
            kind.visible_to(None)


BY_KEY = [
    lambda run: Run.objects.filter(pk=run.pk),
    lambda run: Run.objects.filter(rubric=run.rubric_id),
    lambda run: RunTexts.objects.filter(pk__in=[run.pk]),
    lambda run: Round.objects.filter(run=run),
    lambda run: Round.objects.filter(run__rubric=run.rubric_id),
    lambda run: Event.objects.filter(run_id=run.pk),
    lambda run: run.rounds.all(),
]


@pytest.mark.parametrize("rows_of", BY_KEY)
def test_a_key_passes_only_once_it_is_reached(sides, rows_of):
    ours, theirs = sides
    with pytest.raises(NoUserNamed):
        list(rows_of(ours.run))
    list(Run.visible_to(ours.user))
    assert len(rows_of(ours.run)) == 1
    with pytest.raises(NoUserNamed):
        list(rows_of(theirs.run))


def test_a_reached_key_lets_nothing_else_through(sides):
    ours, theirs = sides
    run = Run.find(ours.user)
    Run.of_all_teams().get(pk=theirs.run.pk)
    Tag.objects.create(run=theirs.run, name="new")
    for rows in (
        Round.objects.filter(run=theirs.run),
        Round.objects.filter(run__in=[run.pk, theirs.run.pk]),
        Round.objects.filter(Q(run=run) | Q(number=1)),
        Round.objects.filter(run=run) | Round.objects.filter(number=1),
        Round.objects.exclude(run=run),
        Round.objects.filter(run__gte=run.pk),
        Round.objects.filter(run__in=Run.of_all_teams()),
        FileContent.objects.filter(file=run.pk),
        Case.objects.filter(slug="theirs"),
        Run.objects.filter(pk=run.pk).annotate(any_draft=Subquery(Round.objects.values("draft")[:1])),
    ):
        with pytest.raises(NoUserNamed):
            list(rows)
    with pytest.raises(NoUserNamed):
        Run(pk=theirs.run.pk).texts  # noqa: B018
    with pytest.raises(NoUserNamed):
        RunTexts.objects.filter(run=theirs.run).update(output="")


def test_what_a_reached_row_points_to_is_reached(sides, django_assert_num_queries):
    ours, _ = sides
    with django_assert_num_queries(4):
        [id] = Run.visible_to(ours.user).values_list("pk", flat=True)
        run = Round.objects.get(run=id).run
        assert not Case.objects.filter(slug="ours", run=run).exists()
    assert not Case.objects.filter(slug=run.rubric.slug).exists()
    assert Run.objects.filter(Exists(Round.objects.filter(run=OuterRef("pk"))), pk=id).exists()
    assert Round.objects.filter(run__in=Run.visible_to(ours.user)).prefetch_related("run__version")


def test_a_new_row_is_reached_until_the_request_ends(sides):
    ours, _ = sides
    [run] = submit(Rubric.named("ours", ours.user), [Submission.new(Item(ORDER, RIGHT))], actor=ours.user)
    assert RunTexts.objects.get(run=run).first_draft == RIGHT
    start_guard()
    with pytest.raises(NoUserNamed):
        RunTexts.objects.get(run=run)


def test_rows_declared_in_one_thread_are_reached_in_the_requests_others(sides):
    ours, theirs = sides
    declaring, reading = copy_context(), copy_context()
    with ThreadPoolExecutor() as pool:
        pool.submit(declaring.run, reach, ours.rubric).result()
    assert reading.run(Run.objects.filter(rubric__slug="ours").count) == 1
    assert reading.run(Rubric.of_team, "ours", "ours") == ours.rubric
    with pytest.raises(NoUserNamed):
        reading.run(Run.objects.filter(rubric=theirs.rubric).count)
