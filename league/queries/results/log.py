"""Entries of the change log with their ids turned into names, in a fixed number of queries."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.basics.change_kinds import ChangeKind, action_label
from league.models import Change, Player, Season, Sheet, Stint
from league.queries.base.visibility import shown_name
from league.queries.players.hidden_names import public_texts
from league.queries.results.log_details import Names, detail_lines, names_in
from league.queries.results.seat_sentences import seat_sentences
from league.queries.sheets.deals import stints_by_seat
from league.queries.sheets.seats import logged_whereabouts
from league.rules.hands import Hand, read_hand, sits_out
from league.rules.options import Options
from league.rules.sheet import UNKNOWN, Entry
from league.wording.kinds import worded_for

MERGES = (ChangeKind.MERGE_PLAYERS, ChangeKind.SPLIT_PLAYERS)
# Their entries hold names.
RENAMINGS = (ChangeKind.RENAME_PLAYER, ChangeKind.CHANGE_ACCOUNT)
MOVES = (ChangeKind.MOVE_INTO_SEASON, ChangeKind.MOVE_OUT_OF_SEASON)
DEAL_CORRECTIONS = (
    ChangeKind.CORRECT_DEAL,
    ChangeKind.MOVE_HAND,
    ChangeKind.INSERT_DEAL,
    ChangeKind.VOID_DEAL,
    ChangeKind.RESTORE_DEAL,
)
SEAT_CHANGES = (
    ChangeKind.SEAT_LATECOMER,
    ChangeKind.SUBSTITUTE,
    ChangeKind.LEAVE_TABLE,
    ChangeKind.REINSTATE,
    ChangeKind.SETTLE_SEATS,
    ChangeKind.TAKE_BACK_SEATS,
)
REVERTIBLE = (
    *DEAL_CORRECTIONS,
    *(
        ChangeKind.NOTE_DEAL,
        ChangeKind.REPLACE_PLAYER,
        ChangeKind.EXCHANGE_PLAYERS,
        ChangeKind.VOID_SHEET,
        ChangeKind.RESTORE_SHEET,
    ),
    *MOVES,
    *MERGES,
    *SEAT_CHANGES,
)


class Held(NamedTuple):
    """What one seat had in a deal."""

    hand: Hand | None
    sat_out: bool
    knocked: bool
    paid: bool
    place: int | None = None


class SeatLine(NamedTuple):
    """A side is None where the deal was not on the sheet."""

    name: str
    before: Held | None
    after: Held | None


@dataclass
class LogEntry:
    """`number` is the deal's at the time. A public entry says `who` by role only."""

    change: Change
    label: str
    who: str
    reason: str
    number: int | None
    seats: list[SeatLine]
    details: list[str]
    reverted: bool
    faces: str

    @property
    def day(self) -> datetime.date:
        return timezone.localdate(self.change.at)

    @property
    def revertible(self) -> bool:
        if self.change.action in SEAT_CHANGES and not logged_whereabouts(self.change.after):
            return False  # 0.1.0 did not log what such a change replaced.
        return self.change.action in REVERTIBLE and not self.reverted

    @property
    def renumbered(self) -> int | None:
        """The deal's number today, if that is another."""
        today = self.change.deal.number if self.change.deal else None
        return None if today == self.number else today


def logged_entry(side: Any) -> Entry:
    payers, places = (None if side.get(name) is None else tuple(side[name]) for name in ("payers", "places"))
    return Entry(tuple(side["hands"]), side["knocker"], payers, places)


def held_in(entry: Entry, seat: int, options: Options) -> Held:
    text = entry.hands[seat] if seat < len(entry.hands) else None
    hand = read_hand(text, options.deck, options.feuer_halves) if text else None
    paid = seat in (entry.payers or ())
    place = dict(enumerate(entry.places or ())).get(seat)
    return Held(hand if isinstance(hand, Hand) else None, sits_out(text), entry.knocker == seat, paid, place)


def changes_of_season(season: Season) -> QuerySet[Change]:
    """Newest first. A merge can touch several seasons, so it names them in its entry."""
    merges = Change.objects.filter(action__in=MERGES).values_list("pk", "after__seasons")
    own = [pk for pk, seasons in merges if season.pk in (seasons or ())]
    return Change.objects.filter(Q(season=season) | Q(pk__in=own)).reverse()


