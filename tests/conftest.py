import gc
import os
from functools import lru_cache

import pytest
import yaml
from django.contrib.contenttypes.management import create_contenttypes
from django.db import connection
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from hypothesis import HealthCheck, settings

from tests.support.model_server import ModelServer
from tests.support.prepared import copy_migrated_database

pytest_plugins = [
    "tests.support.clock",
    "tests.support.people",
    "tests.support.service",
    "tests.support.pipelines",
    "tests.support.receivers",
    "tests.support.provider",
    "tests.support.suggesting",
]

gc.set_threshold(20_000)  # as the product does, or the SDK's many classes are scanned again and again
yaml.compose = lru_cache(256)(yaml.compose)  # the same few rubrics are read thousands of times

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


def pytest_sessionstart():
    """Django makes its permissions and content types anew after each flush. Nothing reads them."""
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    post_migrate.disconnect(create_contenttypes)


@receiver(post_migrate)
def restore_default_team(app_config, **signal):
    """A test with real transactions ends by emptying every table, of the row that a migration added too."""
    if app_config.label == "core":
        app_config.get_model("Team").objects.get_or_create(slug="default")


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, Django is given a migrated database to keep, so that no worker has to make its own."""
    if connection.vendor != "sqlite":
        return False
    copy_migrated_database(connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture
def model(monkeypatch):
    """A scripted model on loopback, which the real SDKs call."""
    with ModelServer() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def configure(tmp_path, monkeypatch):
    def write(toml):
        file = tmp_path / f"{abs(hash(toml))}.toml"  # each file is read only once
        file.write_text(toml)
        monkeypatch.setenv("REVIEWLOOP_CONFIG", str(file))

    return write


def pytest_collection_finish():
    gc.freeze()  # what has been imported stays, so no collection needs to scan it


def pytest_sessionfinish():
    gc.freeze()  # or pytest scans all that the tests have left, five times over


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report
