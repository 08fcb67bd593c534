"""The site as a WSGI application, ready to serve. `hosnobe serve` runs it."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tracker.settings")
django.setup()

from django.core.handlers.wsgi import WSGIHandler  # noqa: E402
from django.db import connections  # noqa: E402

from tracker.startup import prepare  # noqa: E402
from tracker.static_files import gather_static_files  # noqa: E402

prepare()
gather_static_files()
# Workers that are forked from here must not share a connection.
connections.close_all()
application = WSGIHandler()
