"""The choices of a list's preview, as the flags of a command."""

from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from league.actions.match_days.totals import MOST_GAMES
from league.files.list_choices import Choices
from league.files.list_columns import Column


def add_list_arguments(parser: ArgumentParser, *, with_games: bool) -> None:
    parser.add_argument(
        "--column",
        action="append",
        type=_column,
        metavar="ROLE=HEADING",
        help=f"what a column holds, by its heading or letter: {', '.join(Column)}",
    )
    parser.add_argument("--worksheet", action="append", metavar="NAME", help="take only these worksheets")
    parser.add_argument("--skip-row", action="append", type=int, metavar="N", help="leave this row out")
    parser.add_argument("--take-row", action="append", type=int, metavar="N", help="this row holds a player")
    parser.add_argument(
        "--last-name-first", action="store_true", default=None, help="names are written like Muster Anna"
    )
    if with_games:
        parser.add_argument("--games", type=_games, metavar="N", help="the games behind each cell of points")


def list_choices(options: dict[str, Any]) -> Choices:
    rows = dict.fromkeys(options.get("take_row") or (), True) | dict.fromkeys(
        options.get("skip_row") or (), False
    )
    return Choices(
        dict(options.get("column") or ()), rows, options.get("games"), options.get("last_name_first")
    )


def _column(text: str) -> tuple[str, Column]:
    role, _equals, heading = (part.strip() for part in text.partition("="))
    if not heading or role.lower() not in list(Column):
        raise ArgumentTypeError(f"write it as ROLE=HEADING, with one of these roles: {', '.join(Column)}")
    return heading, Column(role.lower())


def _games(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_GAMES):
        raise ArgumentTypeError(f"give a whole number from 1 to {MOST_GAMES}")
    return int(text)
