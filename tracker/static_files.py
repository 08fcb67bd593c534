import shutil
from pathlib import Path

from django.conf import settings
from django.core.management import call_command

from tracker.locking import folder_lock


def gather_static_files() -> None:
    """Once for each release, in place of the earlier release's files or of an unfinished run's."""
    root = Path(settings.STATIC_ROOT)
    finished = root / ".finished"
    with folder_lock("static"):
        if not finished.exists():
            shutil.rmtree(root.parent, ignore_errors=True)
            call_command("collectstatic", interactive=False, ignore_patterns=["*.map"], verbosity=0)
            finished.touch()
