"""A tournament's evening, run from the organiser's pages."""

import re
import uuid
from itertools import product

from django.test import Client
from playwright.sync_api import expect

from league.actions.match_days.closing import close_round
from league.actions.match_days.draws import draw_next_round
from league.actions.writing import COMMAND
from league.models import MatchDay, Round, Sheet
from tests.browser.helpers import DESKTOP, press
from tests.browser.table import Table
from tests.factories import organiser_of

WOMEN, MEN = ("Anna", "Cilli", "Eva"), ("Bertram", "Dominik", "Florian")
LAST_NAMES = ("Herzig", "Schellmann", "Eichelhofer", "Laubinger", "Sauberer", "Königswieser")
NAMES = [f"{first} {last}" for last, first in product(LAST_NAMES, WOMEN + MEN)]
CELLS = "(rows, cells) => rows.map((row) => [...row.querySelectorAll(cells)].map((one) => one.innerText))"


class Phone:
    """Keeps one table's score through the API."""

    def __init__(self, key):
        self.client, self.link, self.api = Client(), f"/t/{key}/", f"/api/sheets/{key}"
        self.names = [player["name"] for player in self.client.get(self.api).json()["players"]]

    def send(self, event, **facts):
        answer = self.client.post(
            f"{self.api}/events", {"id": str(uuid.uuid4()), "event": event, **facts}, "application/json"
        )
        assert answer.status_code == 201, answer.text

    def send_places(self, games):
        for number, places in enumerate(games):
            if number:
                self.api = f"/api/sheets/{self.client.post(f'{self.api}/rematch').json()['key']}"
            self.send("places", places=places)
        self.send("confirm")

    def send_deals(self, deals):
        for number, hands in enumerate(deals, start=1):
            deal = {"id": str(uuid.uuid4()), "hands": hands}
            assert self.client.put(f"{self.api}/deals/{number}", deal, "application/json").status_code == 201
        self.send("confirm")


class Hall:
    def __init__(self, open_page):
        self.open_page = open_page
        self.page = open_page("/organise/", user=organiser_of(), viewport=DESKTOP)

    def set_up(self, play, *, says, **typed):
        page = self.page
        press(page, "Neues Turnier")
        page.get_by_label("Name", exact=True).fill("Probeturnier")
        page.get_by_label(play).check()
        page.get_by_text("Runden, Tische und Punkte").click()
        for name, value in typed.items():
            page.locator(f"[name={name}]").fill(str(value))
        page.keyboard.press("Tab")
        expect(page.locator("#sentences")).to_contain_text(says)
        press(page, "Speichern")
        page.wait_for_url(re.compile(r"/days/\d+/$"))
        self.home = page.url

    def go(self, *names):
        self.page.goto(self.home)
        for name in names:
            press(self.page, name)

    def set_prizes(self, prizes):
        """For each line's title, the money and the thing."""
        self.go("Startgeld und Preise")
        for title, typed in prizes.items():
            inputs = self.page.get_by_role("group", name=title).first.locator("input")
            for index, text in enumerate(typed):
                inputs.nth(index).fill(text)
        press(self.page, "Speichern")
        expect(self.page.locator(".notice.success")).to_be_visible()

    def check_in(self, names):
        self.go("Anwesenheit")
        self.page.get_by_text("Namensliste einfügen").click()
        self.page.locator("textarea").fill("\n".join(names))
        press(self.page, "Namen abgleichen")
        press(self.page, "Alle eintragen")
        expect(self.page.locator("#tally h2")).to_contain_text(str(len(names)))

    def draw(self, sizes, *, in_browser=True):
        """A phone for each table."""
        if in_browser:
            self.go("Auslosung", "Jetzt auslosen")
            expect(self.page.locator(".hall-tables .card")).to_have_count(len(sizes))
        else:
            draw_next_round(day=MatchDay.objects.get(), by=COMMAND)
        sheets = Sheet.objects.filter(finished=False).order_by("table__number")
        phones = [Phone(sheet.key) for sheet in sheets]
        assert sorted(len(phone.names) for phone in phones) == sorted(sizes)
        return phones

    def tap_places(self, phone, games):
        """In the order in which the players went out, and without a signal."""
        table = Table(self.open_page(phone.link))
        table.tap('[data-pad="places"]')
        table.set_signal(False)
        for number, places in enumerate(games):
            if number:
                table.tap("#rematch")
            out = sorted(range(len(places)), key=lambda seat: -places[seat])[:-1]
            for before, seat in zip([None, *out], out, strict=False):
                if before is not None and places[before] == places[seat]:
                    table.tap("#tie")
                table.tap(f'[data-out="{seat}"]')
            table.tap("#save")
        table.confirm(sent=False)
        table.set_signal(True)
        table.expect_sent()
        table.page.close()

    def type_slips(self, slips):
        """For each table's number, the keys of its figures."""
        self.go("Tischübersicht", "Zettel eintippen")
        for number, keys in slips.items():
            expect(self.page.locator("#table")).to_be_focused()
            self.page.wait_for_load_state()
            self.page.keyboard.type(f"{number}\n{keys}\n")
            expect(self.page.locator("[data-saved]")).to_contain_text(f"Tisch {number} ist")

    def close_round(self, *, in_browser=True):
        if not in_browser:
            close_round(round=Round.objects.latest("number"), by=COMMAND)
            return
        self.go("Tischübersicht", "Runde abschließen")
        expect(self.page.get_by_text("Die Summen aller Tische sind da.")).to_be_visible()
        press(self.page, "Runde abschließen")
        expect(self.page.locator(".notice.success")).to_contain_text("ist abgeschlossen")

    def start_play_off(self, names):
        """From the tie that the desk points out."""
        self.go("Tischübersicht")
        tie = self.page.locator(".tie", has_text=names[0]).filter(has_text=names[1])
        tie.get_by_role("link", name="Stechen").click()
        press(self.page, "Eintragen")
        expect(self.page.locator("h1")).to_contain_text("Stechen")
        phone = Phone(Sheet.objects.get(finished=False).key)
        assert sorted(phone.names) == names
        return phone

    def prize_giving(self):
        """Each prize's slide in the order shown, as its text."""
        self.go("Tischübersicht", "Siegerehrung", "Siegerehrung starten")
        slide, shown = self.page.locator(".slide:visible"), []
        expect(slide).to_contain_text("Siegerehrung")
        for _prize in range(self.page.locator(".slide.prize").count()):
            self.page.keyboard.press("Space")
            shown.append(" ".join(slide.inner_text().split()))
        return shown

    def standings(self):
        """Rank and points for each name. The public page must say the same as the API."""
        rows = Client().get("/api/seasons/probeturnier/standings").json()["rows"]
        self.page.goto("/seasons/probeturnier/")
        shown = self.page.locator("#ranking tbody tr").evaluate_all(CELLS, "td.rank b, th a")
        assert shown == [[str(row["rank"]), row["name"]] for row in rows]
        return {row["name"]: (row["rank"], row["points"]) for row in rows}
