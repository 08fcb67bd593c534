"""An evening at a table of regulars, against a count with a pencil."""

from collections import Counter

from playwright.sync_api import expect

from league.actions.site import change_site
from league.actions.writing import COMMAND
from league.models import Season, Sheet
from tests.browser.helpers import INSECURE_HOST, press, scrolls_sideways, serious_faults
from tests.browser.table import SMALL_SCREEN, Table
from tests.factories import friendly_sheet
from tests.regulars.playing import finished_game, regulars_of, tally

STAKE = 150
IS_KEPT = "async () => Boolean(await caches.match(location.pathname, { ignoreVary: true }))"


class Evening(Table):
    def __init__(self, page):
        super().__init__(page)
        self.games, self.wins, self.cents = Counter(), Counter(), Counter()

    def begin(self, opener, *, toggled=(), new=None):
        self.tap(opener)
        for name in toggled:
            self.page.get_by_role("checkbox", name=name).click()
        if new:
            self.page.fill("#new-name", new)
            self.tap("#join")
        self.tap("#begin")

    def finish(self, seated, dealer, *, winner):
        """Each of the others pays their one token in turn."""
        expect(self.page.locator(".seat .name")).to_have_text(seated)
        expect(self.seat(seated.index(dealer))).to_contain_text("gibt")
        self.tap('[data-pad="payers"]')
        for seat, name in enumerate(seated):
            self.games[name] += 1
            self.cents[name] -= STAKE
            if name != winner:
                self.tap(f'[data-payer="{seat}"]')
                self.tap("#save")
        self.wins[winner] += 1
        self.cents[winner] += STAKE * len(seated)
        expect(self.page.locator("#winner")).to_have_text(f"{winner} gewinnt!")

    def counted(self):
        return {name: (self.games[name], self.wins[name], self.cents[name]) for name in self.games}


def euros(text):
    return int("".join(filter(str.isdigit, text)))


def test_evening_of_five_games_with_changing_players_two_of_them_begun_offline(
    open_page, live_server, client
):
    """Over plain HTTP, where nothing can be loaded without a signal."""
    change_site(name="Probeliga", guests_may_start=True, by=COMMAND)
    base_url = live_server.url.replace("localhost", INSECURE_HOST)
    page = open_page("/", viewport=SMALL_SCREEN, base_url=base_url)
    press(page, "Stammtisch gründen")
    page.get_by_label("Name des Stammtischs").fill("Montagsrunde")
    for number, name in enumerate(("Anna", "Bert", "Cilli", "Dora"), start=1):
        page.get_by_label(f"Spieler {number}", exact=True).fill(name)
    page.get_by_text("Hausregeln", exact=True).click()
    page.select_option("[name=rules-tokens]", "1")
    page.select_option("[name=rules-swimming]", label="nein")
    page.get_by_label("Einsatz pro Partie").fill("1,50")
    press(page, "Gründen")
    press(page, "Zum Stammtisch")
    evening = Evening(page)
    page.wait_for_load_state("networkidle")

    evening.set_signal(False)
    evening.begin("#next-game")
    assert evening.taps == 2
    evening.finish(["Anna", "Bert", "Cilli", "Dora"], "Anna", winner="Cilli")
    evening.begin("#rematch", toggled=["Bert"], new="Emil")
    evening.finish(["Anna", "Cilli", "Dora", "Emil"], "Cilli", winner="Emil")
    expect(page.locator("#series tbody tr").first).to_have_text("Cilli214")
    evening.set_signal(True)
    evening.expect_sent()
    evening.begin("#rematch", toggled=["Bert", "Anna"])
    evening.finish(["Cilli", "Dora", "Emil", "Bert"], "Dora", winner="Cilli")
    evening.expect_sent()
    evening.tap("#to_regulars")
    evening.begin("#next-game")
    evening.finish(["Cilli", "Dora", "Emil", "Bert"], "Emil", winner="Bert")
    evening.begin("#rematch", toggled=["Dora"], new=" anna ")
    evening.finish(["Cilli", "Emil", "Bert", "Anna"], "Bert", winner="Cilli")
    expect(page.locator("#series caption")).to_have_text("Dieser Abend nach 5 Partien")
    evening.expect_sent()
    evening.tap("#to_regulars")

    expect(page.locator("#evening tbody tr").first).to_contain_text("Cilli +10,50 € 3 von 5")
    assert tally(client, Season.with_regulars.get()) == evening.counted()
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
    owed = evening.cents
    for payment in page.locator("#payments span").all_inner_texts():
        payer, _, payee, amount = payment.replace(":", "").split(" ", 3)
        owed[payer] += euros(amount)
        owed[payee] -= euros(amount)
        press(page, "Beglichen")
    assert set(owed.values()) == {0}
    expect(page.locator("#payments")).to_have_text("Niemand ist etwas schuldig.")


def test_link_opens_without_a_signal_and_the_game_survives_a_reload_and_a_new_link(open_page, client):
    regulars = regulars_of(stake_cents=STAKE, tokens=1, swimming=False)
    finished_game(regulars, "Cilli", "Anna", days_ago=7)
    evening = Evening(page := open_page(regulars.get_absolute_url()))
    while not page.evaluate(IS_KEPT):
        page.wait_for_timeout(50)

    evening.set_signal(False)
    page.reload()
    evening.begin("#next-game", toggled=["Bert"])
    page.reload()
    evening.finish(["Cilli", "Anna", "Bert"], "Anna", winner="Bert")
    page.goto(regulars.get_absolute_url())
    expect(page.locator("#on-this-phone")).to_contain_text("2 Spiele warten")
    page.goto("about:blank")
    client.post(f"/s/{regulars.key}/links/", {"replace": "key"})
    regulars.refresh_from_db()
    evening.set_signal(True)
    page.goto(regulars.get_absolute_url())

    expect(page.locator("#on-this-phone")).to_contain_text("alles gesendet")
    assert tally(client, regulars)["Bert"] == (1, 1, 300)
    assert Sheet.objects.count() == 2


def test_rematches_show_their_tally_and_become_a_table_of_regulars(open_page, client):
    change_site(name="Probeliga", guests_may_start=True, by=COMMAND)
    sheet = friendly_sheet("30, 8, 8", tokens=1, swimming=False)
    evening = Evening(page := open_page(sheet.table_url, viewport=SMALL_SCREEN))

    evening.tap("#rematch")
    evening.finish(["Anna", "Bert", "Cilli"], "Bert", winner="Anna")
    expect(page.locator("#series tbody tr").first).to_have_text("Anna224")
    evening.tap("#found")
    page.get_by_label("Name des Stammtischs").fill("Montagsrunde")
    press(page, "Gründen")
    expect(page.locator("#own-link [data-copy]")).to_be_visible()
    page.goto("/")
    press(page, "Zum Stammtisch")

    expect(page.locator("#evening tbody tr").first).to_contain_text("Anna 2 von 2")
    evening.begin("#next-game")
    expect(evening.seat(2)).to_contain_text("gibt")
