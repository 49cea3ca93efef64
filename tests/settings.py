"""The product's settings, kept away from the developer's data and keys."""

import atexit
import os
import shutil
import sys
import tempfile

# Or each worker and each command would compile the program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

for name in list(os.environ):
    if name.startswith(
        (
            "REVIEWLOOP_",
            "ANTHROPIC_",
            "OPENAI_",
            "DATABASE_URL",
            "CELERY_",
            "EMAIL_URL",
            "OTEL_",
            "AWS_",
            "GOOGLE_",
            "CLOUD_ML_",
        )
    ):
        del os.environ[name]
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
folder = tempfile.mkdtemp(prefix="reviewloop-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)
os.environ.setdefault("TEST_SHARED_DIR", folder)  # xdist's workers inherit the first process's
os.environ.update(REVIEWLOOP_DATA_DIR=folder, REVIEWLOOP_TIME_ZONE="UTC", REVIEWLOOP_LOG_LEVEL="WARNING")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "yes"  # Playwright keeps an event loop on the test's thread

from reviewloop.settings import *  # noqa: E402, F403
from reviewloop.settings import ALLOWED_HOSTS, DATABASES  # noqa: E402

ALLOWED_HOSTS.append("testserver")
WHITENOISE_AUTOREFRESH = True  # or each new test client would list all the static files
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ.pop("DATABASE_URL"):
    # A file, so that threads really contend.
    DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000  # one test may use more than the usual 128
