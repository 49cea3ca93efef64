"""What is slow to make is made once in a test run, by the first process that needs it. Tests take copies."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from filelock import FileLock

from reviewloop.paths import DATABASE_FILE

_ROOT = Path(__file__).parents[2]
_KEPT = _ROOT / ".migrated_cache"
_STARTING_ENV = dict(os.environ)  # before any test has changed it


def made_once(name, fill, shared=None):
    """A folder that `fill(folder)` has filled."""
    shared = shared or Path(os.environ["TEST_SHARED_DIR"])
    with FileLock(shared / f"{name}.lock"):
        if not (shared / name).exists():
            folder = Path(tempfile.mkdtemp(dir=shared))  # so that a failure leaves nothing half made
            fill(folder)
            folder.rename(shared / name)
    return shared / name


def migrated_once(name, fill):
    """It is kept for later test runs too, until a migration, a setting or a dependency changes."""
    _KEPT.mkdir(exist_ok=True)
    for outdated in _KEPT.glob("*/"):
        if outdated.name != _schema_digest():
            shutil.rmtree(outdated, ignore_errors=True)
    (_KEPT / _schema_digest()).mkdir(exist_ok=True)
    return made_once(name, fill, _KEPT / _schema_digest())


@cache
def _schema_digest():
    patterns = ["escalations/migrations/*.py", "reviewloop/*/migrations/*.py", "reviewloop/core/db.py"]
    patterns += ["reviewloop/settings.py", "constraints.txt"]
    files = sorted(file for pattern in patterns for file in _ROOT.glob(pattern))
    return hashlib.sha256(repr([(file.name, file.read_bytes()) for file in files]).encode()).hexdigest()[:16]


def copy_migrated_database(target):
    shutil.copy(migrated_once("sqlite", migrate) / DATABASE_FILE, target)


def migrate(folder, **env):
    env |= {"REVIEWLOOP_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "reviewloop.settings"}
    command = [sys.executable, "-m", "reviewloop", "migrate", "--skip-checks", "--verbosity", "0"]
    subprocess.run(command, env=_STARTING_ENV | env, check=True)
