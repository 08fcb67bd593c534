"""Tells a database or disk that is out of order from a fault of the program."""

import errno
import logging
import sqlite3
from enum import StrEnum

from django.core.exceptions import SuspiciousOperation
from django.db import Error, InterfaceError, OperationalError
from django.utils.translation import gettext as _


class Outage(StrEnum):
    DISK_FULL = "disk_full"
    UNWRITABLE = "unwritable"
    BUSY = "busy"
    UNREACHABLE = "unreachable"
    DAMAGED = "damaged"

    @property
    def sentence(self) -> str:
        return {
            Outage.DISK_FULL: _("The server's disk is full."),
            Outage.UNWRITABLE: _("The server cannot write to its disk, which may be full."),
            Outage.BUSY: _("The database is busy with something else."),
            Outage.UNREACHABLE: _("The database cannot be reached."),
            Outage.DAMAGED: _("The database is damaged."),
        }[self]


SQLITE_CODES = {
    sqlite3.SQLITE_FULL: Outage.DISK_FULL,
    sqlite3.SQLITE_IOERR: Outage.UNWRITABLE,
    sqlite3.SQLITE_READONLY: Outage.UNWRITABLE,
    sqlite3.SQLITE_BUSY: Outage.BUSY,
    sqlite3.SQLITE_LOCKED: Outage.BUSY,
    sqlite3.SQLITE_PROTOCOL: Outage.BUSY,
    sqlite3.SQLITE_CANTOPEN: Outage.UNREACHABLE,
    sqlite3.SQLITE_CORRUPT: Outage.DAMAGED,
    sqlite3.SQLITE_NOTADB: Outage.DAMAGED,
}
POSTGRESQL_STATES = {
    "53100": Outage.DISK_FULL,
    "25006": Outage.UNWRITABLE,
    "55P03": Outage.BUSY,
    "40P01": Outage.BUSY,
}


def outage_of(error: BaseException | None) -> Outage | None:
    """Looks at its causes too: Django reports a session that it could not save as a bad request."""
    while error is not None:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            return Outage.DISK_FULL
        if isinstance(error, sqlite3.Error):
            # The low byte is the primary result code.
            return SQLITE_CODES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if isinstance(error, Error) and hasattr(error.__cause__, "sqlstate"):
            lost = isinstance(error, OperationalError | InterfaceError)
            state = getattr(error.__cause__, "sqlstate", "")
            return POSTGRESQL_STATES.get(state, Outage.UNREACHABLE if lost else None)
        error = error.__cause__ or error.__context__
    return None


class TracebacksForFaultsOnly(logging.Filter):
    """A hall of phones that try again would bury the one line that matters."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if outage := outage_of(error):
            record.msg, record.args = "%s (%s)", (outage.sentence, str(error).partition("\n")[0])
        if outage or isinstance(error, SuspiciousOperation):
            record.exc_info = None
        return True
