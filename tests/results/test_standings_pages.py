import datetime

import pytest

from league.actions.match_days.adjustments import give_adjustment
from league.actions.match_days.totals import Total, add_totals_sheet
from league.actions.results.holding import hold_results
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.models import Category
from tests.factories import MatchDayFactory, organiser_of, season_sheet
from tests.leagues import first_sheet, member, names_shown, parts, played_day, small_season, words

pytestmark = pytest.mark.django_db
URL = "/seasons/liga/"


@pytest.fixture
def season():
    season = small_season(slug="liga", club_best=1)
    member("Öller", "Zell", "Damen"), member("Müller", "Au"), member("Pichler", "Zell", "Damen")
    played_day(season, {"Öller, Müller, Pichler, Oberer": ["28*, 20, 30.5, 17", "Hosn, 21*, -, 25"]})
    played_day(season, {"Müller, Oberer": ["Hosn, 9"]}, venue="Musterwirt")
    return season


def rows(response):
    return parts(response, "tr", 'id="(?:player|club)-')


def test_standings_show_every_column_and_the_movement(client, season):
    page = client.get(URL)

    assert parts(page, "th", 'scope="col"') == [
        *("Rang", "Spieler", "Verein", "Spiele von 90", "Punkte", "Schnitt", "Klopfer", "Hosn")
    ]
    assert rows(page) == [
        "1 hinauf um 1 Müller Au Au 3 73 Ø 24,33 24,33 1 1",
        "2 hinunter um 1 Öller Zell Zell 2 60 Ø 30,00 30,00 1 1",
        "3 hinunter um 1 Oberer 3 51 Ø 17,00 17,00 0 0",
        "4 Pichler Zell Zell 1 30½ Ø 30,50 30,50 0 0",
    ]
    assert parts(page, "p", 'class="hint"') == [
        "Nicht alle haben gleich viele Spiele (1 bis 3). Nach Schnitt sortieren"
    ]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("sort=name", "Müller Oberer Öller Pichler"),
        ("sort=-rank", "Pichler Oberer Öller Müller"),
        ("sort=club", "Müller Öller Pichler Oberer"),
        ("sort=-games", "Müller Oberer Öller Pichler"),
        ("sort=points", "Pichler Oberer Öller Müller"),
        ("sort=-average", "Pichler Öller Müller Oberer"),
        ("sort=knocks", "Oberer Pichler Müller Öller"),
        ("sort=hosn", "Oberer Pichler Müller Öller"),
        ("q=muller", "Müller"),
        ("q=+Mueller+", "Müller"),
        ("q=zell&sort=-name", "Pichler Öller"),
        ("q=%00", ""),
        ("sort=--name&ranking=99999999999999999999", "Müller Öller Oberer Pichler"),
        ("sort=score.player,&ranking=%00", "Müller Öller Oberer Pichler"),
    ],
)
def test_standings_sort_and_search(client, season, query, names):
    assert names_shown(client.get(f"{URL}?{query}")) == names.split()


def test_standings_of_a_category_and_of_the_clubs(client, season):
    assert names_shown(client.get(URL, {"ranking": Category.objects.get().pk})) == ["Öller", "Pichler"]
    assert rows(client.get(URL, {"ranking": "clubs", "sort": "average"})) == [
        "1 hinauf um 1 Au Müller 73 3 73",
        "2 hinunter um 1 Zell Öller 60 2 60",
    ]


def test_standings_name_what_decided(client):
    season = small_season(slug="liga", limit_per="match_day", best_days=1, tie_breaks=["most_hosn"])
    played_day(season, {"Anna, Bert": ["20*, 10"]})
    day = played_day(season, {"Anna, Bert": ["Hosn, 30"]})
    give_adjustment(day=day, player=member("Bert"), halves=2, reason="Fair", by=COMMAND)

    assert parts(client.get(URL), "small", 'class="note"') == [
        "Bei Gleichstand zählen die Hosn: 1 · Streichresultat: 21",
        "Bei Gleichstand zählen die Hosn: 0 · Streichresultat: 10 · Mit +1 von der Spielleitung",
    ]


def test_standings_mark_totals_only_and_a_proportional_line(client):
    day = MatchDayFactory(season=small_season(slug="liga", game_limit=2))
    add_totals_sheet(
        day=day, lines=[(member("Anna"), Total(3, 151)), (member("Bert"), Total(2, 80))], by=COMMAND
    )

    assert rows(client.get(URL)) == [
        "1 Anna Eine Liste zählt anteilig 2 50 Ø 25,00 25,00 0* 0*",
        "2 Bert 2 40 Ø 20,00 20,00 0* 0*",
    ]


def test_standings_keep_names_as_text(client):
    member("<script>", "<b>")
    played_day(small_season(slug="liga"), {"<script>, Bert": ["Hosn, 20"]})

    for query in ("", '?ranking=clubs&q="><script>'):
        page = client.get(URL + query).text
        assert ("<script>" in page, "&lt;script&gt;" in page, "&lt;b&gt;" in page) == (False, True, True)


def test_match_day_counts_its_own_games_and_links_its_sheets(client, season):
    day = season.match_days.last()

    page = client.get(f"{URL}days/{day.pk}/")

    assert parts(page, "h2", 'class="day-title"') == ["2. Spieltag Mittwoch, 8. Januar 2020 · Musterwirt"]
    assert rows(page) == ["1 Müller Au Au 1 31 Ø 31,00 31,00 0 1", "2 Oberer 1 9 Ø 9,00 9,00 0 0"]
    assert first_sheet(day).get_absolute_url() in page.text
    assert client.get(f"/seasons/{small_season().slug}/days/{day.pk}/").status_code == 404


