"""Gathers a match day for the file that moves it to another site."""

from typing import Any, TypeVar

from django.db import transaction
from django.db.models import F, Model, Prefetch, Q
from pydantic import BaseModel

from league.files import day_format as moved
from league.files.day_checks import mapped
from league.files.day_versions import day_as_bytes, without_later_defaults
from league.models import Change, Deal, MatchDay, Player, Revision, Round, Season, Sheet, Stage, Stint, Table
from league.queries.results.log import MOVES
from league.queries.results.log_details import DAY_KEYS, PLAYER_KEYS

Moved = TypeVar("Moved", bound=BaseModel)


def day_file(day: MatchDay) -> bytes:
    """Holds the site's write lock while it reads, so that sums, deals and log agree."""
    with transaction.atomic():
        list(Revision.objects.select_for_update())
        return day_as_bytes(_moved_day(MatchDay.objects.get(pk=day.pk)))


def _moved_day(day: MatchDay) -> moved.MovedDay:
    players = _Players()
    # The two databases put a missing number at opposite ends.
    deals = Deal.objects.order_by(F("number").asc(nulls_first=True), "pk")
    sheets = Sheet.objects.order_by("position").prefetch_related(
        Prefetch("stints", Stint.objects.defer("game_list")),
        Prefetch("deals", deals.prefetch_related("objections")),
    )
    rounds = day.rounds.select_related("stage").prefetch_related(
        "lot_places", "tables__placements", Prefetch("tables__sheets", sheets)
    )
    parts: dict[str, Any] = {
        "rounds": [_round(round_, players) for round_ in rounds],
        "attendances": [
            _copy(moved.MovedAttendance, one, player=players.index(one.player_id))
            for one in day.attendances.order_by("pk")
        ],
        "adjustments": [
            _copy(moved.MovedAdjustment, one, player=players.index(one.player_id), stage=_number(one.stage))
            for one in day.adjustments.select_related("stage")
        ],
        "fee_payments": [
            _copy(moved.MovedFeePayment, one, player=players.index(one.player_id))
            for one in day.fee_payments.order_by("pk")
        ],
        "prizes": [
            _copy(moved.MovedPrize, one, category=one.category and one.category.name)
            for one in day.prizes.select_related("category").order_by("pk")
        ],
        "changes": _changes(day, players),
        "settings": _season(day.season, players),
    }
    about = {"format": moved.FORMAT, "version": moved.VERSION, "season": day.season.name}
    return _copy(moved.MovedDay, day, **about, **parts, players=players.listed(day))


def _copy(kind: type[Moved], row: Model, /, **given: Any) -> Moved:
    """Only the fields that the format names leave the site, so a key never can."""
    return kind(**{name: given[name] if name in given else getattr(row, name) for name in kind.model_fields})


class _Players:
    """Numbers the players as they come up. One who was merged away is the one they were merged into."""

    def __init__(self) -> None:
        self.merged = dict(Player.objects.exclude(merged_into=None).values_list("pk", "merged_into"))
        self.indexes: dict[int, int] = {}

    def index(self, player_id: int) -> int:
        return self.indexes.setdefault(self.merged.get(player_id, player_id), len(self.indexes))

    def listed(self, day: MatchDay) -> list[moved.MovedPlayer]:
        players = Player.objects.select_related("club").prefetch_related("categories").in_bulk(self.indexes)
        members = day.season.memberships.select_related("club").prefetch_related("categories")
        in_season = {membership.player_id: membership for membership in members}
        return [
            _copy(
                moved.MovedPlayer,
                players[pk],
                club=str(belongs.club or ""),
                categories=sorted(category.name for category in belongs.categories.all()),
            )
            for pk in self.indexes
            for belongs in [in_season.get(pk) or players[pk]]
        ]


def _season(season: Season, players: _Players) -> moved.MovedSeason:
    stages = [
        _copy(
            moved.MovedStage,
            stage,
            rulings=[
                _copy(moved.MovedStageRuling, one, player=players.index(one.player_id))
                for one in stage.rulings.order_by("pk")
            ],
        )
        for stage in season.stages.all()
    ]
    # Regulars are known by a key, which stays here. Their games arrive as a league's.
    kind = season.kind if season.is_tournament else Season.Kind.LEAGUE.value
    return _copy(moved.MovedSeason, season, kind=kind, stages=stages)


def _number(stage: Stage | None) -> int | None:
    return stage.number if stage else None


def _round(round_: Round, players: _Players) -> moved.MovedRound:
    return _copy(
        moved.MovedRound,
        round_,
        stage=_number(round_.stage),
        tables=[_table(table, players) for table in round_.tables.all()],
        lot_places=[
            _copy(moved.MovedLotPlace, one, player=players.index(one.player_id))
            for one in round_.lot_places.all()
        ],
    )


def _table(table: Table, players: _Players) -> moved.MovedTable:
    sheets = [
        _copy(
            moved.MovedSheet,
            sheet,
            options=without_later_defaults(sheet.options),
            stints=[
                _copy(moved.MovedStint, one, player=players.index(one.player_id))
                for one in sheet.stints.all()
            ],
            deals=[_deal(deal) for deal in sheet.deals.all()],
        )
        for sheet in table.sheets.all()
    ]
    placed = sorted(players.index(placement.player_id) for placement in table.placements.all())
    return moved.MovedTable(number=table.number, players=placed, sheets=sheets)


def _deal(deal: Deal) -> moved.MovedDeal:
    objections = [_copy(moved.MovedObjection, one) for one in deal.objections.all()]
    return _copy(moved.MovedDeal, deal, knocker=deal.entry.knocker, objections=objections)


def _changes(day: MatchDay, players: _Players) -> list[moved.MovedChange]:
    about_day = Q(
        *(Q(**{f"{side}__{key}": day.pk}) for side in ("before", "after") for key in DAY_KEYS),
        _connector=Q.OR,
    )
    wanted = Q(sheet__table__round__match_day=day) | (Q(sheet=None) & about_day)
    changes = list(
        # A move names guests and tables that only this site has.
        Change.objects.filter(wanted, season=day.season)
        .exclude(action__in=MOVES)
        .annotate(its_sheet=F("sheet__public_id"), its_deal=F("deal__client_id"))
    )
    index_of: dict[int | None, int] = {change.pk: index for index, change in enumerate(changes)}
    return [
        _copy(
            moved.MovedChange,
            change,
            step=change.revision - changes[0].revision,
            before=mapped(change.before, PLAYER_KEYS, players.index),
            after=mapped(change.after, PLAYER_KEYS, players.index),
            sheet=change.its_sheet,
            deal=change.its_deal,
            player=None if change.player_id is None else players.index(change.player_id),
            reverts=index_of.get(change.reverts_id),
        )
        for change in changes
    ]
