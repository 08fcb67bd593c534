"""Far above real use: a sheet of 90 deals has 3 KB, and a list of 3,000 players 150 KB."""

from pathlib import Path

from django.utils.translation import gettext as _

from league.files.problems import BadFile

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 25 * MEGABYTE
MAX_ROWS = 100_000
MAX_CELLS = 2_000_000
# Of players, and of sheets.
MAX_IN_ONE_IMPORT = 9999


def read_path(path: Path) -> bytes:
    """Reads no more than it takes to see that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise BadFile(_("There is no such file.")) from None
    except OSError as error:
        raise BadFile(_("The file cannot be opened: %(cause)s.") % {"cause": error.strerror}) from None


def require_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        too_large = _("The file is larger than %(limit)s MB. Split it, or save only the table as CSV.")
        raise BadFile(too_large % {"limit": MAX_BYTES // MEGABYTE})


def too_many_cells() -> BadFile:
    sentence = _(
        "The table is too large: at most %(rows)s rows and %(cells)s cells are read. "
        "Split it, or delete stray entries far below or beside it."
    )
    return BadFile(sentence % {"rows": MAX_ROWS, "cells": MAX_CELLS})
