"""Starting a sheet: a friendly one, one in a season, or a rematch."""

import uuid
from collections.abc import Collection, Sequence
from dataclasses import replace

from django.db.models import Max
from django.utils.translation import gettext as _

from league.actions.players.adding import add_player, player_named, require_seatable
from league.actions.sheets.placing import free_table, match_day_on, place_at, table_to_play_on
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, Write, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.dates import evening_date
from league.basics.names import same_key
from league.basics.refusals import DealRefused, Locked, Refused
from league.basics.texts import checked_name
from league.models import Deal, Player, Season, Sheet, Stint
from league.queries.base.rounds import drawn_rounds
from league.queries.base.site import site_settings
from league.queries.players.roster import Roster
from league.queries.sheets.games import ends_its_round
from league.queries.sheets.next_game import Lineup, Seated, named_for_next_game, seated_for_next_game
from league.queries.sheets.record import Record, current_record
from league.rules.options import Options
from league.rules.sheet import Entry


def start_sheet(
    *,
    preset: str,
    options: Options,
    players: Sequence[Player | str],
    first_dealer: int = 0,
    sheet_id: uuid.UUID | None = None,
    by: Actor,
) -> Sheet:
    """A friendly sheet. A name in place of a player is a guest, who does not join the league.

    A form that may be sent twice names its `sheet_id`, and gets the same sheet both times.
    """
    sheet = Sheet(public_id=sheet_id or uuid.uuid4(), preset=preset, first_dealer=first_dealer)
    with writing(by, within=sheet) as write:
        if sheet_id and (started := Sheet.objects.filter(public_id=sheet_id).first()):
            return started
        require_head_count(len(players), options)
        _require_unmerged(players)
        seated = [
            Player.objects.create(name=checked_name(player), is_guest=True)
            if isinstance(player, str)
            else player
            for player in players
        ]
        return open_sheet(write, sheet, options, seated).sheet


def start_season_sheet(
    *,
    season: Season,
    players: Sequence[Player | str],
    deals: int | None = None,
    first_dealer: int = 0,
    sheet_id: uuid.UUID | None = None,
    by: Actor,
) -> Sheet:
    """A sheet of tonight's match day, under the season's rules. A new name joins the league's players."""
    with writing(by, within=season) as write:
        if sheet_id and (started := Sheet.objects.filter(public_id=sheet_id).first()):
            return started
        season.refresh_from_db()
        options = replace(season.rules, deals=deals) if deals else season.rules
        require_head_count(len(players), options)
        _require_unmerged(players)
        roster = Roster()
        seated = [
            (player_named(player, roster) or add_player(name=player, roster=roster, by=by))
            if isinstance(player, str)
            else player
            for player in players
        ]
        table = free_table(match_day_on(season, evening_date()), seated)
        sheet = Sheet(
            public_id=sheet_id or uuid.uuid4(), preset=season.preset, table=table, first_dealer=first_dealer
        )
        return open_sheet(write, sheet, options, seated).sheet


def start_rematch(*, sheet: Sheet, begun: Lineup | None = None, by: Actor) -> Sheet:
    """The same players and rules, with the first deal one seat on. Asked twice, it gives the same sheet.

    On a match day, latecomers who wait at the table join, and whoever has gone home is left out.
    A game that has `begun` without a signal keeps the players who began it.
    """
    with writing(by, within=sheet) as write:
        record = current_record(sheet)
        sheet = record.sheet
        seated = named_for_next_game(record, begun.players) if begun else []
        if started := Sheet.objects.with_season().filter(previous=sheet).first():
            if begun and seated and _is_untouched(started):
                _seat_anew(write, started, seated, begun.first_dealer)
            return started
        if not sheet.finished:
            raise Refused(_("This sheet is not finished yet. End it first."))
        _require_rematch(sheet, has_begun=bool(seated))
        if begun and seated:
            dealer = begun.first_dealer
        else:
            seated, dealer = seated_for_next_game(record)
        if len(seated) < 2:
            raise Refused(_("Too few players are left at the table for another game."))
        players = [one.player for one in seated]
        rematch = Sheet(
            preset=sheet.preset,
            table=table_to_play_on(sheet.table, players) if sheet.table else None,
            first_dealer=dealer,
            previous=sheet,
            started_by_id=sheet.started_by_id,
            stake_cents=sheet.regulars.stake_cents if sheet.regulars else None,
        )
        unranked = {one.player_id for one in seated if not one.ranked}
        return open_sheet(write, rematch, sheet.rules, players, unranked=unranked).sheet


def _is_untouched(sheet: Sheet) -> bool:
    return not (sheet.epoch or sheet.finished or sheet.is_locked or sheet.deals.exists())


