import shutil
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from whitenoise.compress import Compressor

from tracker.locking import folder_lock


def gather_static_files() -> None:
    """Copies and compresses them into the data folder, once for each release."""
    root = Path(settings.STATIC_ROOT)
    with folder_lock("static"):
        if root.is_dir():
            return
        for stale in root.parent.glob("*"):
            shutil.rmtree(stale, ignore_errors=True)
        draft = root.with_suffix(".part")
        compressor = Compressor(use_brotli=False, quiet=True)
        for finder in finders.get_finders():
            for name, storage in finder.list(["*.map"]):
                copy = draft / name
                if not copy.exists():
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(storage.path(name), copy)
                    if compressor.should_compress(name):
                        compressor.compress(str(copy))
        draft.rename(root)
