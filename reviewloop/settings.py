"""Django's settings, from the environment. docs/settings.md lists the variables."""

import secrets
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from tzlocal import get_localzone_name

from reviewloop.paths import ASSETS, DATABASE_FILE, data_dir

env = environ.Env()


def _positive(name: str, default: float) -> float:
    written = env.str(name, "") or str(default)
    if not written.replace(".", "", 1).isdecimal() or not float(written):
        raise ImproperlyConfigured(f'{name} must be a number above zero, not "{written}"')
    return float(written)


def mail_settings(url: str) -> dict[str, Any]:
    """django-environ takes smtps for STARTTLS. With the wrong kind of TLS, each side waits for the other."""
    read: dict[str, Any] = env.email_url_config(url)
    port = read["EMAIL_PORT"]
    if port == 465 or (url.lower().startswith("smtps:") and port not in (25, 587)):
        read |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return read


def _stored_secret_key() -> str:
    file = DATA_DIR / "secret_key"
    with FileLock(DATA_DIR / "setup.lock"):
        if not file.exists():
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text()


def _database_in_url() -> dict[str, Any]:
    url = env.str("DATABASE_URL")
    if url.startswith("postgres") and "@" in url and "@" not in urlsplit(url).netloc + urlsplit(url).query:
        why = "the password in DATABASE_URL holds a / or a #. Percent-encode it, or give it as PGPASSWORD"
        raise ImproperlyConfigured(why)
    return dict(env.db_url("DATABASE_URL"))


DATA_DIR = data_dir()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
SECRET_KEY = env.str("REVIEWLOOP_SECRET_KEY", "") or _stored_secret_key()
CONCURRENCY = max(int(_positive("REVIEWLOOP_CONCURRENCY", 16)), 1)
GATEWAY_CALLS = max(int(_positive("REVIEWLOOP_GATEWAY_CALLS", 256)), 1)
WAITING_CALLERS = max(int(_positive("REVIEWLOOP_WAITING_CALLERS", 2000)), 1)
LEASE_SECONDS = _positive("REVIEWLOOP_LEASE_SECONDS", 60)
GRACE_SECONDS = _positive("REVIEWLOOP_GRACE_SECONDS", 25)  # at a stop. Orchestrators commonly kill after 30
REQUESTS_PER_MINUTE = _positive("REVIEWLOOP_REQUESTS_PER_MINUTE", 12_000)
RETENTION_DAYS = (
    _positive("REVIEWLOOP_RETENTION_DAYS", 1) if env.str("REVIEWLOOP_RETENTION_DAYS", "") else None
)
PRIVATE_HOSTS = {
    host.strip().lower().strip("[]") for host in env.list("REVIEWLOOP_PRIVATE_HOSTS", default=[])
}
NOTIFY_URLS = env.str("REVIEWLOOP_NOTIFY_URLS", "").split()
UNDO_SECONDS = 10.0
UNDO_BULK_SECONDS = 30.0
DEMO = False  # only `serve --demo` turns it on
TIME_ZONE = env.str("REVIEWLOOP_TIME_ZONE", "") or get_localzone_name() or "UTC"
USE_I18N = False

# Serving. Without REVIEWLOOP_URL, `serve` and `web` put in the address that they listen on.
PUBLIC_URL = env.str("REVIEWLOOP_URL", "").rstrip("/")
BASE_URL = PUBLIC_URL or "http://127.0.0.1:8000"
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", urlsplit(BASE_URL).hostname]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # the form of a rubric with 200 criteria
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
ROOT_URLCONF = "reviewloop.urls"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "ninja",  # serves the API page's scripts itself
    "template_partials",
    "reviewloop.core",
    "reviewloop.rubrics",
    "reviewloop.conversations",
    "reviewloop.runs",
    "escalations",
    "reviewloop.pipelines",
    "reviewloop.delivery",
    "reviewloop.trends",
    "reviewloop.studio",
]
MIDDLEWARE = [
    "reviewloop.core.access.admit_probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "reviewloop.core.access.AccessMiddleware",  # before CSRF, so that an expired sign-in leads to sign-in
    "django.middleware.csrf.CsrfViewMiddleware",
    "reviewloop.core.sending.SendingMiddleware",
    "axes.middleware.AxesMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "reviewloop.core.tags",
                "reviewloop.runs.tags",
                "reviewloop.trends.tags",
                "escalations.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "reviewloop.operations.banners.banners",
            ],
        },
    }
]

AUTH_USER_MODEL = "core.User"
OIDC = {
    name: env.str(f"REVIEWLOOP_OIDC_{name}", "").strip() for name in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")
}
if any(OIDC.values()) and (_lacking := [name for name, value in OIDC.items() if not value]):
    raise ImproperlyConfigured(f"single sign-on also needs REVIEWLOOP_OIDC_{_lacking[0]}")
SIGN_ON = all(OIDC.values())
if (_passwords := env.str("REVIEWLOOP_PASSWORDS", "").strip().lower()) not in ("", "on", "off"):
    raise ImproperlyConfigured('REVIEWLOOP_PASSWORDS must be "on" or "off"')
PASSWORDS = _passwords != "off"
# A sign-in lasts only while its backend is listed, so turning passwords off also ends those made with one.
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    *(["django.contrib.auth.backends.ModelBackend"] if PASSWORDS else []),
    "reviewloop.signing_in.vouched.Vouched",
]
# By name: behind a proxy every address is the same, and a guesser can change theirs.
AXES_LOCKOUT_PARAMETERS = ["username"]
SILENCED_SYSTEM_CHECKS = ["axes.W006"]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_VERBOSE = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
PASSWORD_RESET_TIMEOUT = 3600
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / DATABASE_FILE}
if env.str("DATABASE_URL", ""):
    _database = _database_in_url()
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _database |= {"ENGINE": "reviewloop.core.sqlite", "CONN_MAX_AGE": None}
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",  # a reader that turns writer would fail at once instead of waiting
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; "
        "PRAGMA wal_autocheckpoint=8000",
    }
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    # Nothing may outlast a transaction on the server, where PgBouncer hands the connection to another.
    _database |= {"CONN_HEALTH_CHECKS": True, "DISABLE_SERVER_SIDE_CURSORS": True}
    _dropped_connections = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 60_000}
    _pool = {"min_size": 1, "max_size": 12, "timeout": 10}
    _database["OPTIONS"] = _dropped_connections | _database.get("OPTIONS", {}) | {"pool": _pool}
else:
    raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://")
DATABASES = {"default": _database}

SENDS_EMAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_EMAIL:
    vars().update(mail_settings(env.str("EMAIL_URL")))
EMAIL_TIMEOUT = 600  # RFC 5321's wait for the last answer. Giving up sooner sends a mail twice
DEFAULT_FROM_EMAIL = env.str("REVIEWLOOP_FROM_EMAIL", "") or "reviewloop@localhost"

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "") or "memory://localhost"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "reviewloop.core.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "reviewloop": {"level": env.str("REVIEWLOOP_LOG_LEVEL", "INFO").upper()},
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},
        "uvicorn": {"level": "ERROR"},
    },
}
