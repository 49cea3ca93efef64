"""Each test yields (level, words). A fault's words say how to mend it."""

import shutil
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec

from django.conf import settings
from django.core.mail import get_connection
from django.db import connection

from reviewloop.celery import app
from reviewloop.commands.probes import probes
from reviewloop.commands.terminal import result
from reviewloop.core.actions import has_owner
from reviewloop.core.models import Team
from reviewloop.core.prices import current_prices
from reviewloop.delivery.actions import any_notice_urls
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.judge.verdicts import Unusable
from reviewloop.operations.health import health, stall_reasons
from reviewloop.pipelines.actions import require_models
from reviewloop.pipelines.models import Pipeline
from reviewloop.pipelines.versions import vetted_pipeline
from reviewloop.rubrics.actions import require_teams_own, warnings_in_service
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.brakes import Braked
from reviewloop.runtime import entailment, tracing
from reviewloop.runtime.config import current_config
from reviewloop.runtime.llm.failures import ModelFailure, NotYet
from reviewloop.runtime.llm.models import models_of, why_unavailable
from reviewloop.runtime.vetting import vetted_rubric
from reviewloop.signing_in import provider

Findings = Iterator[tuple[str, str]]
OK, NOTE, FAULT = "ok", "note", "FAULT"


def doctor(args: Namespace) -> int:
    levels = []
    for test in (
        _storage,
        _broker,
        _rubrics,
        _pipelines,
        lambda: _entailment_model(fetch=args.models),
        *([_models] if args.models else []),
        _teams,
        _sign_on,
        _tracing,
        _mail,
        _service,
    ):
        for level, words in test():
            result(f"{level:<6}{words}")
            levels.append(level)
    return int(FAULT in levels)


def _storage() -> Findings:
    yield OK, f"The {connection.display_name} database is open and up to date."
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA quick_check").fetchone() != ("ok",):
                yield FAULT, "The database file is damaged. Restore a backup."
        if shutil.disk_usage(settings.DATA_DIR).free < 200 * 2**20:
            yield FAULT, f"Less than 200 MB is free in {settings.DATA_DIR}. Make room."


def _broker() -> Findings:
    try:
        with app.connection(connect_timeout=3) as broker:
            broker.ensure_connection(max_retries=0)
    except Exception as error:  # each transport has its own
        yield FAULT, f"The broker cannot be reached ({error}). Check CELERY_BROKER_URL and the redis extra."
    else:
        yield OK, "The broker answers."


def _rubrics() -> Findings:
    if not (rubrics := Rubric.objects.select_related("current")):
        yield NOTE, "There is no rubric. Add one with `reviewloop import_rubric FILE`."
    prices = current_prices()
    for rubric in rubrics:
        try:
            rules = vetted_rubric(rubric.version.source, prices)
            require_teams_own(rules, rubric.team_id)
        except BadInput as error:
            yield FAULT, f"{rubric.slug}: {error}"
            continue
        yield from ((NOTE, f"{rubric.slug}: {warning}") for warning in warnings_in_service(rules))
        if why := why_unavailable(*models_of(rules).values()):
            yield FAULT, f"{rubric.slug}: {why}"
        elif rules.deliver and not settings.SENDS_EMAIL:
            yield FAULT, f"{rubric.slug}: it mails its texts, so set EMAIL_URL."
        else:
            yield OK, f"The rubric {rubric.slug} has what it needs."


def _pipelines() -> Findings:
    for pipeline in Pipeline.objects.select_related("current"):
        try:
            vetted_pipeline(pipeline.version.source)
            require_models(pipeline.version)
        except BadInput as error:
            yield FAULT, f"{pipeline.slug}: {error}"
        else:
            yield OK, f"The pipeline {pipeline.slug} has what it needs."