def _seat_anew(write: Write, sheet: Sheet, seated: Sequence[Seated], first_dealer: int) -> None:
    """Another phone has only opened the game, while this one has seen who plays it."""
    players = [one.player_id for one in seated]
    if players == list(sheet.stints.values_list("player", flat=True)):
        return
    _require_dealer(first_dealer, len(seated))
    if sheet.table:
        place_at(sheet.table, [one.player for one in seated])
    sheet.stints.all().delete()
    sheet.first_dealer, sheet.epoch = first_dealer, sheet.epoch + 1
    stints = [
        Stint(sheet=sheet, seat=seat, player=one.player, ranked=one.ranked) for seat, one in enumerate(seated)
    ]
    store_sheet(write, Record(sheet, stints, []))
    write.log(ChangeKind.START_SHEET, sheet=sheet, after={"players": players, "deals": 0})


def _require_rematch(sheet: Sheet, *, has_begun: bool) -> None:
    if allows_rematch(sheet, has_begun=has_begun):
        return
    if sheet.table is None:
        raise Refused(_("Guests can no longer start games on this site."))
    if ends_its_round(sheet):
        raise Locked(_("That was the last game of the round."))
    raise Locked(_("The organiser starts the next sheet."))


def allows_rematch(sheet: Sheet, *, has_begun: bool = False) -> bool:
    """A drawn round of points has one sheet a table. Token games go on until the round is closed or has had
    its games; without such a number, until the next draw. That does not stop tonight's game that `has_begun`.
    """
    if sheet.table is None:
        return sheet.started_by_id is not None or site_settings().guests_may_start
    seating = sheet.table.round
    if seating.closed or seating.match_day.season.closed or sheet.voided or ends_its_round(sheet):
        return False
    is_tonight = seating.match_day.date == evening_date()
    if sheet.regulars:
        return is_tonight or has_begun
    if not seating.is_drawn:
        return is_tonight
    return sheet.rules.has_tokens and bool(
        seating.game_count or (has_begun and is_tonight) or drawn_rounds(seating.match_day).last() == seating
    )


def _require_dealer(seat: int, count: int) -> None:
    if not 0 <= seat < count:
        raise Refused(_("The first dealer must be one of the players."))


def require_head_count(count: int, options: Options) -> None:
    if not options.min_players <= count <= options.max_players:
        wrong = _("These rules are for %(fewest)s to %(most)s players, not for %(count)s.")
        raise Refused(wrong % {"fewest": options.min_players, "most": options.max_players, "count": count})


def open_sheet(
    write: Write,
    sheet: Sheet,
    options: Options,
    players: Sequence[Player],
    *,
    unranked: Collection[int] = (),
    entries: Sequence[Entry] = (),
    logged: bool = True,
) -> Record:
    """Saves a new sheet with its players, by seat. Part of every action that makes one.

    The caller has checked the head count. `entries` are deals that were played elsewhere: they are checked
    first, then written in bulk. A draw logs its round as a whole, and so can still delete its sheets.
    """
    require_open(sheet.season)
    require_distinct(players)
    _require_dealer(sheet.first_dealer, len(players))
    if sheet.table:
        place_at(sheet.table, players)
        sheet.position = sheet.table.sheets.aggregate(last=Max("position", default=0))["last"] + 1
    sheet.options = options.as_json()
    sheet.started_by_id = sheet.started_by_id or write.by.user_id
    sheet.save()

    stints = [
        Stint(sheet=sheet, seat=seat, player=player, ranked=player.pk not in unranked)
        for seat, player in enumerate(players)
    ]
    record = Record(sheet, stints, [])
    tally = record.tally()
    for number, entry in enumerate(entries, start=1):
        if faults := tally.check(entry):
            raise DealRefused(faults)
        deal = Deal(sheet=sheet, client_id=str(uuid.uuid4()), number=number)
        deal.entry = tally.tidy(entry)
        tally.play(deal.entry)
        record.deals.append(deal)
    Deal.objects.bulk_create(record.deals)
    store_sheet(write, record, tally.result())
    if logged:
        write.log(
            ChangeKind.START_SHEET,
            sheet=sheet,
            after={"players": [p.pk for p in players], "deals": len(entries)},
        )
    return record


def _require_unmerged(players: Sequence[Player | str]) -> None:
    for player in players:
        if isinstance(player, Player):
            require_seatable(player)


def require_distinct(players: Sequence[Player]) -> None:
    seen = set()
    for player in players:
        if same_key(player.full_name) in seen:
            twice = _("%(name)s is on the sheet twice. Each player needs a name of their own.")
            raise Refused(twice % {"name": player.full_name})
        seen.add(same_key(player.full_name))
