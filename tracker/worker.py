"""Imports nothing of the site at the top: Windows loads this in a new process, before the settings."""

import gc

from django.core.handlers.wsgi import WSGIHandler


def load_site() -> WSGIHandler:
    from tracker.wsgi import application  # isort: skip
    from tracker.backups.automatic import keep_backing_up

    keep_backing_up()
    # The garbage collector would otherwise walk all of Django in the middle of some request.
    gc.freeze()
    return application
