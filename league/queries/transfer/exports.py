"""Standings, match days, sheets and deals as the tables of a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.files.grids import Cell, Grid
from league.files.sheet_writing import distinct, seated_in, sheet_grid
from league.models import Category, Deal, MatchDay, Season, Sheet, Stint
from league.queries.base.visibility import days_of, shown_name, shows_results
from league.queries.results.groups import category_standings, club_standings
from league.queries.results.reasons import reasons_for
from league.queries.results.standings import Standing, day_standings, ledger_of, season_standings
from league.queries.sheets.record import Record, record_of
from league.rules.halves import as_number
from league.rules.hands import Kind
from league.rules.options import PRESETS
from league.rules.replay import tally_of
from league.rules.sheet import UNKNOWN
from league.wording.hosn import with_hosn_name

# All deals are read in batches, so that memory does not grow with the season.
_SHEETS_AT_ONCE = 50


def season_grids(season: Season, *, public: bool) -> list[Grid]:
    return _standings_grids(season, season_standings(season, public=public))


def category_grids(season: Season, category: Category, *, public: bool) -> list[Grid]:
    rows = category_standings(season, season_standings(season, public=public)).get(category, [])
    return _standings_grids(season, rows)[:1]


def club_grids(season: Season, *, public: bool) -> list[Grid]:
    return [_club_grid(season, season_standings(season, public=public))]


def day_grids(day: MatchDay, *, public: bool) -> list[Grid]:
    days = [day] if shows_results(day, public=public) else []
    tables = Grid(_("Tables"), _line_header(), _lines(days, public))
    return [*_standings_grids(day.season, day_standings(day, public=public)), tables]


def deal_grids(season: Season, *, public: bool) -> list[Grid]:
    """A row for each hand, the shape that a pivot table wants."""
    header = [*_place_header(), _("Deal"), _("Player"), _("Cards"), _("Value"), _("Special hand")]
    header += [_("Knocked"), _("Knock points"), pgettext("column", "Pays"), _("Remark")]
    header.append(_("Points that count"))
    return [Grid(_("All deals"), header, _hands(season, public))]


def sheet_grids(sheet: Sheet, *, public: bool) -> list[Grid]:
    record = record_of(sheet)
    names = [shown_name(stint.player, public=public) for stint in record.stints]
    if sheet.totals_only:
        rows: list[list[Cell]] = [
            [name, stint.games, as_number(stint.halves), "" if stint.ranked else "x"]
            for name, stint in zip(distinct(names), record.stints, strict=True)
        ]
        return [Grid("Liste", ["Name", "Spiele", "Punkte", "Außer Wertung"], rows)]
    unranked = [index for index, stint in enumerate(record.stints) if not stint.ranked]
    return [sheet_grid(record.result(), names, PRESETS[sheet.preset], unranked)]


def _standings_grids(season: Season, standings: Sequence[Standing]) -> list[Grid]:
    categories = defaultdict(list)
    category_rows: list[list[Cell]] = []
    for category, ranked in category_standings(season, standings).items():
        for row in ranked:
            categories[row.score.player].append(category.name)
            category_rows.append([category.name, row.score.rank, row.name, as_number(row.score.halves)])
    header = [_("Rank"), _("Player"), _("Club"), _("Category"), _("Games"), _("Points"), _("Average")]
    header += [
        _("Knocked"),
        with_hosn_name("Hosn", season.rules),
        "Feuer",
        _("Knock points"),
        _("Penalties and bonuses"),
        _("Games not counted"),
    ]
    rows = [_standing_row(row, categories[row.score.player]) for row in standings]
    for heading, cells in _reason_columns(standings).items():
        header.append(heading)
        for line, cell in zip(rows, cells, strict=True):
            line.append(cell)
    clubs = _club_grid(season, standings)
    by_category = Grid(_("Categories"), [_("Category"), _("Rank"), _("Player"), _("Points")], category_rows)
    return [Grid(_("Standings"), header, rows), *(grid for grid in (clubs, by_category) if grid.rows)]


def _club_grid(season: Season, standings: Sequence[Standing]) -> Grid:
    rows: list[list[Cell]] = [
        [club.rank, club.name, as_number(club.halves), ", ".join(row.name for row in club.counted)]
        for club in club_standings(season, standings)
    ]
    return Grid(_("Clubs"), [_("Rank"), _("Club"), _("Points"), _("Best players")], rows)


def _reason_columns(standings: Sequence[Standing]) -> dict[str, list[Cell]]:
    """Only a ranking with stages, play-offs or lots has these."""
    columns: dict[str, list[Cell]] = {}
    if any(len(row.stage_names) > 1 for row in standings):
        columns[_("Stage")] = [row.stage for row in standings]
        points = [{name: as_number(one.halves) for name, one in row.stages} for row in standings]
        for name in standings[0].stage_names.values():
            columns[_("Points in %(stage)s") % {"stage": name}] = [own.get(name) for own in points]
    if any(score.play_offs for row in standings for score in (row.score, *row.score.stages)):
        columns[_("Remark")] = ["; ".join(reasons_for(row)) for row in standings]
    return columns


def _standing_row(row: Standing, categories: list[str]) -> list[Cell]:
    score = row.score
    average = None if score.average is None else (200 * score.average + 1) // 2 / 100
    return [
        *(score.rank, row.name, row.club, ", ".join(categories)),
        *(score.games, as_number(score.halves), average, score.knocks, score.hosn, score.feuer),
        *(as_number(score.bonus_halves), as_number(score.extra_halves), score.uncounted_games),
    ]


def _place_header() -> list[str]:
    return [_("Date"), _("Round"), _("Table"), pgettext("column", "Sheet")]


def _line_header() -> list[str]:
    return [*_place_header(), _("Player"), _("Games"), _("Points"), _("Rank"), _("Remark")]


def _place(sheet: Sheet) -> list[Cell]:
    table = sheet.table
    if table is None:
        return []
    # A side game or play-off has no number, and programs expect one.
    return [table.round.match_day.date, table.round.ordinal or 0, table.number, sheet.position]


def _records(days: Sequence[MatchDay], *, with_deals: bool) -> Iterator[Record]:
    of_days = Sheet.objects.filter(table__round__match_day__in=days, voided=False)
    sheets = list(of_days.in_order_of_play().select_related("table__round__match_day"))
    for start in range(0, len(sheets), _SHEETS_AT_ONCE):
        records = {sheet.pk: Record(sheet, [], []) for sheet in sheets[start : start + _SHEETS_AT_ONCE]}
        if with_deals:
            played = Deal.objects.filter(sheet__in=records).exclude(number=None).order_by("number")
            for deal in played.defer("recorded_at", "client_id", "note"):
                records[deal.sheet_id].deals.append(deal)
        for stint in Stint.objects.filter(sheet__in=records).select_related("player").defer("game_list"):
            records[stint.sheet_id].stints.append(stint)
        yield from (record for record in records.values() if record.stints)


def _lines(days: Sequence[MatchDay], public: bool) -> Iterator[list[Cell]]:
    for record in _records(days, with_deals=False):
        for stint in record.stints:
            sums = [stint.games, as_number(stint.halves), stint.place]
            remark = "" if stint.ranked else _("outside the ranking")
            yield [*_place(record.sheet), shown_name(stint.player, public=public), *sums, remark]


def _hands(season: Season, public: bool) -> Iterator[list[Cell]]:
    special = {
        Kind.HOSN: with_hosn_name("Hosn", season.rules),
        Kind.FEUER: "Feuer",
        Kind.TRIPLE: _("three of a kind"),
    }
    remarks = [_("corrected"), _("knocker unknown"), _("not counted"), _("outside the ranking")]
    remarks += [_("past the limit of games"), _("match day dropped")]
    days = days_of(season, public=public).visible
    scores = ledger_of(season, days).count()
    counted_games = {line.stint: line.games for score in scores for line in score.lines}
    dropped_days = {(score.player, day.day) for score in scores for day in score.days if day.dropped}
    # Otherwise a total is made of places, and no hand has a share in it.
    adds_hands = not (season.rules.has_tokens or (season.scheme.per_day and season.place_halves))
    for record in _records(days, with_deals=True):
        place, tally, day = _place(record.sheet), tally_of(record.setup), record.sheet.match_day
        for deal in record.deals:
            seated = seated_in(tally)
            tally.play(deal.entry)
            played = tally.deals[-1]
            for seat, (index, hand) in enumerate(zip(seated, played.hands, strict=False)):
                told = dict(enumerate(played.entry.places or ())).get(seat)
                if hand is None and told is None and seat not in played.paid:
                    continue
                stint, games = record.stints[index], tally.games[index]
                knocked, on_sheet = (
                    played.entry.knocker == seat,
                    played.counted and seat not in played.ignored,
                )
                dropped = day is not None and (stint.player_id, day.pk) in dropped_days
                counts = on_sheet and len(games) <= counted_games.get(stint.pk, 0)
                past_limit = adds_hands and on_sheet and stint.ranked and not (counts or dropped)
                marks = [deal.corrected, played.entry.knocker == UNKNOWN, not on_sheet, not stint.ranked]
                marks += [past_limit, dropped]
                said = [_("Place %(place)s") % {"place": told}] if told else []
                said += [remark for remark, mark in zip(remarks, marks, strict=True) if mark]
                held: list[Cell] = [None] * 3
                if hand:
                    held = [" ".join(hand.cards), as_number(hand.halves), special.get(hand.kind)]
                yield [
                    *(*place, played.number, shown_name(stint.player, public=public)),
                    *(*held, 1 if knocked else None),
                    as_number(played.bonus_halves) if knocked else None,
                    1 if seat in played.paid else None,
                    ", ".join(said),
                    as_number(games[-1].halves if counts else 0) if adds_hands else None,
                ]
