"""A wrong model, key or schema stalls runs, and `doctor --models` finds it first."""

from argparse import Namespace

import pytest

from reviewloop.commands.doctor import doctor
from reviewloop.worker.dispatch import Dispatcher
from reviewloop.worker.workload import Workload
from tests.support import pipelines as pipeline
from tests.support.invoice import RIGHT, TONE, WRITER
from tests.support.model_server import Say
from tests.support.people import finished, fresh, publish, work

pytestmark = pytest.mark.django_db

KNOWN = {"claude-sonnet-5-6", "claude-opus-5-6"}
MISTYPED = WRITER | {"model": "claude-sonet-5-6"}


@pytest.fixture
def faults(capsys):
    def run(models=True):
        status = doctor(Namespace(models=models))
        found = [line for line in capsys.readouterr().out.splitlines() if line.startswith("FAULT")]
        assert status == bool(found)
        return found

    return run


def test_a_mistyped_model_stalls_its_runs_until_the_right_one_is_published(model, operator):
    model.known_models, model.writer = KNOWN, [RIGHT]
    rubric = publish(writer=MISTYPED)
    runs = [finished(rubric=rubric) for _ in range(3)]
    assert {run.status for run in runs} == {"queued"}
    assert "claude-sonet-5-6" in operator.web.get("/queue/").text
    publish(writer=WRITER)
    Dispatcher(Workload(), Workload().execute).probe_stalls()
    work()
    assert {(fresh(run).status, run.version.number, run.calls.get().model) for run in runs} == {
        ("passed", 1, "claude-sonnet-5-6")
    }


def test_doctor_makes_one_call_of_each_kind_and_only_when_asked(model, faults, endpoints):
    model.cross_reviewer = ['{"reviews": []}']
    for slug in ("one", "two"):
        publish(TONE, slug=slug, writer=WRITER, judge={"cross_review": True, "diff_against": "original"})
    pipeline.publish(pipeline.prompt("a", tools=["lookup"]), {"id": "b", "route": {"choices": ["x", "y"]}})
    assert (faults(models=False), model.calls) == ([], [])
    assert (faults(), endpoints.calls) == ([], [])
    assert [call.role for call in model.calls] == ["writer", "judge", "cross_reviewer", "writer", "writer"]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ({"known_models": {"claude-sonnet-5-6"}}, "the judge claude-opus-5-6 cannot be used"),
        ({"judge": [Say(status=401)]}, "ANTHROPIC_API_KEY"),
        ({"judge": [Say("The compiled grammar is too large", status=400)]}, "grammar is too large"),
        ({"judge": ["It looks fine to me."]}, "gave an unusable answer"),
    ],
    ids=["model", "key", "schema", "prose"],
)
def test_doctor_names_what_is_wrong(model, faults, script, words):
    publish(TONE, writer=WRITER)
    vars(model).update(script)
    [fault] = faults()
    assert words in fault
