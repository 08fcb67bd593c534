"""The yardstick: an empty view behind the middleware of `startproject`, on granian alone."""

import sys
from functools import partial

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path
from granian import Granian

settings.configure(
    ALLOWED_HOSTS=["*"],
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
    ROOT_URLCONF=__name__,
    SECRET_KEY="only-for-benchmarks",
)
urlpatterns = [path("", lambda request: HttpResponse())]

if __name__ == "__main__":
    port = int(sys.argv[-1])
    server = Granian("empty", port=port, interface="wsgi", blocking_threads=8, log_enabled=False)
    server.on_startup(partial(print, f"http://127.0.0.1:{port}", flush=True))
    server.serve(target_loader=get_wsgi_application, wrap_loader=False)
