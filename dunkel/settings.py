"""Settings. Whatever differs between servers comes from the environment: see docs/hosting.md."""

from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject

from dunkel import environment
from dunkel.host import stored_secret_key

# Where templates/, static/ and locale/ are: inside the package in a wheel, beside it in a checkout.
_PACKAGE = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent
COMMAND = "dunkel" if BASE_DIR == _PACKAGE else "bin/dunkel"
DATA_DIR = environment.data_folder()

DEBUG = False
# Lazy, so that a command that signs nothing writes nothing.
SECRET_KEY = environment.text("DUNKEL_SECRET_KEY") or SimpleLazyObject(lambda: stored_secret_key(DATA_DIR))

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.staticfiles",
    "django_htmx",
    "dunkel",
    "accounts",
    "campaign",
    "rolls",
    "characters",
    "monsters",
    "maps",
    "sessions",
    "journal",
    "adventures",
    "exchange",
    "django.contrib.admin.apps.SimpleAdminConfig",  # After accounts, whose templates replace some of its own.
]

MIDDLEWARE = [
    "dunkel.server.health.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "accounts.sign_ins.no_store",
    "common.compression.GZipUnlessPacked",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "common.request_size.BodyLimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.sign_ins.renew_by_use",
    "accounts.middleware.user_language",
    "accounts.middleware.user_time_zone",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "dunkel.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"environment": "dunkel.jinja.environment"},
    },
    {
        # Only for the admin.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

# Database

# A connection is kept long, since it holds the plans of the prepared queries.
DATABASES = {"default": environment.database(DATA_DIR) | {"CONN_MAX_AGE": 3600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTOMATIC_BACKUPS = environment.flag("DUNKEL_AUTOMATIC_BACKUPS")  # The built-in database always has them.
MIGRATES_WITHOUT_BACKUP = environment.flag("DUNKEL_MIGRATE_WITHOUT_BACKUP")

# Addresses

PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = []
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS.append(PUBLIC_URL)

_HTTPS = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _HTTPS else None
TRUSTED_PROXIES = environment.trusted_proxies()
SECURE_SSL_REDIRECT = _HTTPS
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc if _HTTPS else None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _HTTPS else 0
# HSTS for subdomains, and its preloading, bind other sites on the domain. That is for its owner to decide.
# W019 would forbid our own pages to open in a frame over the table.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W019", "security.W021"]

# Requests

CSRF_FAILURE_VIEW = "dunkel.server.errors.csrf_failure"
SECURE_REFERRER_POLICY = "same-origin"
DATA_UPLOAD_MAX_MEMORY_SIZE = 16_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
API_REQUESTS_PER_MINUTE = 300

X_FRAME_OPTIONS = "SAMEORIGIN"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [SELF],
        "img-src": [SELF],
        "object-src": [NONE],
    }
}

# Sharing the server

HEAVY_JOBS = environment.number("DUNKEL_HEAVY_JOBS", 3)
HEAVY_NICENESS = 10
STORAGE_BYTES = environment.number("DUNKEL_STORAGE_MB", 5_000) * 10**6
CAMPAIGNS_PER_ACCOUNT = environment.number("DUNKEL_CAMPAIGNS_PER_ACCOUNT", 100)
WRITES_PER_MINUTE = environment.number("DUNKEL_WRITES_PER_MINUTE", 600)

# Accounts

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60  # Since the last day of use.
INVITATION_ONLY = environment.flag("DUNKEL_INVITATION_ONLY")

PASSWORD_HASHERS = [
    "accounts.hashers.Argon2ByTurns",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
PASSWORD_LOCK = DATA_DIR / "passwords.lock" if environment.flag(environment.SERVING) else None
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 8}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# Mail

_EMAIL = environment.email()
SENDS_MAIL = bool(_EMAIL)
if SENDS_MAIL:
    globals().update(_EMAIL)
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = environment.text("DUNKEL_EMAIL_FROM")

# Language and time

LANGUAGE_CODE = "sv"
LANGUAGES = [("sv", "Svenska"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = environment.time_zone()
USE_TZ = True

# Static files: `serve` collects them, hashed and compressed; anything else reads them where they are.

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
if environment.flag(environment.SERVING):
    STATIC_ROOT = DATA_DIR / "static"
    STORAGES = {
        "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
        "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
    }
else:
    WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

# Django's own default mails errors to the admins, and prints them only when DEBUG is on.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "dunkel.server.logs.Formatter",
            "fmt": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # Its warnings are every 403 and 404.
    },
}
