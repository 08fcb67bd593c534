from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils.translation import gettext as _

from tracker.backups.archive import save_backup


class Command(BaseCommand):
    help = "Writes the whole site into one file. Safe while the site is serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        save_backup(file)
        self.stdout.write(_("The backup is in %(file)s.") % {"file": file})
