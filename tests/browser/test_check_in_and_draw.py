from playwright.sync_api import expect

from league.models import Player, Round, Season
from tests.browser.helpers import DESKTOP, PHONE, scrolls_sideways, serious_faults
from tests.factories import MatchDayFactory, PlayerFactory, organiser_of
from tests.match_days.checked_in import tables_of

KNOWN = ["Anna Berger", "Jörg Müller", "Hans Huber", "Resi Huber", "Vroni Probe", "Toni Muster"]


def faults_on_a_phone(page):
    page.set_viewport_size(PHONE)
    faults = [*serious_faults(page), *["sideways"] * scrolls_sideways(page)]
    page.set_viewport_size(DESKTOP)
    return faults


def at_check_in(open_page):
    day = MatchDayFactory()
    for name in KNOWN:
        PlayerFactory(name=name)
    page = open_page(f"/organise/days/{day.pk}/check-in/", user=organiser_of(day.season), viewport=DESKTOP)
    return day, page, page.get_by_label("Wer ist gekommen?")


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def test_organiser_checks_in_by_keyboard_draws_and_swaps(open_page):
    day, page, who = at_check_in(open_page)
    tally = page.locator("#tally")

    enter(who, "anna berger")
    enter(who, "Mueller Jörg")
    expect(tally).to_contain_text("2 Spieler sind da")

    enter(who, "Resi Hub")
    expect(page.get_by_text("Noch nicht eingetragen")).to_be_visible()
    expect(page.get_by_role("button", name="Anlegen und eintragen")).to_be_visible()

    enter(who, "huber")
    expect(page.locator(".found button")).to_have_count(2)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#outcome")).to_contain_text("Resi Huber ist eingetragen")

    enter(who, "Sepp Neu")
    expect(page.get_by_label("Verein")).to_be_focused()
    enter(page.get_by_label("Verein"), "SV Au")
    expect(tally).to_contain_text("4 Spieler sind da")

    who.fill("Hans Huber")
    page.get_by_text("Jemand anderer?").click()
    page.get_by_role("button", name="Anlegen und eintragen").click()
    expect(page.get_by_label("Zusatz")).to_be_focused()
    assert faults_on_a_phone(page) == []
    enter(page.get_by_label("Zusatz"), "jun.")
    expect(tally).to_contain_text("5 Spieler sind da")

    anna = page.get_by_role("form", name="Anna Berger")
    enter(anna.get_by_label("fester Tisch"), "2")
    anna.get_by_label("Schreiber").check()
    expect(tally).to_contain_text("1 Schreiber")

    page.get_by_text("Namensliste einfügen").click()
    page.get_by_label("Namen", exact=True).fill(
        "1. Probe Vroni\n2. Toni Musterr\n3. Liesl Erst\n4. Edi Zweit"
    )
    page.get_by_role("button", name="Namen abgleichen").click()
    page.get_by_role("group", name="Toni Musterr").get_by_label("Wer ist das?").select_option(
        label="Toni Muster"
    )
    page.get_by_role("button", name="Alle eintragen").click()
    page.get_by_role("link", name="Weiter zur Auslosung").click()

    expect(page.locator("main")).to_contain_text("Mit 9 Spielern gehen sich Tische zu 5 bis 6 nicht aus")
    page.get_by_label("1 Aushilfe spielt außer Wertung").check()
    enter(page.get_by_label("Name der 1. Aushilfe"), "Wirtin")
    expect(page.locator("#table-2")).to_contain_text("Anna Berger")
    before = tables_of(Round.objects.get())
    for table in ("#table-1", "#table-2"):
        page.locator(table).get_by_role("checkbox").first.check()
    assert faults_on_a_phone(page) == []
    page.get_by_role("button", name="Die beiden tauschen").click()
    page.get_by_label("Dort wurde noch nicht gespielt").check()
    assert faults_on_a_phone(page) == []
    page.get_by_role("button", name="Speichern").click()
    expect(page.get_by_role("button", name="Tausch zurücknehmen")).to_be_visible()

    assert tables_of(Round.objects.get()) == {
        1: [before[2][0], *before[1][1:]],
        2: [before[1][0], *before[2][1:]],
    }
    assert sorted(map(str, before[1] + before[2])) == [
        "Anna Berger", "Edi Zweit", "Hans Huber (jun.)", "Jörg Müller", "Liesl Erst", "Resi Huber",
        "Sepp Neu", "Toni Muster", "Vroni Probe", "Wirtin",
    ]  # fmt: skip
    assert (Player.objects.members().count(), day.attendances.get(keeps_score=True).fixed_table) == (10, 2)


def test_check_in_that_did_not_arrive_stays_in_sight(open_page):
    day, page, who = at_check_in(open_page)
    outcome = page.locator("#outcome")

    page.route("**/change/", lambda route: route.fulfill(body="<h1>Willkommen im WLAN</h1>"), times=1)
    enter(who, "anna berger")
    expect(outcome).to_contain_text("Bitte noch einmal versuchen: Anna Berger")
    enter(who, "Mueller Jörg")
    expect(outcome).to_contain_text("Jörg Müller ist eingetragen")
    expect(outcome).to_contain_text("Bitte noch einmal versuchen: Anna Berger")

    enter(who, "anna berger")
    expect(outcome).to_have_text("Anna Berger ist eingetragen.")
    assert day.attendances.count() == 2


def test_season_form_says_the_rules_while_they_are_chosen(open_page):
    page = open_page("/organise/new-season/", user=organiser_of(), viewport=DESKTOP)
    expect(page.get_by_label("Beste Spieltage")).to_be_hidden()

    page.get_by_label("Hosenabe").check()
    page.get_by_label("Pro Abend:").check()
    page.get_by_label("Beste Spieltage").fill("4")
    page.keyboard.press("Tab")

    expect(page.locator("#sentences")).to_contain_text("die besten 4 Spieltage")
    expect(page.locator("#sentences")).to_contain_text("Jeder beginnt mit 3 Marken")
    assert faults_on_a_phone(page) == []
    page.get_by_role("button", name="Speichern").click()
    expect(page.get_by_role("link", name="Neuer Spieltag")).to_be_visible()
    assert Season.objects.values_list("preset", "best_days").get() == ("hosenabe", 4)