def test_held_day_says_so_and_shows_nothing(client, season):
    day = season.match_days.last()
    hold_results(day=day, by=COMMAND)

    page = client.get(f"{URL}days/{day.pk}/")

    assert (rows(page), first_sheet(day).get_absolute_url() in page.text) == ([], False)
    assert names_shown(client.get(URL)) == ["Öller", "Müller", "Oberer", "Pichler"]
    assert "Die Ergebnisse vom 08.01.2020 gibt es erst bei der Siegerehrung." in words(client.get(URL).text)


@pytest.mark.parametrize("page", ["", "days/", "records/", "rules/", "embed/", "share/"])
def test_unpublished_invented_season_is_labelled_and_only_for_its_organisers(client, page):
    season = small_season(slug="liga", published=False, invented=True)
    assert client.get(URL + page).status_code == 404

    client.force_login(organiser_of(season))

    assert parts(client.get(URL + page), "span", 'class="tag')[:2] == [
        "Erfundene Spieler und Ergebnisse",
        "Nicht veröffentlicht: nur für die Spielleitung sichtbar",
    ]


def test_embedded_standings_may_be_framed_and_cut_after_a_rank(client, season):
    for _cached in (False, True):
        page = client.get(f"{URL}embed/?top=2&sort=-name")
        assert names_shown(page) == ["Öller", "Müller"]
        assert ("X-Frame-Options" in page, "frame-ancestors" in page["Content-Security-Policy"]) == (
            False,
            False,
        )
    assert len(names_shown(client.get(f"{URL}embed/?top=²"))) == 4
    assert client.get(URL)["X-Frame-Options"] == "DENY"


def test_share_page_gives_the_code_for_the_chosen_ranking(client, settings):
    settings.PUBLIC_URL = "https://liga.example.org"
    small_season(slug="liga", name='Cup "<1>"')

    assert parts(client.get(f"{URL}share/?ranking=clubs&top=3"), "textarea", "") == [
        '<iframe src="https://liga.example.org/seasons/liga/embed/?ranking=clubs&amp;top=3" '
        'title="Cup &quot;&lt;1&gt;&quot;" width="100%" height="380" frameborder="0" loading="lazy"></iframe>'
    ]


def test_home_shows_tonight_the_leaders_the_next_day_and_past_seasons(client, season):
    today = evening_date()
    small_season(name="Vorjahr", closed=True, invented=True), small_season(name="Geheim", published=False)
    MatchDayFactory(season=season, date=today + datetime.timedelta(7), venue="Probestüberl")
    season_sheet(season, "Hosn, 8", players=["Pichler", "Oberer"])

    page = client.get("/")

    [tonight, upcoming, latest] = parts(page, "a", 'class="day-card"')
    assert tonight.endswith("3. Spieltag Heute 1 Tisch spielt gerade")
    assert ("4. Spieltag" in upcoming, upcoming.endswith("Probestüberl"), "2. Spieltag" in latest) == (
        True,
    ) * 3
    assert parts(page, "ol", 'class="podium"') == [
        "Müller 1 73 3 Spiele Pichler 2 61½ 2 Spiele Öller 3 60 2 Spiele"
    ]
    assert names_shown(page) == ["Oberer"]
    assert parts(page, "ul", 'class="rows"') == ["Vorjahr erfunden"]


def test_home_has_no_podium_while_too_many_share_it(client):
    played_day(small_season(), {"Anna, Bert, Cilli, Dora": ["Hosn, 20, 20, 20"]})

    page = client.get("/")

    assert (parts(page, "ol", 'class="podium"'), names_shown(page)) == ([], ["Anna", "Bert", "Cilli", "Dora"])


def test_records_name_their_holders_and_the_race_has_its_figures(client, season):
    page = client.get(f"{URL}records/")

    assert parts(page, "article", "") == [
        "Beste Liste 60 Öller zur Liste",
        "Bester Spieltag 60 Öller 01.01.2020",
        "Bester Schnitt 30,00 Öller",
        "Die meisten Tischsiege 1 Müller Öller",
        "Die meisten Hosn 1 Müller Öller",
        "Die meisten Hosn auf einer Liste 1 Müller zur Liste Öller zur Liste",
        "Die meisten Klopfer 1 Müller Öller",
    ]
    assert parts(page, "div", 'class="scroll"') == [
        "Nach 1 2 3 4 1.1. 42 −18 60 0 42 −18 30½ −29½ 8.1. 73 0 60 −13 51 −22 30½ −42½"
    ]


def test_rules_follow_the_rule_set_in_force(client):
    small_season(slug="liga", rules={"feuer_value": 32, "faces": "french"})

    def feuer(url):
        [examples] = parts(client.get(url), "ul", 'class="examples"')
        return examples.partition(" Feuer:")[0].split()[-1]

    assert list(map(feuer, ["/rules/", "/rules/?rules=hosenabe", "/rules/?rules=x", f"{URL}rules/"])) == [
        *("30½", "33", "30½", "32")
    ]
    assert 'aria-label="Karo Ass"' in client.get(f"{URL}rules/").text
