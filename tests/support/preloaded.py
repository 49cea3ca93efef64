"""What every forked command inherits. Nothing here may read the settings, which differ for each."""

import gc
from importlib import import_module

from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher

SLOW_TO_IMPORT = """
    anthropic celery.app.base celery.worker.worker django.contrib.auth.password_validation django.db.models
    django.core.management.commands.migrate django.core.wsgi django.test django.views.generic environ filelock
    prometheus_client pytest reviewloop.cli reviewloop.engine.pipelines.plan uvicorn
    reviewloop.engine.yaml_files.writing reviewloop.library reviewloop.runtime.rubric_testing.calibration
"""

gc.disable()
for name in SLOW_TO_IMPORT.split():
    import_module(name)
gc.freeze()
assert not settings.configured
PBKDF2PasswordHasher.iterations = 1
