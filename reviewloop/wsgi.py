"""For another WSGI server than the one that `reviewloop web` runs."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewloop.settings")
application = get_wsgi_application()
