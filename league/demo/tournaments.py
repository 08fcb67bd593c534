"""Fills an empty site with invented prize evenings, the same ones each time."""

from datetime import date, time, timedelta
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.actions.match_days.check_in import check_in_many
from league.actions.match_days.closing import close_round
from league.actions.match_days.draws import draw_next_round
from league.actions.match_days.lots import Wishes
from league.actions.match_days.money import mark_paid, set_prizes
from league.actions.match_days.play_offs import start_play_off
from league.actions.match_days.tournaments import add_tournament
from league.actions.seasons import close_season
from league.actions.sheets.deals import record_deal, record_places
from league.actions.sheets.events import Event, record_event
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND, writing
from league.basics.dates import evening_date
from league.demo.names import VENUES
from league.demo.play import simulate_sheet
from league.demo.seasons import add_players, require_empty_site, slug_for
from league.models import Category, MatchDay, Player, Round, Season, Sheet
from league.queries.base.evening import evening_of
from league.queries.match_days.ties import Tie, crossings_of, final_ties
from league.rules.cards import players_served
from league.rules.options import options_for
from league.rules.prizes import PrizePlan
from league.rules.stages import StagePlan

RULES = options_for("hosn-obe", {"place_points": "4 3 2 1"})
ROUNDS, GAMES_A_ROUND, FEE_CENTS = 3, 2, 1000
# The other tables hand in only their places, as most do.
TABLES_WITH_HANDS = 1


def fill_with_tournaments(*, player_count: int, season_count: int) -> list[Season]:
    random = Random(31)
    with writing(COMMAND):
        require_empty_site()
        players = add_players(player_count, random)
        seasons = []
        for years_ago in reversed(range(season_count)):
            day = _set_up(evening_date() - timedelta(weeks=1 + 52 * years_ago), years_ago, players)
            _play_evening(day, random)
            if years_ago:
                close_season(season=day.season, by=COMMAND)
            seasons.append(day.season)
        return seasons


def _set_up(when: date, years_ago: int, players: list[Player]) -> MatchDay:
    year = evening_date().year - years_ago
    day = add_tournament(
        name=_("Demo tournament %(year)s") % {"year": year},
        slug=slug_for(year, years_ago),
        date=when,
        starts_at=time(19),
        venue=VENUES[0],
        preset="hosn-obe",
        options=RULES,
        stages=[
            StagePlan(_("Qualifying"), ROUNDS, GAMES_A_ROUND, going_on=4),
            StagePlan(pgettext("stage", "Final"), 1, 1, players_served(RULES.deck)),
        ],
        fee_cents=FEE_CENTS,
        invented=True,
        by=COMMAND,
    )
    check_in_many(day=day, players=players, by=COMMAND)
    for player in players:
        mark_paid(day=day, player=player, cents=FEE_CENTS, by=COMMAND)
    prizes = [
        *(PrizePlan(rank=rank, share=share) for rank, share in enumerate((4000, 3000, 2000, 1000), start=1)),
        PrizePlan(rank=5, thing=_("A gift basket")),
        PrizePlan(category=Category.objects.get(name=_("Seniors")).pk, thing=_("A side of bacon")),
        PrizePlan(thing=_("A new deck of cards")),
    ]
    set_prizes(day=day, prizes=prizes, by=COMMAND)
    return day


def _play_evening(day: MatchDay, random: Random) -> None:
    for _round in range(ROUNDS):
        _play_round(day, GAMES_A_ROUND, random)
    while across := [tie for crossing in crossings_of(evening_of(day)) for tie in crossing.ties]:
        _play_off(across[0], random)
    _play_round(day, 1, random)
    for highest in final_ties(day)[:1]:
        _play_off(highest, random)


def _play_round(day: MatchDay, games: int, random: Random) -> None:
    round_ = draw_next_round(day=day, wishes=Wishes(seed=random.randrange(10**6)), by=COMMAND)
    for index, sheet in enumerate(_sheets_of(round_)):
        for game in range(games):
            if game:
                sheet = start_rematch(sheet=sheet, by=COMMAND)
            (_play_hands if index < TABLES_WITH_HANDS else _hand_in_places)(sheet, random)
        record_event(sheet=sheet, event=Event.CONFIRM, by=COMMAND)
    close_round(round=round_, by=COMMAND)


def _sheets_of(round_: Round) -> list[Sheet]:
    return list(Sheet.objects.filter(table__round=round_).order_by("table__number"))


def _play_off(tie: Tie, random: Random) -> None:
    ids = [row.score.player for row in tie.rows][: players_served(RULES.deck)]
    players = list(Player.objects.filter(pk__in=ids).order_by("pk"))
    sheet = start_play_off(day=tie.day, players=players, settles=tie.settles, stage=tie.stage, by=COMMAND)
    _play_hands(sheet, random)
    record_event(sheet=sheet, event=Event.CONFIRM, by=COMMAND)


def _play_hands(sheet: Sheet, random: Random) -> None:
    nerves = [2 * random.randint(20, 29) for _seat in sheet.stints.all()]
    for number, entry in enumerate(simulate_sheet(sheet.rules, nerves, random), start=1):
        record_deal(sheet=sheet, number=number, deal_id=f"demo-{number}", entry=entry, by=COMMAND)


def _hand_in_places(sheet: Sheet, random: Random) -> None:
    seats = sheet.stints.count()
    record_places(sheet=sheet, places=random.sample(range(1, seats + 1), seats), deal_id="demo", by=COMMAND)