def _entailment_model(*, fetch: bool) -> Findings:
    needing = []
    for rubric in Rubric.objects.select_related("current"):
        with suppress(BadInput):  # it has been reported
            needing += [rubric.slug] if rubric.version.rules.entailed else []
    if not needing:
        return
    name = entailment.model_name()
    if why := entailment.why_uninstalled():
        yield FAULT, f"{needing[0]}: {why}."
    elif not fetch and not entailment.is_fetched():
        yield (
            FAULT,
            f"The claims model {name} is missing. `reviewloop doctor --models` fetches it from the hub.",
        )
    else:
        try:
            if fetch:
                entailment.entailments([("It is red.", "It has a colour.")])
            yield OK, f"The claims model {name} is here."
        except CheckError as error:
            yield FAULT, f"{needing[0]}: {error}"


def _models() -> Findings:
    tried = set()
    for probe in probes():
        if probe.kind in tried:
            continue
        who = f"{probe.owner}: the {probe.request.role.replace('_', '-')} {probe.model}"
        try:
            probe.send()
        except (Braked, NotYet) as brake:
            yield NOTE, f"{who} was not tried. {brake}"
            continue
        except ModelFailure as failure:
            yield FAULT, f"{who} cannot be used. {failure}"
        except Unusable as fault:
            yield FAULT, f"{who} gave an unusable answer: {fault}."
        else:
            yield OK, f"{who} answers."
        tried.add(probe.kind)


def _teams() -> Findings:
    config = current_config()
    for team in sorted(config.teams_named - set(Team.objects.values_list("slug", flat=True))):
        yield FAULT, f"The configuration names a team that does not exist. Run `reviewloop add_team {team}`."


def _sign_on() -> Findings:
    if not settings.SIGN_ON:
        if not settings.PASSWORDS:
            yield (
                FAULT,
                "Passwords are off and single sign-on is not set, so only `sign_in_link` lets people in.",
            )
        return
    if not (current_config().sign_on.groups or current_config().sign_on.people):
        yield FAULT, "Single sign-on lets nobody in. Map groups under [sign_on.groups] in REVIEWLOOP_CONFIG."
    try:
        provider.discover()
    except BadInput as error:
        yield FAULT, f"{error} Check REVIEWLOOP_OIDC_ISSUER."
    else:
        yield OK, f"The sign-on provider answers. It must allow the redirect URI {provider.redirect_uri()}"


def _tracing() -> Findings:
    if tracing.is_wanted():
        yield (
            (NOTE, "Tracing is on. The log says if the collector takes no spans.")
            if tracing.is_on()
            else (FAULT, tracing.NOT_INSTALLED)
        )


def _mail() -> Findings:
    if any_notice_urls() and not find_spec("apprise"):
        yield FAULT, 'Notice URLs are set. Install the "apprise" extra.'
    if not settings.SENDS_EMAIL:
        yield NOTE, "No notices or password resets are mailed. To have them, set EMAIL_URL."
        return
    try:
        with get_connection(timeout=10):
            yield OK, "The mail server answers."
    except OSError as error:
        yield FAULT, f"The mail server cannot be used ({error}). Check EMAIL_URL."


def _service() -> Findings:
    now = health(None)
    if not has_owner() and not settings.SIGN_ON:
        yield NOTE, "No admin owns the installation. Run `reviewloop add_user NAME --role admin`."
    if now.workers:
        yield OK, f"{len(now.workers)} worker(s) running."
    else:
        yield (
            FAULT if now.queued else NOTE,
            "No worker is running. Start `reviewloop serve` or `reviewloop worker`.",
        )
    if now.without_broker:
        yield (
            FAULT,
            f"The broker passes no messages to {now.without_broker} worker(s). Check it, and the network.",
        )
    yield from ((FAULT, f"Runs are waiting. {why}") for why in stall_reasons(None))
    if now.failing_deliveries:
        yield (
            FAULT,
            f"{now.failing_deliveries} delivery(ies) failing. Their attempts are under Admin, Deliveries.",
        )
    if not settings.PUBLIC_URL:
        yield NOTE, "Links point at this machine. For others to open them, set REVIEWLOOP_URL."
