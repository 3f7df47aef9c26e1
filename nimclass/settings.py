"""Django's settings. Importing them writes nothing; docs/hosts/server.md lists the variables."""

import os
import secrets
import sys
from urllib.parse import urlsplit

from nimclass import i18n, resources
from nimclass.host import environment, windows
from nimclass.host.datadir import DataDir

DATA_DIR = DataDir.current()
PUBLIC_URL = environment.public_url()

DEBUG = os.environ.get("NIMCLASS_DEBUG") == "1"
# Whatever serves pages prepares the data folder first; other commands can do with any key.
SECRET_KEY = DATA_DIR.secret_key() or secrets.token_urlsafe(50)
DATABASES = {"default": environment.database(DATA_DIR)}
LISTEN_TO_OTHER_WORKERS = "postgresql" in DATABASES["default"]["ENGINE"]
MOST_PUPILS_ONLINE = windows.MOST_PUPILS if sys.platform == "win32" else None

INSTALLED_APPS = [
    "experiments",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "nimclass.host.middleware.security_headers",
    "experiments.web.repeats.OnceOnly",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "experiments.web.waiting.watch_progress",
    "django.middleware.locale.LocaleMiddleware",
    "nimclass.host.middleware.refuse_large_requests",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "experiments.web.sign_in.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "nimclass.host.middleware.reload_outdated_pages",
    "experiments.web.backing_up.before_deletions",
]
ROOT_URLCONF = "nimclass.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [resources.TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "experiments.web.context.site",
            ],
            # A feature's template tags are loaded by the feature's name.
            "libraries": {
                tags.parent.name: f"experiments.{tags.parent.name}.tags"
                for tags in resources.PACKAGE_DIR.parent.glob("experiments/*/tags.py")
            },
        },
    }
]

# It changes with the scripts and styles, so a browser may keep them for good.
RELEASE = resources.release()
STATIC_URL = f"/static/{RELEASE}/"
STATICFILES_DIRS = [resources.STATIC_DIR]

LANGUAGE_CODE = "en"
LANGUAGES = [(code, i18n.own_name(code)) for code in i18n.LANGUAGES]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [resources.LOCALE_DIR]
TIME_ZONE = environment.local_time_zone()

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}"}
    for name in (
        "UserAttributeSimilarityValidator",
        "MinimumLengthValidator",
        "CommonPasswordValidator",
    )
]
CSRF_FAILURE_VIEW = "experiments.web.error_pages.stale_form"
# Cookies ignore the port, so the usual names would clash with another Django site on this machine.
SESSION_COOKIE_NAME = "nimclass_session"

# A grid of a whole class's paper games has more fields than Django's default allows.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
# A previewed upload comes back in a form field, a third larger than the file.
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 1024 * 1024
FILE_UPLOAD_HANDLERS = ["nimclass.host.uploads.UnnamedFileHandler"]

# A laptop answers at whatever address or name its network gives it.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if PUBLIC_URL else ["*"]
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
else:
    # Over plain HTTP browsers ignore this header and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# With DEBUG off, Django would only e-mail errors.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "django.security": {"level": "CRITICAL"}},
}
