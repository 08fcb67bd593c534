"""No deal is lost or stored twice, whatever the network, the server or the phone's storage does."""

import shutil
import sys
from itertools import chain
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.pub_network import MISHAPS, PubNetwork
from tests.browser.table import FILL_STORAGE, SIX, Table, stored
from tests.factories import SeasonFactory, entry, friendly_sheet, season_sheet
from tests.servers import ROOT, Server, Site, wait_for

ROWS = ("20, 21, 9", "8, 21, 30", "27*, 10, 30")
IS_KEPT = """async () => Boolean(
  navigator.serviceWorker.controller && await caches.match(location.pathname, { ignoreVary: true }))"""
FORBID_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("", "SecurityError"); },
})"""


def ninety_rows():
    random = Random(90)
    for number in range(90):
        hands = random.choices(["9", "15", "18", "20", "24", "27", "29", "30", "30.5"], k=6)
        hands[number % 6] += "*"
        yield ", ".join(hands)


def look_until(table, condition):
    """Spares the pauses between two tries."""
    wait_for(lambda: table.look() or condition())


@pytest.mark.parametrize("secure", [True, False])
def test_ninety_deals_through_lost_requests_reloads_and_an_outage(open_page, live_server, secure):
    sheet, rows = season_sheet(SeasonFactory(), players=SIX), list(ninety_rows())
    luck = chain(*([mishap, None] for mishap in MISHAPS))

    def flaky(method, path):
        return next(luck, None) if method == "PUT" or path.endswith("/steps") else None

    with PubNetwork(live_server.url) as network:
        network.mishap = flaky
        table = Table(
            open_page(sheet.table_url, base_url=network.secure_url if secure else network.insecure_url)
        )
        waiting = table.page.locator("#waiting")
        assert table.page.evaluate("isSecureContext") is secure

        for start in range(0, 30, 5):
            table.rush(*rows[start : start + 5])
            if start % 10:
                table.page.reload()
            look_until(table, lambda: waiting.text_content() == "alles gesendet")
        assert set(network.met) == set(MISHAPS)

        network.always("lost request")
        table.rush(*rows[30:60])
        table.undo()
        table.tap("#save")
        expect(waiting).to_contain_text("kein Netz")
        network.always(None)
        table.page.reload()
        table.rush(*rows[60:])
        look_until(table, lambda: waiting.text_content() == "alles gesendet")
    assert stored(sheet) == list(map(entry, rows))


def test_only_the_apis_own_answer_counts_as_sent(open_page, live_server):
    sheet = friendly_sheet()
    with PubNetwork(live_server.url) as network:
        table = Table(open_page(sheet.table_url, base_url=network.insecure_url))
        table.page.clock.install()
        network.always("lost request")
        table.rush(ROWS[0])
        for mishap in MISHAPS:
            network.always(mishap)
            network.met.clear()
            # The second try shows that the first was not taken for a success.
            look_until(table, lambda mishap=mishap: network.met.count(mishap) >= 2)
            expect(table.page.locator("#waiting")).to_have_text("kein Netz · 1 Spiel wartet")

        unanswered = []
        table.page.route("**/deals/*", lambda route: unanswered.append(route), times=1)
        look_until(table, lambda: unanswered)
        network.always(None)
        table.page.clock.run_for(20_000)
        table.expect_sent()
    assert stored(sheet) == [entry(ROWS[0])]


def test_draft_and_queue_survive_a_closed_tab_and_are_shared_by_two(open_page):
    sheet = friendly_sheet()
    first = Table(open_page(sheet.table_url, service_workers="block"))
    phone = first.page.context
    phone.route("**/api/**", lambda route: route.abort())
    second = Table(phone.new_page())
    second.page.goto(sheet.table_url)

    first.rush(ROWS[0])
    second.expect_deal(2)
    second.rush(ROWS[1])
    first.expect_waiting(2)
    first.enter("27, HA HK")
    expect(second.seat(1).get_by_role("img", name="Herz")).to_have_count(2)
    first.page.close()
    second.page.close()

    third = Table(phone.new_page())
    third.page.goto(sheet.table_url)
    third.tap('[data-card="H9"]')
    third.play("9")
    third.expect_waiting(3)
    phone.unroute("**/api/**")
    third.look()
    third.expect_sent()
    assert stored(sheet) == list(map(entry, [*ROWS[:2], "27, HA HK H9, 9"]))


def test_deals_of_an_earlier_sheet_go_out_from_the_next(open_page):
    earlier, later = friendly_sheet(), friendly_sheet()
    table = Table(open_page(earlier.table_url, service_workers="block"))
    table.page.route("**/api/**", lambda route: route.abort())
    table.rush(*ROWS)

    table.page.clock.install()
    table.page.goto(later.table_url)
    table.tap("#stranded")
    expect(table.page.locator("#dialog a")).to_have_text("Auf einer früheren Liste: 3 Spiele warten")
    table.page.unroute("**/api/**")
    table.page.clock.run_for(5000)

    expect(table.page.locator("#stranded")).to_have_count(0)
    assert stored(earlier) == list(map(entry, ROWS))


@pytest.mark.parametrize("storage", ["full", "forbidden"])
def test_phone_that_cannot_store_says_so_and_still_sends(open_page, storage):
    sheet = friendly_sheet()
    table = Table(open_page("/t/"))
    if storage == "full":
        table.page.evaluate(FILL_STORAGE)
    else:
        table.page.add_init_script(FORBID_STORAGE)
    table.page.goto(sheet.table_url)

    table.rush(*ROWS)

    expect(table.page.locator("#not-stored")).to_be_visible()
    table.expect_sent()
    assert stored(sheet) == list(map(entry, ROWS))


def test_page_opens_offline_and_a_new_release_keeps_its_queue(open_page, live_server, tmp_path, settings):
    for part in ("league", "tracker", "templates"):
        shutil.copytree(ROOT / part, tmp_path / part)
    with (tmp_path / "league/static/league/table/page.js").open("a") as script:
        script.write("document.documentElement.dataset.release = 'next';\n")
    site = Site.on_test_database(tmp_path / "data")
    site.program = (sys.executable, shutil.copy(ROOT / "manage.py", tmp_path))
    sheet = friendly_sheet()

    with Server(site) as next_release, PubNetwork(live_server.url) as network:
        table = Table(open_page(sheet.table_url, base_url=network.secure_url))
        page = table.page
        wait_for(lambda: page.evaluate(IS_KEPT))
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
        for mishap, row in zip(("lost request", "sign-in page", "server error"), ROWS, strict=True):
            network.always(mishap)
            page.goto(manifest["manifest"]["startUrl"], wait_until="commit")
            expect(page.locator("#save")).to_be_visible()
            table.rush(row)

        network.upstream = next_release.url
        network.mishap = lambda method, path: "lost request" if "/api/" in path else None
        page.reload()
        wait_for(lambda: f"table-{settings.RELEASE}" not in page.evaluate("caches.keys()"))
        network.always("lost request")
        page.reload()
        expect(page.locator("html")).to_have_attribute("data-release", "next")
        table.expect_waiting(3)
        network.always(None)
        table.look()
        table.expect_sent()
    assert stored(sheet) == list(map(entry, ROWS))


def test_open_sheet_keeps_the_screen_awake_until_it_ends(open_page):
    sheet = friendly_sheet(players=SIX[:2], tokens=1, swimming=False)
    table = Table(open_page("/t/", permissions=["screen-wake-lock"]))
    table.page.add_init_script(
        """const request = navigator.wakeLock.request.bind(navigator.wakeLock);
        navigator.wakeLock.request = async (type) => (window.held = await request(type));"""
    )
    table.page.goto(sheet.table_url)

    wait_for(lambda: table.page.evaluate("window.held?.released === false"))
    table.rush("20, 9")
    wait_for(lambda: table.page.evaluate("window.held.released"))
    assert stored(sheet) == [entry("20, 9")]