def for_display(changes: QuerySet[Change]) -> QuerySet[Change]:
    return changes.select_related("user", "deal", "player", "season", "sheet__table__round__match_day")


def log_entries(changes: Iterable[Change], *, public: bool) -> list[LogEntry]:
    """Pass the changes through `for_display` first."""
    changes = list(changes)
    if not changes:
        return []
    stints: defaultdict[int | None, list[Stint]] = defaultdict(list)
    on_sheets = Stint.objects.filter(sheet__in={change.sheet_id for change in changes})
    for stint in on_sheets.select_related("player").defer("game_list"):
        stints[stint.sheet_id].append(stint)
    names = names_in(changes, lambda player: _name(player, public))
    reverted = set(Change.objects.filter(reverts__in=changes).values_list("reverts", flat=True))
    shown = public_texts() if public else str

    def entry(change: Change) -> LogEntry:
        seated = stints[change.sheet_id]
        side = change.after or change.before
        number = side.get("number") if change.deal_id and isinstance(side, dict) else None
        return LogEntry(
            change=change,
            label=worded_for(action_label(change.action), change.season),
            who=_who(change, public),
            reason=shown(change.reason),
            number=number,
            seats=list(_seat_lines(change, change.sheet, seated, public)) if change.sheet else [],
            details=_details(change, seated, names, public),
            reverted=change.pk in reverted,
            faces=change.sheet.rules.faces if change.sheet else "",
        )

    return list(map(entry, changes))


def _name(player: Player, public: bool) -> str:
    return shown_name((player.merged_into or player) if public else player, public=public)


def _who(change: Change, public: bool) -> str:
    if change.via != Change.Via.ACCOUNT:
        through = change.get_via_display()
        return f"{through} ({change.user.get_username()})" if change.user and not public else through
    if public:
        return _("Organiser") if change.season_id else _("Scorekeeper")
    # A match day's file brings its log, but no accounts.
    return change.user.get_username() if change.user else _("Organiser on another site")


def _entries(change: Change) -> list[Entry | None]:
    sides = (change.before, change.after)
    return [logged_entry(side) if isinstance(side, dict) and "hands" in side else None for side in sides]


def _seat_lines(change: Change, sheet: Sheet, stints: Sequence[Stint], public: bool) -> Iterator[SeatLine]:
    """The seats that differ; for a deal that came or went, all that took part."""
    entries = _entries(change)
    if change.deal is None or entries == [None, None]:
        return
    options, then = sheet.rules, (change.before or change.after or {})["number"]
    for seat, stint in stints_by_seat(stints, change.deal.number or then).items():
        before, after = (held_in(entry, seat, options) if entry else None for entry in entries)
        if before != after and any(any(side) for side in (before, after) if side):
            yield SeatLine(_name(stint.player, public), before, after)


def _details(change: Change, stints: Sequence[Stint], names: Names, public: bool) -> list[str]:
    if change.action in MOVES:
        # A guest may have been typed in under the very name that a short name hides.
        return [] if public else _move_lines(change, names)
    if change.action in (ChangeKind.TABLE_LEAVE, ChangeKind.TABLE_RETURN) and change.after:
        stint = stints_by_seat(stints, change.after["deals"]).get(change.after["seat"])
        return [_name(stint.player, public)] if stint else []
    if public and change.action in RENAMINGS:
        return []
    if change.deal_id is None:
        if public and change.season_id is None and change.sheet and change.sheet.table_id:
            return []  # From before the sheet's move into a season, when its guests were private.
        return seat_sentences(change, names["player"]) or detail_lines(change, names)
    was, now = (entry is not None and entry.knocker == UNKNOWN for entry in _entries(change))
    if was == now:
        return []
    return [_("The knocker is unknown.") if now else _("The knocker was entered as unknown.")]


def _move_lines(move: Change, names: Names) -> list[str]:
    before, after = move.before or {}, move.after or {}
    day = names["day"].get(before.get("day") or after["day"], "–")
    players = names["players"]
    renamed = [(was, now) for was, now in zip(before["players"], after["players"], strict=True) if was != now]
    return [f"{_('Match day')}: {day}", *(f"{players[was]} → {players[now]}" for was, now in renamed)]
