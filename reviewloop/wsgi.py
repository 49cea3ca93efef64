"""For a WSGI server of your own. It has no gateway and no MCP, and each waiting caller holds a thread."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewloop.settings")
application = get_wsgi_application()
