import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from league.files.limits import read_path
from league.files.problems import BadFile, within
from league.files.rows import Page, read_pages
from league.files.sheet_layout import find_layout, holds_deals
from league.files.sheet_rows import read_rows
from league.files.sheet_text import result_text
from league.files.sheets import read_sheet
from league.rules.options import PRESETS, OptionError, Options, names_all_options, options_for
from league.rules.state import state_of
from league.wording.rules import option_error_sentence


class Command(BaseCommand):
    help = "Checks and scores one sheet file. Needs no database."
    requires_system_checks = []
    uses_data = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="CSV, XLSX or ODS")
        parser.add_argument(
            "--rules",
            metavar="PRESET",
            help=", ".join(PRESETS) + "; not needed if the file names every option",
        )
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="a house rule, such as tokens=4",
        )
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the sheet's state")

    def handle(
        self, *, file: Path, rules: str | None, option: list[str], as_json: bool, **options: Any
    ) -> None:
        changes = {name.strip(): value for name, _equals, value in (one.partition("=") for one in option)}
        try:
            if rules is not None:
                options_for(rules, changes)
            with within(str(file)):
                page = _only_sheet(read_pages(read_path(file)))
                sheet = read_sheet(page, PRESETS[rules] if rules else _own_rules(page), changes)
        except OptionError as error:
            raise CommandError(option_error_sentence(error)) from None
        except BadFile as error:
            raise CommandError(error) from None
        for note in sheet.notes:
            self.stderr.write(note, style_func=self.style.WARNING)
        if as_json:
            self.stdout.write(json.dumps(state_of(sheet.result, sheet.names)))
        else:
            self.stdout.write(result_text(sheet.result, sheet.names))


def _only_sheet(pages: list[Page]) -> Page:
    sheets = [page for page in pages if holds_deals(page)]
    if len(sheets) > 1:
        several = _("The workbook holds several sheets: %(names)s. Save the one to score by itself.")
        raise BadFile(several % {"names": ", ".join(page.name for page in sheets)})
    return (sheets or pages)[0]


def _own_rules(page: Page) -> Options:
    """A phone's file names every option. One that names fewer would be scored by a guess."""
    named = read_rows(find_layout(page)).house_rules
    options = Options().changed(named)
    if not names_all_options(named):
        missing = _("The file does not name all its rules. Choose a rule set with --rules: %(presets)s.")
        raise BadFile(missing % {"presets": ", ".join(PRESETS)})
    return options
