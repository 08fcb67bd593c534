"""Where a person is in the data, and all that is held on them."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from django.db.models import Min, Model, QuerySet
from django.utils import timezone

from league.basics.names import matches, sort_key
from league.models import (
    Adjustment,
    Attendance,
    Change,
    FeePayment,
    LotPlace,
    Membership,
    Placement,
    Player,
    StageRuling,
    Stint,
)
from league.queries.corrections.mentions import texts_naming
from league.queries.corrections.references import rows_referring_to
from league.queries.players.roster import Roster

EXPORT_FORMAT = 1
Facts = dict[str, Any]


def with_duplicates(players: Iterable[Player]) -> list[Player]:
    """These players, and all who were merged into them, however many merges ago."""
    found, step = [], list(players)
    while step:
        found += step
        step = list(Player.objects.filter(merged_into__in=step))
    return found


def guests_named_like(player: Player) -> list[Player]:
    """A guest is a new row on each sheet, so one person may be many."""
    guests = Player.objects.filter(is_guest=True, anonymised=False, merged_into=None).exclude(pk=player.pk)
    roster = Roster(with_duplicates([player]))
    return [guest for guest in guests.order_by("pk") if roster.similar_to(guest.name)]


def personal_data(
    player: Player, guests: Collection[Player] = (), accounts: Collection[Any] = ()
) -> dict[str, Any]:
    """Other people's hands and totals are left out."""
    rows = with_duplicates([player, *guests])
    sections = {
        title: describe(rows_referring_to(rows, reference))
        for reference, (title, describe) in SECTIONS.items()
    }
    sections["other_entries"] += [_entry(guest) for guest in guests]
    return {
        "format": EXPORT_FORMAT,
        "made_at": timezone.now(),
        "player": _entry(player),
        **sections,
        "mentions": texts_naming(rows),
        **({"accounts": [_account(account) for account in accounts]} if accounts else {}),
    }


def people_found(query: str) -> list[Player]:
    """Guests too, who are on no list of players. Without a query, those whose names are hidden."""
    people = Player.objects.filter(merged_into=None, anonymised=False).select_related("club")
    found = [
        player
        for player in people.annotate(played=Min("stints__sheet__started_at"))
        if (matches(query, f"{player.full_name} {player.short_name}") if query else player.short_name)
    ]
    return sorted(found, key=lambda player: (player.is_guest, sort_key(player.full_name), player.pk))


def _seasons(memberships: QuerySet[Membership]) -> list[Facts]:
    rows = memberships.select_related("season", "club").order_by("pk")
    return [{"season": one.season.name, **_affiliation(one)} for one in rows]


def _attendance(attendances: QuerySet[Attendance]) -> list[Facts]:
    return [
        _day(one.match_day) | _fields(one, "present", "ranked", "keeps_score", "fixed_table")
        for one in attendances.select_related("match_day__season").order_by("match_day__date")
    ]


def _fees(payments: QuerySet[FeePayment]) -> list[Facts]:
    return [
        _day(one.match_day) | {"cents": one.cents, "currency": one.match_day.currency}
        for one in payments.select_related("match_day__season").order_by("match_day__date", "pk")
    ]


def _seating(placements: QuerySet[Placement]) -> list[Facts]:
    rows = placements.select_related("table", "round__match_day__season")
    return [
        _day(one.round.match_day) | {"round": one.round.ordinal, "table": one.table.number}
        for one in rows.order_by("round__match_day__date", "round__number")
    ]


def _sheets(stints: QuerySet[Stint]) -> list[Facts]:
    rows = stints.select_related("sheet__table__round__match_day__season").prefetch_related("sheet__deals")
    return [_played(stint) for stint in rows.order_by("sheet__started_at")]


def _adjustments(adjustments: QuerySet[Adjustment]) -> list[Facts]:
    return [
        {"season": one.season.name, "points": one.halves / 2}
        | _fields(one, "given_at", "reason", "withdrawn")
        for one in adjustments.select_related("season")
    ]


def _lots(places: QuerySet[LotPlace]) -> list[Facts]:
    rows = places.select_related("round__match_day__season").order_by("pk")
    return [_day(one.round.match_day) | {"place": one.place} for one in rows]


def _rulings(rulings: QuerySet[StageRuling]) -> list[Facts]:
    rows = rulings.select_related("stage__season").order_by("pk")
    return [
        {"season": one.stage.season.name, "stage": one.stage.name, "goes_on": one.goes_on} for one in rows
    ]


def _log(changes: QuerySet[Change]) -> list[Facts]:
    return [_fields(change, "at", "action", "reason", "before", "after") for change in changes]


def _account(account: Any) -> Facts:
    changes = Change.objects.filter(after__account=account.pk)
    return _fields(account, "username", "is_active", "date_joined", "last_login") | {
        "change_log": _log(changes)
    }


# For each of `PLAYER_REFERENCES`: its title in the file, and what is told of its rows.
SECTIONS: dict[str, tuple[str, Callable[[Any], list[Facts]]]] = {
    "merged": ("other_entries", lambda players: [_entry(player) for player in players]),
    "memberships": ("seasons", _seasons),
    "attendances": ("attendance", _attendance),
    "fee_payments": ("fees_paid", _fees),
    "placements": ("seating", _seating),
    "stints": ("sheets", _sheets),
    "adjustments": ("penalties_and_bonuses", _adjustments),
    "lot_places": ("lots", _lots),
    "stage_rulings": ("going_on", _rulings),
    "changes": ("change_log", _log),
}


def _fields(row: Model, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _affiliation(row: Player | Membership) -> dict[str, Any]:
    return {
        "club": row.club and row.club.name,
        "categories": sorted(one.name for one in row.categories.all()),
    }


def _entry(player: Player) -> dict[str, Any]:
    return _fields(player, "id", "name", "addition", "short_name", "is_guest") | _affiliation(player)


def _day(day: Any) -> dict[str, Any]:
    return {"season": day.season.name, "date": day.date, "venue": day.venue} if day else {}


def _played(stint: Stint) -> dict[str, Any]:
    sheet, last = stint.sheet, stint.last_deal
    played = sorted((deal.number, deal) for deal in sheet.deals.all() if deal.number)
    return {
        "sheet": sheet.public_id,
        **_day(sheet.match_day),
        **_fields(sheet, "started_at", "voided"),
        **_fields(stint, "seat", "ranked", "games", "knocks", "hosn", "feuer", "place"),
        "points": stint.halves / 2,
        "confirmed_points": None if stint.confirmed_halves is None else stint.confirmed_halves / 2,
        "deals": [
            {
                "number": number,
                "hand": deal.hands[stint.seat] if stint.seat < len(deal.hands) else None,
                "knocked": deal.knocker == stint.seat,
            }
            for number, deal in played
            if stint.first_deal <= number <= (number if last is None else last)
        ],
    }
