"""A whole evening of 47 players and 3 × 30 deals, run from the organiser's pages."""

import re
import uuid
from itertools import product

from django.test import Client
from playwright.sync_api import expect

from tests.browser.helpers import DESKTOP, INSECURE_HOST, press
from tests.browser.recount import Pencil, as_written, value_of
from tests.browser.table import Table
from tests.factories import organiser_of

FIRST_NAMES = ("Anna", "Bertram", "Cilli", "Dominik", "Eva", "Florian", "Gudrun")
LAST_NAMES = ("Herzig", "Schellmann", "Eichelhofer", "Laubinger", "Sauberer", "Königswieser", "Unterbauer")
*PUNCTUAL, LATECOMER, SUBSTITUTE = (f"{first} {last}" for first, last in product(FIRST_NAMES, LAST_NAMES))
DEALS = 30


def spelled(hands):
    return [" ".join(suit + rank for suit, rank in hand) for hand in hands]


class Phone:
    """Reaches its sheet by the code on the table card, and keeps score through the API."""

    def __init__(self, client, code, pencil):
        self.client, self.pencil, self.played = client, pencil, 0
        table_link = client.get(client.post("/code/", {"code": code}).url).url
        self.api = f"/api/sheets/{table_link.split('/')[2]}"
        self.names = [player["name"] for player in self.client.get(self.api).json()["players"]]

    def play(self, until):
        for number in range(self.played + 1, until + 1):
            hands, knocker = self.pencil.deal(self.names)
            deal = {"id": str(uuid.uuid4()), "hands": spelled(hands), "knocker": knocker}
            assert self.client.put(f"{self.api}/deals/{number}", deal, "application/json").status_code == 201
        self.played = until

    def finish(self):
        self.play(DEALS)
        event = {"id": str(uuid.uuid4()), "event": "confirm"}
        assert self.client.post(f"{self.api}/events", event, "application/json").status_code == 201


class Evening:
    def __init__(self, page, pencil):
        self.page, self.pencil, self.visitor = page, pencil, Client()
        press(page, "Neue Saison")
        page.locator("[name=name]").fill("Probesaison")
        page.locator("[name=limit_per][value=season]").check()
        press(page, "Speichern")
        press(page, "Neuer Spieltag")
        press(page, "Speichern")
        page.wait_for_url(re.compile(r"/days/\d+/$"))
        self.home = page.url

        press(page, "Drucken")
        page.get_by_label("Anzahl der Tische").fill("10")
        press(page, "Tischkarten zeigen")
        expect(page.locator(".table-card")).to_have_count(10)
        self.codes = page.locator(".table-card .code").all_inner_texts()

    def go(self, *names):
        self.page.goto(self.home)
        for name in names:
            press(self.page, name)

    def check_in(self, names):
        self.go("Anwesenheit")
        self.page.get_by_text("Namensliste einfügen").click()
        self.page.locator("textarea").fill("\n".join(names))
        press(self.page, "Namen abgleichen")
        press(self.page, "Alle eintragen")
        expect(self.page.locator("#tally h2")).to_contain_text(str(len(names)))

    def draw(self):
        self.go("Auslosung", "Jetzt auslosen")
        expect(self.page.locator(".hall-tables .card")).to_have_count(9)
        return [Phone(self.visitor, code, self.pencil) for code in self.codes[:9]]

    def send_new_player(self, name, button):
        self.page.get_by_label("Wer kommt?").fill(name)
        press(self.page, button)
        expect(self.page.locator(".errorlist")).to_be_visible()
        self.page.get_by_label("Jemand Neuer").check()
        press(self.page, button)
        press(self.page, "Speichern")
        expect(self.page.locator(".notice.success")).to_contain_text(name)

    def seat_latecomer(self, number, phone):
        self.go("Nachzügler")
        self.page.locator("[name=table]").select_option(str(number))
        self.send_new_player(LATECOMER, "An den Tisch setzen")
        phone.names.append(LATECOMER)

    def substitute(self, number, phone):
        self.go("Tischübersicht", f"Tisch {number}", "Plätze ändern")
        self.page.locator("[name=substitute-leaving]").select_option(label=phone.names[2])
        self.send_new_player(SUBSTITUTE, "Ersatzspieler einsetzen")
        phone.names[2] = SUBSTITUTE

    def type_deals(self, number, phone):
        keys = ""
        for _ in range(phone.played, DEALS):
            hands, knocker = self.pencil.deal(phone.names)
            for seat, hand in enumerate(hands):
                keys += as_written(value_of(hand)).replace("½", ",") + "+" * (seat == knocker)
        self.go("Tischübersicht", f"Tisch {number}", "Spiel für Spiel eintippen")
        expect(self.page.locator(".paper-grid input:focus")).to_have_count(1)
        self.page.keyboard.type(keys)
        press(self.page, "Spiele speichern")
        expect(self.page.locator(".notice.success")).to_be_visible()

    def type_totals(self, number, phone):
        before = self.pencil.points.copy()
        for _ in range(DEALS):
            self.pencil.deal(phone.names)
        self.go("Tischübersicht", f"Tisch {number}", "Nur Summen eintippen")
        for name in phone.names:
            points = self.page.get_by_role("group", name=name).get_by_label("Punkte")
            points.fill(as_written(self.pencil.points[name] - before[name]))
        press(self.page, "Summen speichern")
        expect(self.page.locator(".notice.success")).to_be_visible()

    def penalise(self, name, points):
        self.go("Tischübersicht", "Straf- oder Bonuspunkte")
        self.page.get_by_label("Spieler").select_option(label=name)
        self.page.get_by_label("Punkte", exact=True).fill(str(points))
        self.page.get_by_label("Grund").fill("In die Karten geschaut")
        press(self.page, "Eintragen")
        expect(self.page.locator(".notice.success")).to_contain_text(name)
        self.pencil.points[name] -= points

    def close_round(self):
        self.go("Tischübersicht", "Runde abschließen")
        expect(self.page.get_by_text("Die Summen aller Tische sind da.")).to_be_visible()
        press(self.page, "Runde abschließen")
        expect(self.page.locator(".notice.success")).to_contain_text("ist abgeschlossen")


