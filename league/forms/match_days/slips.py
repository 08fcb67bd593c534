"""The cells of a slip. A page holds every table's, so they are plain inputs and no widgets."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from django import forms
from django.utils.translation import gettext as _

from league.actions.match_days.slips import Places
from league.forms.match_days.totals import PointsField
from league.models import Player
from league.queries.match_days.slips import Slip
from league.rules.halves import as_text

_DID_NOT_PLAY = ("-", "–", "0")
# The one column of a points slip.
POINTS = 0


@dataclass
class SlipCell:
    """`stored` is what the site has. It is shown and not filled in, so that nothing is sent unread."""

    game: int
    player: Player
    stored: str
    typed: str = ""
    is_wrong: bool = False

    @property
    def name(self) -> str:
        return f"cell-{self.game}-{self.player.pk}"


class SlipForm:
    def __init__(self, slip: Slip, data: Mapping[str, str] | None = None) -> None:
        self.slip, self.errors = slip, list[str]()
        self.asks_to_replace = False
        for cell in self.cells.values():
            cell.typed = (data or {}).get(cell.name, "").strip()

    @cached_property
    def cells(self) -> dict[tuple[int, int], SlipCell]:
        return {(cell.game, cell.player.pk): cell for cell in self._cells()}

    @property
    def rows(self) -> list[tuple[Player, list[SlipCell | None]]]:
        columns = [game.number for game in self.slip.games] or [POINTS]
        return [(one, [self.cells.get((game, one.pk)) for game in columns]) for one in self.slip.players]

    def places(self) -> Places:
        """Of the games in which anything is typed. See `errors` afterwards."""
        places: dict[int, dict[int, int]] = {cell.game: {} for cell in self.cells.values() if cell.typed}
        for cell in self.cells.values():
            if cell.game not in places or cell.typed in _DID_NOT_PLAY:
                continue
            if cell.typed.isascii() and cell.typed.isdigit() and len(cell.typed) < 3 and int(cell.typed):
                places[cell.game][cell.player.pk] = int(cell.typed)
            else:
                wanted = _("Game %(game)s: type the place of %(name)s, or 0 if they did not play.")
                self.refuse(cell, wanted % {"game": cell.game, "name": cell.player})
        return places

    def halves(self) -> dict[int, int]:
        """In a slip that is in already, an empty cell keeps its points. See `errors` afterwards."""
        halves = {}
        for cell in self.cells.values():
            try:
                halves[cell.player.pk] = PointsField().clean(cell.typed or cell.stored)
            except forms.ValidationError as error:
                self.refuse(cell, f"{cell.player}: {error.messages[0]}")
        return halves

    def refuse(self, cell: SlipCell, sentence: str) -> None:
        cell.is_wrong = True
        self.errors.append(sentence)

    def _cells(self) -> Iterator[SlipCell]:
        slip = self.slip
        if slip.takes_places:
            for game in slip.games:
                for player in slip.players:
                    if player.pk in game.places:
                        yield SlipCell(game.number, player, str(game.places[player.pk] or ""))
        elif slip.takes_points:
            for player, halves in slip.halves:
                yield SlipCell(POINTS, player, as_text(halves) if slip.sheet.totals_only else "")
