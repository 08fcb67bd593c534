"""One settings file, driven by the environment."""

from pathlib import Path

import environ
from platformdirs import user_data_path

env = environ.Env()
BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("HOSNOBE_DATA_DIR", "") or user_data_path("hosnobe", appauthor=False))
RELEASE = "0"
# Where phones reach the site, such as https://liga.example.org, if that is known.
PUBLIC_URL = env.str("HOSNOBE_PUBLIC_URL", "")

SECRET_KEY = env.str("HOSNOBE_SECRET_KEY", "")
DEBUG = False
ALLOWED_HOSTS = ["*"]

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
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "league.context.site",
            ]
        },
    }
]
FORM_RENDERER = "league.forms.rendering.FormRenderer"

DATABASES = {"default": env.db("DATABASE_URL", f"sqlite:///{DATA_DIR / 'hosnobe.sqlite3'}")}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "tracker.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

LANGUAGE_CODE = env.str("HOSNOBE_LANGUAGE", "de")
LANGUAGES = [("de", "Deutsch"), ("en", "English")]
TIME_ZONE = env.str("HOSNOBE_TIME_ZONE", "Europe/Vienna")

STATIC_URL = f"/static/{RELEASE}/"
WHITENOISE_USE_FINDERS = True
