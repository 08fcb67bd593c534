"""A token game among the others that its table plays in a round."""

from collections import Counter
from typing import NamedTuple

from league.models import Sheet, Stint


class GameInRound(NamedTuple):
    """`earlier_halves` is by player: what the table's games before this one gave."""

    number: int
    game_count: int
    earlier_halves: Counter[int]


def game_in_round(sheet: Sheet) -> GameInRound | None:
    """None unless the round has a number of games. A voided game is played again."""
    count = sheet.table.round.game_count if sheet.table and sheet.rules.has_tokens else None
    if count is None:
        return None
    games: Counter[int] = Counter()
    halves: Counter[int] = Counter()
    if sheet.position > 1:
        earlier = Stint.objects.filter(
            sheet__table=sheet.table_id, sheet__position__lt=sheet.position, sheet__voided=False
        )
        for pk, player, played, points in earlier.values_list("sheet", "player", "games", "halves"):
            # Totals from paper may stand for several games.
            games[pk] = max(games[pk], played, 1)
            halves[player] += points
    return GameInRound(games.total() + 1, count, halves)


def ends_its_round(sheet: Sheet) -> bool:
    if sheet.table and sheet.table.round.is_play_off:
        return True
    game = game_in_round(sheet)
    return game is not None and game.number >= game.game_count
