"""What is slow to make is made once in a test run, by the first process that needs it. Tests take copies."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from reviewloop.paths import DATABASE_FILE

_STARTING_ENV = dict(os.environ)  # before any test has changed it


def made_once(name, fill):
    """A folder that `fill(folder)` has filled."""
    shared = Path(os.environ["TEST_SHARED_DIR"])
    with FileLock(shared / f"{name}.lock"):
        if not (shared / name).exists():
            folder = Path(tempfile.mkdtemp(dir=shared))  # so that a failure leaves nothing half made
            fill(folder)
            folder.rename(shared / name)
    return shared / name


def copy_migrated_database(target):
    shutil.copy(made_once("migrated", _migrate) / DATABASE_FILE, target)


def _migrate(folder):
    env = _STARTING_ENV | {
        "REVIEWLOOP_DATA_DIR": str(folder),
        "DJANGO_SETTINGS_MODULE": "reviewloop.settings",
    }
    command = [sys.executable, "-m", "reviewloop", "migrate", "--skip-checks", "--verbosity", "0"]
    subprocess.run(command, env=env, check=True)