def tap_last_deal_and_confirm(page, code, phone):
    page.get_by_label("Der Code auf der Tischkarte").fill(code)
    press(page, "Liste des Tisches öffnen")
    hands, knocker = phone.pencil.deal(phone.names)
    table = Table(page)
    table.play(", ".join(hand + "*" * (seat == knocker) for seat, hand in enumerate(spelled(hands))))
    table.expect_sent()
    table.confirm()
    table.expect_sent()
    page.locator('a[href$="/next/"]:visible').click()


def standings_from_the_api():
    rows = Client().get("/api/seasons/probesaison/standings").json()["rows"]
    return {row["name"]: (row["rank"], row["games"], row["points"]) for row in rows}


def test_match_day_of_47_players_equals_a_recount(open_page, live_server):
    hall = f"http://{INSECURE_HOST}:{live_server.thread.port}"
    pencil = Pencil(seed=47)
    evening = Evening(open_page("/organise/", user=organiser_of(), viewport=DESKTOP, base_url=hall), pencil)
    evening.check_in(PUNCTUAL)

    first, *others = phones = evening.draw()
    number, short = next((n, phone) for n, phone in enumerate(others, start=2) if len(phone.names) == 5)
    short.play(until=7)
    evening.seat_latecomer(number, short)
    first.play(until=DEALS - 1)
    scorekeeper = open_page("/code/", base_url=hall)
    tap_last_deal_and_confirm(scorekeeper, evening.codes[0], first)
    expect(scorekeeper.get_by_text("Die nächste Runde ist noch nicht ausgelost.")).to_be_visible()
    for phone in others:
        phone.finish()
    evening.close_round()

    phones = evening.draw()
    for number, phone in enumerate(phones, start=1):
        for name in set(phone.names) & set(first.names):
            seat = f"{name} Tisch {number}, Platz {phone.names.index(name) + 1}"
            expect(scorekeeper.locator(".next-seats")).to_contain_text(seat)
    scorekeeper.close()
    phones[1].play(until=12)
    evening.substitute(2, phones[1])
    phones[8].play(until=18)  # Then its battery is flat.
    evening.type_deals(9, phones[8])
    evening.penalise(PUNCTUAL[10], 15)
    for phone in phones[:8]:
        phone.finish()
    evening.close_round()

    evening.go("Tischübersicht", "Ergebnisse zurückhalten")
    expect(evening.page.get_by_role("button", name="Ergebnisse freigeben")).to_be_visible()
    paper, *phones = evening.draw()
    for phone in phones:
        phone.finish()
    evening.type_totals(1, paper)
    evening.close_round()
    assert standings_from_the_api() == {}

    recount, page = pencil.ranking(), evening.page
    assert (len(recount), recount[LATECOMER][1], recount[SUBSTITUTE][1]) == (49, 83, 48)
    for name in ("Weiter zur Siegerehrung", "Siegerehrung starten"):
        press(page, name)
    slide = page.locator(".slide:visible")
    expect(slide).to_contain_text("Siegerehrung")
    for prize in sorted({rank for rank, _, _ in recount.values() if rank <= 10}, reverse=True):
        page.keyboard.press("Space")
        expect(slide.locator("h2")).to_have_text(f"{prize}. Rang")
        assert set(slide.locator("li").all_inner_texts()) == {
            name for name in recount if recount[name][0] == prize
        }
    page.keyboard.press("Space")
    press(page, "Ergebnisse freigeben")
    page.wait_for_url("**/projector/")

    assert standings_from_the_api() == recount
    visitor = open_page(f"/seasons/probesaison/days/{evening.home.split('/')[-2]}/", base_url=hall)
    cells = "td.rank b, th a, td.games, td.games + td b"
    rows = visitor.locator("#ranking tbody tr").evaluate_all(
        "(rows, cells) => rows.map((row) => [...row.querySelectorAll(cells)].map((one) => one.textContent))",
        cells,
    )
    assert sorted(rows) == sorted(
        [str(rank), name, str(games), as_written(points)] for name, (rank, games, points) in recount.items()
    )
