"""The owner of what a reader may see. `tests/doors/test_public_crawl.py` looks for leaks in the pages."""

from itertools import product

import pytest

from league.models import MatchDay, Player, Season, Sheet
from league.queries.base.visibility import (
    days_of,
    is_public,
    is_public_season,
    on_released_day,
    public_seasons,
    shown_name,
    shows_results,
)
from league.queries.results.prizes import prize_list
from tests.factories import MatchDayFactory, SeasonFactory, season_sheet

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("published", "held", "voided"), list(product([True, False], repeat=3)))
def test_sheet_is_public_only_if_nothing_hides_it_and_the_queries_agree(published, held, voided):
    season_sheet(SeasonFactory(published=published))
    MatchDay.objects.update(results_held=held)
    Sheet.objects.update(voided=voided, shared=True)
    sheet = Sheet.objects.get()

    assert is_public(sheet) == (published and not held and not voided)
    assert public_seasons().exists() == is_public_season(Season.objects.get()) == published
    released = Sheet.objects.filter(on_released_day("table__round__match_day")).exists()
    assert released == shows_results(sheet.match_day, public=True) == (not held)


def test_held_days_are_shown_to_insiders_and_one_at_a_time_to_a_hall():
    season = SeasonFactory()
    first, second, third = (MatchDayFactory(season=season, results_held=held) for held in (True, False, True))

    assert days_of(season, public=True) == ([first, second, third], [second], [first, third])
    assert days_of(season, public=True, revealing=third).visible == [second, third]
    assert days_of(season, public=False).held == []


def test_prize_giving_reveals_its_day_but_no_hidden_name():
    sheet = season_sheet(SeasonFactory(), "28*, 27, 21, 18, 19")
    MatchDay.objects.update(results_held=True)
    Player.objects.filter(name="Anna").update(short_name="A.")
    day = MatchDay.objects.get()

    winners = [prize_list(day, whole_season=whole).standings[0].name for whole in (False, True)]

    assert winners == ["A.", "A."]
    assert shown_name(sheet.stints.first().player, public=False) == "Anna"
