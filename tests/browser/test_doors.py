from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.helpers import DESKTOP, INSECURE_HOST, scrolls_sideways, serious_faults
from tests.doors.routes import site_routes
from tests.doors.world import IMAGE, hostile_scenes
from tracker.accounts.first_admin import first_admin_path

# Pages whose scripts put names on the screen, and those that come from other packages.
SCRIPTED = """
    standings embedded_standings season_player season_records sheet table watch start_sheet check_in
    organise_round desk paper_deals projector prize_list correct_deal
"""
WATCH_FOR_BREACHES = """
    window.breaches = [];
    addEventListener("securitypolicyviolation", (event) => {
      breaches.push(`${event.violatedDirective} ${event.blockedURI} ${event.sample}`);
    });
"""
FOUND_BREACHES = "[...breaches, ...[...document.querySelectorAll('img[src=x]')].map((one) => one.outerHTML)]"


def choose_password(page):
    for field in ("Neues Passwort", "Dasselbe noch einmal"):
        page.get_by_label(field).fill("schelle ober 31")
    page.keyboard.press("Enter")


def test_first_admin_invites_a_scorekeeper_over_plain_http(open_page, live_server):
    pub = {"base_url": live_server.url.replace("localhost", INSECURE_HOST)}
    admin = open_page(first_admin_path(), **pub)
    admin.get_by_label("Benutzername").fill("chefin")
    choose_password(admin)
    admin.get_by_role("link", name="Konto", exact=True).click()
    admin.get_by_role("link", name="Zugänge").click()
    admin.get_by_label("Benutzername").fill("resi")
    admin.get_by_role("button", name="Einladung erstellen").click()
    admin.get_by_role("button", name="Link kopieren").click()
    expect(admin.get_by_role("button", name="Kopiert")).to_be_visible()
    assert (serious_faults(admin), scrolls_sideways(admin)) == ([], False)

    resi = open_page(admin.locator(".address").inner_text(), **pub)
    choose_password(resi)
    resi.get_by_role("link", name="Konto", exact=True).click()
    resi.get_by_role("button", name="Abmelden").click()
    resi.get_by_role("link", name="Anmelden").click()
    resi.get_by_label("Benutzername").fill("Resi")
    assert (serious_faults(resi), scrolls_sideways(resi)) == ([], False)
    resi.get_by_label("Passwort").fill("schelle ober 31")
    resi.keyboard.press("Enter")

    expect(resi.get_by_role("link", name="Konto", exact=True)).to_be_visible()


def test_typed_markup_stays_text_and_no_page_breaks_the_policy(open_page):
    admin, (values, _) = hostile_scenes()
    routes = {route.name: route for route in site_routes()}
    paths = [routes[name].path(values) for name in SCRIPTED.split()]
    paths += [reverse("admin:league_player_changelist"), reverse("api:openapi-view")]
    page = open_page(reverse("robots"), user=admin, viewport=DESKTOP)
    page.add_init_script(WATCH_FOR_BREACHES)
    found = {}

    for path in paths:
        assert page.goto(path).ok
        if path == reverse("start_sheet"):
            page.locator(".seat-rows input").first.fill("img")
        is_swagger = path == reverse("api:openapi-view")
        expect(page.locator("body")).to_contain_text("/api/seasons" if is_swagger else IMAGE)
        found[path] = page.evaluate(FOUND_BREACHES)

    assert found == {path: [] for path in paths}
