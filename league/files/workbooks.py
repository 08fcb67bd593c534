"""XLSX, ODS and XLS, within the limits."""

import io
import json
import subprocess
import sys
import zipfile
import zlib

from django.utils.translation import gettext as _

from league.files import workbook_process
from league.files.limits import MAX_CELLS, MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE, too_many_cells
from league.files.problems import BadFile

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SECONDS = 60


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def worksheets(data: bytes) -> list[tuple[str, list[list[str]], list[list[int]], list[int]]]:
    """Of each visible worksheet: its name, its rows, its cells merged downwards, and its hidden rows."""
    if data.startswith(_ZIP):
        _require_unpacked_size(data)
    command = [sys.executable, "-P", workbook_process.__file__, str(MAX_ROWS), str(MAX_CELLS)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise too_many_cells() from None
    if done.returncode == workbook_process.UNREADABLE:
        raise _unreadable()
    if done.returncode:
        raise too_many_cells()
    return list(map(tuple, json.loads(done.stdout)))


def _require_unpacked_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                sentence = _("Unpacked, the workbook is larger than %(limit)s MB. Save the table as CSV.")
                raise BadFile(sentence % {"limit": MAX_UNPACKED_BYTES // MEGABYTE})
            # The checksums also expose a member that is longer than it claims.
            if archive.testzip():
                raise _unreadable()
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise _unreadable() from None


def _unreadable() -> BadFile:
    return BadFile(
        _("This is no workbook, or it is damaged or has a password. Save it afresh as XLSX, ODS or CSV.")
    )
