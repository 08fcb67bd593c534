"""What the commands that import files have in common."""

import datetime
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from time import monotonic
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils.translation import gettext as _

from league.actions.seasons import add_season
from league.actions.transfer.plan import Plan, Wishes
from league.actions.transfer.run import import_in_steps
from league.actions.writing import COMMAND
from league.basics.names import one_full_stop, same_key
from league.files.dates import no_date, read_date
from league.files.limits import read_path
from league.files.parts import Kind, Part, read_files
from league.files.problems import BadFile, printable, within
from league.files.summaries import summary_of
from league.models import Season
from league.rules.options import PRESETS

_SECONDS_BETWEEN_REPORTS = 2


def season_named(name: str) -> Season | None:
    seasons = list(Season.objects.all())
    by_name = next((season for season in seasons if same_key(season.name) == same_key(name)), None)
    return by_name or next((season for season in seasons if season.slug == name), None)


def date_argument(text: str) -> datetime.date:
    if date := read_date(text):
        return date
    raise ArgumentTypeError(printable(no_date(text)))


class ImportCommand(BaseCommand):
    kind: Kind

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--season", required=self.kind is not Kind.PLAYERS, metavar="NAME")
        if self.kind is not Kind.PLAYERS:
            parser.add_argument(
                "--create", action="store_true", help="make a missing season and unknown players"
            )
        if self.kind in (Kind.SHEETS, Kind.TOTALS):
            parser.add_argument("--date", type=date_argument, help="the match day (default: today)")
        parser.add_argument(
            "--same",
            action="append",
            default=[],
            metavar="NAME=PLAYER",
            help="the player whom a name in the files stands for; an empty PLAYER is a new one",
        )
        parser.add_argument("--preview", action="store_true", help="say what would happen, and store nothing")

    def handle(self, *, files: list[Path], season: str | None, preview: bool, **options: Any) -> None:
        create = options.get("create", False)
        found = season_named(season) if season is not None else None
        if season is not None and found is None and not create:
            missing = _("There is no season called %(name)s.") % {"name": printable(season)}
            raise CommandError(missing + (" " + _("--create makes it.") if "create" in options else ""))
        wishes = Wishes(
            choices=_choices(options["same"]),
            add_players=options.get("create", True),
            date=options.get("date"),
        )
        try:
            parts = read_files(
                _contents(files), found.rules if found else PRESETS["bezirkswertung"], self.kind
            )
            with transaction.atomic():
                if season is not None and found is None:
                    found = add_season(name=season, by=COMMAND)
                plan = self._import(found, parts, wishes)
                transaction.set_rollback(preview)
        except BadFile as error:
            raise CommandError(f"{error}\n" + _("Nothing was imported.")) from None
        self._report(plan)
        if preview:
            self.stdout.write(_("This was a preview. Nothing was imported."))
        else:
            self.stdout.write(
                _("The import is done.") if plan.changes_anything else _("There was nothing new.")
            )

    def _import(self, season: Season | None, parts: list[Part], wishes: Wishes) -> Plan:
        reported = monotonic()
        for progress in import_in_steps(season=season, parts=parts, wishes=wishes, by=COMMAND):
            if monotonic() - reported > _SECONDS_BETWEEN_REPORTS and progress.total:
                self.stderr.write(f"{100 * progress.done // progress.total} %", style_func=str)
                reported = monotonic()
        return progress.plan

    def _report(self, plan: Plan) -> None:
        write = self.stdout.write
        for item in plan.items:
            skipped = item.skipped and _("Skipped") + f". {item.skipped}"
            write(f"{item.part.label}: {skipped or summary_of(item.part)}")
            for note in item.all_notes:
                write(f"  {note}")
        for match in plan.matches.values():
            names = {"name": match.person.full_name, "names": ", ".join(match.candidates)}
            if match.is_new:
                new = _("New: %(name)s. Similar: %(names)s.") if match.candidates else _("New: %(name)s")
                write(one_full_stop(new % names))
            elif match.candidates or same_key(match.full_name) != match.person.key:
                club = f" ({match.person.club})" if match.person.club else ""
                write(f"{match.person.full_name}{club} = {match.full_name}")
        for update in plan.updates:
            write(f"{update.player}: {update.summary}")


def _choices(pairs: list[str]) -> dict[str, str]:
    split = [pair.partition("=") for pair in pairs]
    if not all(equals for _name, equals, _player in split):
        raise CommandError(_('Write --same as "name in the file=name of the player".'))
    return {same_key(name): player.strip() for name, _equals, player in split}


def _contents(paths: list[Path]) -> list[tuple[str, bytes]]:
    contents = []
    for path in paths:
        with within(str(path)):
            contents.append((str(path), read_path(path)))
    return contents
