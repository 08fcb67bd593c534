"""One settings file, driven by the environment (docs/reference.md). Reading it writes nothing."""

from pathlib import Path
from typing import Any

import environ
from platformdirs import user_data_path

from tracker.release import release_digest

env = environ.Env()
BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("HOSNOBE_DATA_DIR", "") or user_data_path("hosnobe", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().resolve()
# A wheel carries the templates inside `tracker`, where APP_DIRS finds them.
TEMPLATE_DIRS = [] if (BASE_DIR / "tracker" / "templates").is_dir() else [BASE_DIR / "templates"]
RELEASE = release_digest([BASE_DIR / "league", BASE_DIR / "tracker", *TEMPLATE_DIRS])
# Where phones reach the site, such as https://liga.example.org, if that is known.
PUBLIC_URL = env.str("HOSNOBE_PUBLIC_URL", "").rstrip("/")
# `serve --lan` sets this for its workers.
LAN = env.bool("HOSNOBE_LAN", False)

# If none is given, `tracker.startup` fills in the one that the first start made.
SECRET_KEY = env.str("HOSNOBE_SECRET_KEY", "")
DEBUG = env.bool("HOSNOBE_DEBUG", False)
# A laptop's name and address change with every pub.
ALLOWED_HOSTS = ["*"]

# Uploaded files count only towards MAX_REQUEST_SIZE. A check-in form has fields for every player.
MAX_REQUEST_SIZE = 20 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

INSTALLED_APPS = [
    "tracker",
    "league",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_tables2",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "league.middleware.SignInMiddleware",
]
ROOT_URLCONF = "tracker.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": TEMPLATE_DIRS,
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "league.context.site",
                "league.hosts.context",
            ]
        },
    }
]
FORM_RENDERER = "league.forms.rendering.FormRenderer"

database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "hosnobe.sqlite3"}
if env.str("DATABASE_URL", ""):
    database = env.db("DATABASE_URL")
if "sqlite" in database["ENGINE"]:
    database["OPTIONS"] = {
        # FULL: what was answered as saved survives a power cut too.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        # A transaction that began as a reader could not wait for the lock, only fail.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {})}
DATABASES = {"default": {**database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "tracker.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

LANGUAGE_CODE = env.str("HOSNOBE_LANGUAGE", "de")
LANGUAGES = [("de", "Deutsch"), ("en", "English")]
TIME_ZONE = env.str("HOSNOBE_TIME_ZONE", "Europe/Vienna")

# A new release has new addresses, so browsers may keep every file for good.
STATIC_URL = f"/static/{RELEASE}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = "."

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A mistyped address or a refused deal is no news to whoever runs the server.
        "django.request": {"level": "ERROR"},
    },
}
