import pytest
from playwright.sync_api import expect

from league.actions.results.holding import hold_results
from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND
from league.basics.names import matches
from tests.browser.helpers import scrolls_sideways, serious_faults
from tests.factories import entry, play, season_sheet
from tests.leagues import first_sheet, member, played_day, small_season

LONG_NAME = "Maximiliane Schwarzenberger-Hinterleitner"


def ask_now(page):
    """As when the network comes back, so that the test need not wait for the next turn."""
    page.evaluate("dispatchEvent(new Event('online'))")


def faults_on(page, paths):
    """By path: what axe finds, sideways scrolling, and whatever the policy or the server refused."""
    found, refused = {}, []
    page.on("console", lambda message: message.type == "error" and refused.append(message.text))
    for path in paths:
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        found[path] = [*refused, *(["sideways"] if scrolls_sideways(page) else []), *serious_faults(page)]
        refused.clear()
    return {path: faults for path, faults in found.items() if faults}


def test_public_pages_pass_axe_and_fit_a_phone(open_page):
    season = small_season(slug="liga", game_limit=3, invented=True)
    player = member(LONG_NAME, "Sparverein Unterweitersdorf", "Damen")
    table = f"{LONG_NAME}, Bert, Cilli, Dora, Emil, Franz"
    played_day(season, {table: ["28*, HA HK H9, 17, 25, 30.5, -", "Hosn, 20, 19, 18, 25, 26"]})
    day = played_day(season, {table: ["8*, 20, 17, 25, 30.5, Hosn"] * 2})
    sheet = first_sheet(day)
    deal = sheet.deals.first()
    correct_deal(deal=deal, entry=entry("9*, HA HK H9, 17, 25, 30, 29"), reason="Vertippt", by=COMMAND)
    tokens = small_season("hosenabe", {"tokens": 1}, starts_on="2000-01-01")
    eleven = {", ".join(f"Gast {n}" for n in range(11)): [", ".join(map(str, range(13, 24)))] * 2}
    paths = [
        *(
            "/",
            "/rules/",
            f"/players/{player.pk}/",
            first_sheet(played_day(tokens, eleven)).get_absolute_url(),
        ),
        *(f"/seasons/liga/{page}" for page in ("?sort=-hosn", "?ranking=clubs", "days/", f"days/{day.pk}/")),
        *("/champions/", f"/players/{player.pk}/career/"),
        *(f"/seasons/liga/{page}/" for page in ("me", "records", "rules", "embed", "share")),
        *(f"{sheet.get_absolute_url()}{page}" for page in ("?cards=1", f"deals/{deal.pk}/")),
    ]

    assert faults_on(open_page("/"), paths) == {}


def test_public_pages_with_doubled_text_fit_a_phone(open_page):
    season = small_season(slug="liga")
    player = member(LONG_NAME, "Sparverein Unterweitersdorf", "Damen")
    day = played_day(season, {f"{LONG_NAME}, Bert, Cilli, Dora, Emil": ["28*, HA HK H9, 17, 25, 30.5"] * 2})
    sheet = first_sheet(day)
    deal = f"{sheet.get_absolute_url()}deals/{sheet.deals.first().pk}/"
    page = open_page("/")

    for path in ("/", "/seasons/liga/", f"/players/{player.pk}/", sheet.get_absolute_url(), deal):
        page.goto(path)
        page.evaluate("document.documentElement.style.fontSize = '225%'")
        assert not scrolls_sideways(page), path


def test_empty_pages_pass_axe_and_say_what_comes(open_page):
    page = open_page("/")
    expect(page.locator(".empty")).to_contain_text("Noch ist keine Saison veröffentlicht.")
    assert serious_faults(page) == []

    small_season(slug="liga")

    assert faults_on(page, ["/", "/seasons/liga/", "/seasons/liga/records/"]) == {}


def test_search_finds_what_the_server_finds_and_outlasts_sorting(open_page):
    names = ["Müller", "Mueller", "Öller", "Weiß", "Manuel Šimek", "Zoë Bauer"]
    played_day(small_season(slug="liga"), {", ".join(names): ["Hosn, 30, 29, 28, 27, 26"]})
    page = open_page("/seasons/liga/")
    shown = page.locator("#ranking tbody tr:visible th a")

    for query in ("", "nobody", "WEISS", "sim el", "zoe", "Bauer, Z.", "o. b", "oel", "er", "müll", "muller"):
        page.get_by_role("searchbox").fill(query)
        expect(shown).to_have_text([name for name in names if matches(query, name)])
        expect(page.locator("#nobody-found")).to_be_visible(visible=query in ("nobody", "o. b"))
    page.locator("summary").click()
    page.locator("details").get_by_role("link", name="Spieler").click()

    expect(shown).to_have_text(["Mueller", "Müller"])
    page.get_by_role("searchbox").fill("")
    expect(shown).to_have_count(6)


