"""Fills the demo's database, and says how to sign in."""

import logging
import secrets
from collections.abc import Callable

from django.conf import settings

from escalations.models import Decision
from reviewloop.commands.demo.history import add_sample_history, sample_judge
from reviewloop.commands.demo.replay import Replay, replay_for_chat, replay_for_pipeline
from reviewloop.core.actions import add_user, set_password
from reviewloop.core.db import writing
from reviewloop.core.models import Job, Role, User
from reviewloop.engine.requests.item import Item
from reviewloop.operations.banners import replaying
from reviewloop.pipelines import examples as example_pipeline
from reviewloop.pipelines import versions
from reviewloop.pipelines.models import Pipeline, StepRun
from reviewloop.rubrics.actions import publish
from reviewloop.rubrics.examples import examples
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run
from reviewloop.runtime.llm import models
from reviewloop.studio import cases
from reviewloop.worker.workload import Workload


def prepare_demo(say: Callable[[str], None]) -> Workload:
    settings.DEMO = True
    roles = (Role.OPERATOR, Role.MANAGER, Role.ADMIN)
    passwords = {
        role: secrets.token_hex(8) for role in roles
    }  # only hashes are stored, so each start makes new
    for role, password in passwords.items():
        if user := User.objects.filter(username=role).first():
            set_password(user, password, actor=None)
        else:
            add_user(role, role, password, actor=None)
    if not Rubric.objects.exists():
        say("Making up some weeks of sample runs. This happens once.")
        _fill()
    if not Pipeline.objects.exists():
        versions.save(example_pipeline.source(), "The example", actor=None)
    for role, password in passwords.items():
        say(f"Sign in as {role:<8} with the password {password}")
    if not replaying():
        return Workload()
    say("No model is set, so the examples replay recorded replies.")
    return Workload(_replay_for)


def _replay_for(job: Job | None) -> models.Ask | None:
    match job.run if isinstance(job, Decision) else job:
        case Run(sample=True) if isinstance(job, Decision):
            return sample_judge
        case None | Run(through_gateway=True):
            return replay_for_chat
        case Run(pipeline_run_id=None) as run:
            return Replay(run.version.rules.slug, Item(run.texts.input, run.texts.first_draft))
        case Run() | StepRun():
            return replay_for_pipeline
    return None


def _fill() -> None:
    logging.disable(logging.INFO)  # a line for each sample run would bury the passwords
    with writing():
        for example in examples().values():
            publish(example.source, "The example", actor=None)
            cases.add(example.slug, cases.from_example(example), actor=None)
        add_sample_history()
    logging.disable(logging.NOTSET)
