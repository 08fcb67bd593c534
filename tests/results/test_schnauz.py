"""A Schnauz season's pages use its words and its deck."""

import re

import pytest
from django.urls import reverse

from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND
from league.rules.cards import deck_of
from league.rules.options import PRESETS
from league.views.results.rules_page import EXAMPLES
from league.wording.hosn import with_hosn_name
from tests.corrections.steps import preview
from tests.factories import entry, organiser_of, season_sheet
from tests.leagues import small_season

pytestmark = pytest.mark.django_db


@pytest.fixture
def sheet():
    rules = {"tokens": 1, "swimming": False, "knocker_tie": "pays_alone", "feuer_rule": "hosn_is_safe"}
    season = small_season("schnauz", rules, tie_breaks=["most_hosn"])
    sheet = season_sheet(season, "Hosn, 19", players=["Anna", "Bert"])
    correct_deal(deal=sheet.deals.get(), entry=entry("HA HK H10, 20"), reason="verlesen", by=COMMAND)
    return sheet


@pytest.mark.parametrize("language", ["de", "en"])
def test_no_page_says_hosn(client, sheet, language):
    season, deal = sheet.season, sheet.deals.get()
    client.force_login(organiser_of(season))
    client.cookies["django_language"] = language
    urls = [
        *(
            reverse(name, args=[season.slug])
            for name in ("standings", "season_records", "season_rules", "season_log")
        ),
        *(reverse(name, args=[sheet.public_id, deal.pk]) for name in ("deal", "correct_deal")),
        reverse("season_player", args=[season.slug, sheet.stints.first().player_id]),
        *(sheet.get_absolute_url(), sheet.table_url, f"/w/{sheet.watch_key}/"),
    ]

    for url in urls:
        page = client.get(url).text
        assert (url, re.findall(r".{30}\bHosn\b(?! obe).{30}", page, re.DOTALL)) == (url, [])
        assert "Schnauz" in page
        assert not re.search(r"[eE]iner? Schnauz", page)


def test_a_correction_needs_its_knocker_and_says_so_in_the_seasons_words(client, sheet):
    client.force_login(organiser_of(sheet.season))
    url = reverse("correct_deal", args=[sheet.public_id, sheet.deals.get().pk])

    [error] = preview(client, url, hand_0="29").context["form"].errors["knocker"]

    assert error.startswith("Niemand hat Schnauz oder Feuer")


def test_the_game_keeps_its_name():
    assert with_hosn_name("Hosn obe: Hosn ist 31", PRESETS["schnauz"]) == "Hosn obe: Schnauz ist 31"


def test_the_examples_of_the_rules_page_are_in_every_deck():
    assert {card for cards in EXAMPLES for card in cards} <= set(deck_of(24))
