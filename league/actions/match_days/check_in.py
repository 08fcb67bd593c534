"""Who is there on a match day."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.actions.match_days.days import open_day
from league.actions.players.adding import as_player, player_named, require_free_name, require_seatable
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.fields import set_fields
from league.basics.names import same_key
from league.basics.refusals import OutOfStep, Refused
from league.basics.texts import checked_name
from league.models import Attendance, MatchDay, Placement, Player, Table
from league.queries.players.name_matches import Newcomer
from league.queries.players.roster import Roster
from league.queries.sheets.record import current_record


def check_in(*, day: MatchDay, player: Player, by: Actor, **marks: bool | int | None) -> Attendance:
    """Checks a player in, or changes their `marks`: `keeps_score`, `fixed_table` and `ranked`.

    A new arrival can keep score if they could at their last match day. Marks hold from the next draw on;
    `rank_as_marked` carries one over to a table that is already drawn.
    A guest who stops being a filler joins the league's players.
    """
    with writing(by) as write:
        day = open_day(day)
        require_seatable(player)
        attendance = day.attendances.filter(player=player).first()
        if attendance is None:
            last = player.attendances.order_by("match_day__date", "match_day__position").last()
            keeps_score = last is not None and last.keeps_score
            attendance = Attendance(match_day=day, player=player, keeps_score=keeps_score, present=False)
        wanted = {**marks, "present": True}
        if changes := {name: value for name, value in wanted.items() if value != getattr(attendance, name)}:
            action = ChangeKind.CHECK_IN if "present" in changes else ChangeKind.MARK_ATTENDANCE
            set_fields(attendance, **changes)
            attendance.save()
            if attendance.ranked and (guest := Player.objects.filter(pk=player.pk, is_guest=True).first()):
                require_free_name(guest, Roster())
                Player.objects.filter(pk=player.pk).update(is_guest=False)
            write.log(action, season=day.season, player=player, after={"day": day.pk, **changes})
        return attendance


def change_marks(*, day: MatchDay, player: Player, by: Actor, **marks: bool | int | None) -> Attendance:
    """A tick in an old tab must not bring back someone who has gone home."""
    with writing(by):
        if not open_day(day).attendances.filter(player=player, present=True).exists():
            raise OutOfStep(_("%(name)s has been checked out in the meantime.") % {"name": player})
        return check_in(day=day, player=player, by=by, **marks)


def rank_as_marked(*, day: MatchDay, player: Player, table_id: int, ranked: bool, by: Actor) -> Table:
    """Makes the player's games at one table count, or not. `ranked` is the mark that the organiser saw."""
    with writing(by) as write:
        day = open_day(day)
        table = Table.objects.filter(pk=table_id, round__match_day=day, placements__player=player).first()
        if table is None or not day.attendances.filter(player=player, ranked=ranked).exists():
            raise OutOfStep(_("The list has changed in the meantime. Please look at it again."))
        for stint in player.stints.filter(sheet__table=table).exclude(ranked=ranked):
            stint.ranked = ranked
            stint.save()
            record = current_record(stint.sheet)
            store_sheet(write, record)
            write.log(ChangeKind.MARK_ATTENDANCE, sheet=record.sheet, player=player, after={"ranked": ranked})
        return table


def check_in_many(*, day: MatchDay, players: Sequence[Player | Newcomer], by: Actor) -> list[Attendance]:
    """All or nothing. A newcomer joins the league's players."""
    with writing(by):
        roster = Roster() if any(isinstance(one, Newcomer) for one in players) else None
        return [check_in(day=day, player=as_player(one, roster=roster, by=by), by=by) for one in players]


def check_out(*, day: MatchDay, player: Player, by: Actor) -> None:
    """Who has had a seat stays listed as gone home. A sheet that they are on stays as it is."""
    with writing(by) as write:
        day = open_day(day)
        listed = day.attendances.filter(player=player, present=True)
        if listed.exists():
            if Placement.objects.filter(round__match_day=day, player=player).exists():
                listed.update(present=False)
            else:
                listed.delete()
            write.log(ChangeKind.CHECK_OUT, season=day.season, player=player, after={"day": day.pk})


def add_fillers(*, day: MatchDay, names: Sequence[str], by: Actor) -> list[Attendance]:
    """They play outside the ranking, and one whom the league does not know does not join it."""
    with writing(by):
        day, roster, added = open_day(day), Roster(), []
        for name in map(checked_name, names):
            listed = {same_key(one.player.full_name): one for one in day.attendances.select_related("player")}
            known = listed.get(same_key(name))
            player = known.player if known else player_named(name, roster)
            if player and day.attendances.filter(player=player, present=True).exists():
                raise Refused(_("%(name)s is already checked in.") % {"name": player})
            player = player or Player.objects.create(name=name, is_guest=True)
            added.append(check_in(day=day, player=player, ranked=False, by=by))
        return added
