from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils.translation import gettext as _

from tracker.accounts.links import users_with_links
from tracker.backups.restoring import restore_backup


class Command(BaseCommand):
    help = "Replaces the whole site with a backup. Changes nothing if it fails."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--force", action="store_true", help="replace a site that is not empty")

    def handle(self, *, file: Path, force: bool, **options: Any) -> None:
        replaced = restore_backup(file, force=force)
        self.stdout.write(_("The site has been restored from %(file)s.") % {"file": file})
        if replaced:
            self.stdout.write(_("What it held before is in %(file)s.") % {"file": replaced})
        # The links are made with the server's secret key, which no backup holds.
        if waiting := users_with_links():
            advice = _(
                "One-time links that were sent from another server do not work here. "
                "Send these people their link again, from “People”: %(names)s"
            )
            self.stdout.write(advice % {"names": ", ".join(user.username for user in waiting)})
