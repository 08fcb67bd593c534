"""What follows from a correction: the difference between a look before it and a look after it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.models import Season, Sheet
from league.queries.results.standings import season_standings
from league.queries.sheets.deals import stints_by_seat
from league.queries.sheets.record import Record, current_record
from league.rules.halves import as_text
from league.rules.sheet import DealResult, Result, SeatResult, Status

NONE = "–"


class WordedFigures(NamedTuple):
    """A player's figures in words, by their headings."""

    name: str
    figures: dict[str, str]


class Shifts(NamedTuple):
    """Each row has a name, and under each heading what stood there before and what stands there after."""

    headings: list[str]
    rows: list[tuple[str, list[tuple[str, str]]]]


class LaterDeal(NamedTuple):
    number: int
    sentences: list[str]


@dataclass
class SheetLook:
    record: Record
    result: Result

    @classmethod
    def at(cls, sheet: Sheet) -> "SheetLook":
        record = current_record(sheet)
        return cls(record, record.result())

    def lines(self) -> dict[int, WordedFigures]:
        sheet, found = self.record.sheet, {}
        for index, stint in enumerate(() if sheet.voided else self.record.stints):
            figures = {_("Games"): str(stint.games), _("Points"): as_text(stint.halves)}
            if sheet.rules.has_tokens and not sheet.totals_only:
                seat = self.result.seats[stint.seat]
                figures = {
                    _("Tokens"): _tokens(seat) if seat.stint == index else NONE,
                    _("Points"): as_text(stint.halves) if stint.games else NONE,
                }
            found[stint.player_id] = WordedFigures(
                stint.player.full_name, {**figures, _("Rank"): str(stint.place or NONE)}
            )
        return found

    def winners(self) -> str:
        sheet = self.record.sheet
        stints = self.record.stints if sheet.finished and not sheet.voided else ()
        return ", ".join(stint.player.full_name for stint in stints if stint.place == 1)

    def names(self, deal: DealResult, seats: Sequence[int]) -> str:
        seated = stints_by_seat(self.record.stints, deal.number)
        return ", ".join(seated[seat].player.full_name for seat in sorted(set(seats)))


def _tokens(seat: SeatResult) -> str:
    words = {Status.SWIMMING: pgettext("tokens left", "swimming"), Status.OUT: pgettext("tokens left", "out")}
    return words.get(seat.status, str(seat.tokens))


def season_lines(season: Season, *, public: bool) -> dict[int, WordedFigures]:
    games, points, rank = _("Games"), _("Points"), _("Rank")
    return {
        score.player: WordedFigures(
            name, {games: str(score.games), points: as_text(score.halves), rank: str(score.rank or NONE)}
        )
        for name, score in ((row.name, row.score) for row in season_standings(season, public=public))
    }


def shifts(
    before: dict[int, WordedFigures], after: dict[int, WordedFigures], *, changed_only: bool = False
) -> Shifts:
    lines = {**after, **{pk: line for pk, line in before.items() if pk not in after}}
    table = Shifts(next((list(line.figures) for line in lines.values()), []), [])
    for pk, line in lines.items():
        was, now = (side[pk].figures if pk in side else {} for side in (before, after))
        if was != now or not changed_only:
            table.rows.append(
                (line.name, [(was.get(key, NONE), now.get(key, NONE)) for key in table.headings])
            )
    return table


def outcome_sentences(before: SheetLook, after: SheetLook) -> Iterator[str]:
    was, now = before.winners(), after.winners()
    if after.record.sheet.voided:
        yield _("The sheet stays on record, but no longer counts for anyone.")
    elif before.record.sheet.finished and not after.record.sheet.finished:
        if after.record.sheet.locked:
            yield _("The sheet is no longer finished, and has no winner. It stays locked for the table.")
        else:
            yield _("The sheet is no longer finished: it is open again, and has no winner.")
    elif was and now != was:
        yield _("The winner changes: %(now)s instead of %(was)s.") % {"now": now, "was": was}
    elif now != was:
        yield _("The sheet is finished. Winner: %(now)s.") % {"now": now}
    elif now:
        yield _("The winner stays: %(now)s.") % {"now": now}


def later_deals(before: SheetLook, after: SheetLook, changed_deal: int | None) -> Iterator[LaterDeal]:
    """The other deals that now play out differently."""
    earlier = dict(zip((deal.pk for deal in before.record.deals), before.result.deals, strict=True))
    for deal, now in zip(after.record.deals, after.result.deals, strict=True):
        was = earlier.get(deal.pk) if deal.pk != changed_deal else None
        if was and (sentences := list(_differences(was, now, after))):
            yield LaterDeal(now.number, sentences)


def marks_of(deal: DealResult, look: SheetLook) -> Iterator[str]:
    """How an earlier correction has put this deal out of step."""
    if not deal.counted:
        yield _("Comes after the end of the sheet and does not count.")
    if deal.ignored:
        yield _("Already out, so the hand takes no part: %(names)s.") % {
            "names": look.names(deal, deal.ignored)
        }
    if deal.absent:
        yield _("Still in but without a hand, so sat out: %(names)s.") % {
            "names": look.names(deal, deal.absent)
        }


def _differences(was: DealResult, now: DealResult, look: SheetLook) -> Iterator[str]:
    if (was.counted, was.ignored, was.absent) != (now.counted, now.ignored, now.absent):
        yield from list(marks_of(now, look)) or [_("Counts again as it was entered.")]
    if now.counted and was.paid != now.paid:
        yield _("Pays: %(names)s.") % {"names": look.names(now, now.paid)} if now.paid else _("Nobody pays.")