@pytest.fixture
def crowd(transactional_db):
    """Forty in the standings, in the order of their numbers, and a sheet on which two more are playing."""
    season = small_season(slug="liga")
    played_day(season, {f"Person {n:02}, Person {n + 20}": ["29*, 20"] for n in range(20)})
    return season_sheet(season, "8, 9*", players=["Anna", "Bert"])


def test_live_standings_keep_the_readers_place_focus_and_search(open_page, crowd):
    page = open_page("/seasons/liga/")
    page.get_by_role("searchbox").fill("n")
    reading = page.get_by_role("link", name="Person 25")
    reading.focus()
    place = reading.bounding_box()["y"]

    play(crowd, "Hosn, 30")
    ask_now(page)

    expect(page.locator("#ranking tbody tr:visible th a").first).to_have_text("Anna")
    assert reading.bounding_box()["y"] == pytest.approx(place, abs=1)
    expect(reading).to_be_focused()
    expect(page.get_by_role("searchbox")).to_have_value("n")
    expect(page.get_by_role("link", name="Bert", exact=True)).to_be_hidden()


def test_live_standings_keep_an_open_menu_and_the_caret_of_a_reader_who_types(open_page, crowd):
    page = open_page("/seasons/liga/")
    page.locator("details.order").evaluate("menu => menu.open = true")
    page.get_by_role("searchbox").press_sequentially("Ana")
    page.keyboard.press("ArrowLeft")

    play(crowd, "Hosn, 8")
    ask_now(page)

    expect(page.locator("#ranking tbody th a").first).to_have_text("Anna")
    page.keyboard.type("n")
    expect(page.get_by_role("searchbox")).to_have_value("Anna")
    expect(page.locator("details.order")).to_have_js_property("open", True)


def test_live_standings_outlast_a_network_drop_and_a_sign_in_page(open_page, crowd):
    page = open_page("/seasons/liga/")
    notice, first = page.locator("[data-live-offline]"), page.locator("#ranking tbody th a").first

    for failure in (lambda route: route.abort(), lambda route: route.fulfill(body="<h1>WLAN</h1>")):
        page.route("**/seasons/liga/", failure)
        ask_now(page)
        expect(notice).to_be_visible()
        expect(first).to_have_text("Person 00")
        page.unroute("**/seasons/liga/")
        ask_now(page)
        expect(notice).to_be_hidden()
    play(crowd, "Hosn, 8")

    expect(first).to_have_text("Anna")


def test_live_sheet_goes_away_when_its_results_are_held_back(open_page, crowd):
    page = open_page(crowd.get_absolute_url())

    hold_results(day=crowd.match_day, by=COMMAND)
    ask_now(page)

    expect(page.locator("#sheet")).to_have_count(0)


def test_live_standings_ask_nothing_while_hidden(open_page, crowd):
    page = open_page("/rules/")
    page.clock.install()
    page.goto("/seasons/liga/")
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { get: () => window.away });
        const ask = fetch;
        Object.assign(window, { away: true, asked: 0, fetch: (...all) => (asked++, ask(...all)) });
    }""")

    page.clock.run_for(60_000)
    assert page.evaluate("asked") == 0

    assert page.evaluate("away = false, document.dispatchEvent(new Event('visibilitychange')), asked") == 1


def test_calculator_counts_by_the_rule_set(open_page):
    page = open_page("/rules/?rules=hosenabe")

    for cards, reading in {
        "HA SA EA": "33 Feuer!",
        "H6 H10 SU": "16 Punkte",
        "H10": "Drei Karten antippen.",
    }.items():
        for card in cards.split():
            page.locator(f"button[value={card}]").click()
        expect(page.locator("output")).to_have_text(reading)


def test_copied_code_shows_the_standings_on_another_site(open_page, crowd, tmp_path):
    page = open_page("/seasons/liga/share/?top=3")
    page.get_by_role("button", name="Code kopieren").click()
    expect(page.get_by_text("Kopiert.")).to_be_visible()
    club_page = tmp_path / "verein.html"
    club_page.write_text(page.locator("textarea").input_value())

    page.goto(club_page.as_uri())

    expect(page.frame_locator("iframe").get_by_role("link", name="Person 00")).to_be_visible()


def test_api_pages_work_without_the_internet(open_page, crowd, live_server):
    page, trouble = open_page("/rules/"), []
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on(
        "request", lambda sent: sent.url.startswith((live_server.url, "data:")) or trouble.append(sent.url)
    )

    page.goto("/api/docs")
    page.locator(".opblock-summary-path[data-path='/api/seasons']").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text('"slug": "liga"')
    assert trouble == []
