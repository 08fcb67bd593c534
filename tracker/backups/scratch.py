"""Where a backup or a restore keeps its copy of the site. What a killed one leaves, the next one removes."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import locks

from tracker.locking import folder_lock

# Locked for as long as its folder is in use. It holds the path of the draft, if there is one.
_IN_USE = "in-use"


@contextmanager
def scratch_folder(*, draft: Path | None = None) -> Iterator[Path]:
    """`draft` is a file elsewhere that must not be left behind either."""
    remove_leftovers()
    with ExitStack() as stack:
        with folder_lock("scratch"):
            folder = Path(stack.enter_context(TemporaryDirectory(prefix=".scratch-", dir=settings.DATA_DIR)))
            marker = stack.enter_context((folder / _IN_USE).open("wb", buffering=0))
            locks.lock(marker, locks.LOCK_EX)
            marker.write(str(draft.resolve()).encode() if draft else b"")
        yield folder


def remove_leftovers() -> None:
    with folder_lock("scratch"):
        for folder in settings.DATA_DIR.glob(".scratch-*"):
            try:
                with (folder / _IN_USE).open("a+b") as marker:
                    if not locks.lock(marker, locks.LOCK_EX | locks.LOCK_NB):
                        continue
                    marker.seek(0)
                    if (draft := marker.read().decode()).endswith(".part"):
                        Path(draft).unlink(missing_ok=True)
            except OSError:
                # Its owner has just removed it, or the draft is on a drive that is not there now.
                continue
            shutil.rmtree(folder, ignore_errors=True)
