"""Moves the site's rows between any two databases with the same schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps.registry import Apps
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

from league.models import Player, Season, Sheet
from tracker.models import User

BATCH = 2000


def site_is_empty() -> bool:
    return not any(model._base_manager.exists() for model in (User, Season, Player, Sheet))


def belongs_to_server(table: str) -> bool:
    """Sign-ins, their failures, uploads and the secret key: neither in a backup nor replaced by one."""
    own = ("django_session", "league_attempt", "tracker_secretkey", "tracker_upload")
    # A database of 0.1.0 that is not migrated yet still has the tables of django-axes.
    return table in own or table.startswith("axes_")


def site_models(apps: Apps) -> list[type[Model]]:
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and not belongs_to_server(model._meta.db_table)
    ]


@contextmanager
def scratch_database(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """An SQLite file that this thread can use beside the site's database."""
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF; PRAGMA secure_delete=ON"}
    wanted = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}}
    alias = str(path)
    scratch = connections[alias] = DatabaseWrapper(connections.configure_settings(wanted)["default"], alias)
    try:
        yield scratch
    finally:
        scratch.close()
        del connections[alias]


def delete_rows(table: str, database: BaseDatabaseWrapper) -> None:
    with database.cursor() as cursor:
        cursor.execute(f"DELETE FROM {database.ops.quote_name(table)}")


def copy_rows(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Without model instances, which would take several times as long. Call it inside a transaction."""
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(
                insert,
                [
                    [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                    for row in batch
                ],
            )
