"""Whole sheets, tapped on a phone."""

from playwright.sync_api import expect

from league.actions.match_days.seating import substitute
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.models import Sheet, SiteSettings
from league.queries.sheets.record import record_of
from tests.browser.helpers import serious_faults
from tests.browser.table import Table, stored
from tests.factories import FIVE, PlayerFactory, SeasonFactory, entry, friendly_sheet, play, season_sheet
from tests.files.helpers import sheet_of
from tests.match_days.checked_in import draw, evening, seated, sheets_of


def test_token_game_through_swimming_to_winner_undo_and_rematch(open_page):
    SiteSettings.objects.update_or_create(pk=1, defaults={"guests_may_start": True})
    sheet = friendly_sheet(tokens=2)
    table = Table(open_page(sheet.table_url))
    page, said = table.page, table.page.locator("#guidance")
    rows = ["HA HK H9*, 20, 27", "Feuer, 30.5, 19", "31, 17, 26", "20, , 20*"]

    expect(table.seat(0)).to_contain_text("gibt")
    table.enter(rows[0])
    expect(table.seat(0).locator(".value")).to_have_text("30")
    expect(said).to_have_text("Bert zahlt.")
    table.tap("#save")
    expect(table.seat(1).locator(".coins")).to_have_accessible_name("eine Marke")
    expect(table.seat(1)).to_contain_text("gibt")

    table.play(rows[1])
    expect(said).to_have_text("Spiel 2: Feuer! Cilli zahlt. Bert zahlt und schwimmt.")
    expect(table.seat(1)).to_contain_text("schwimmt")
    table.play(rows[2])
    expect(table.seat(1)).to_contain_text("draußen")
    table.play(rows[3])
    expect(table.seat(2)).to_have_accessible_name("Cilli schwimmt zuletzt 20 gibt")
    table.enter("30, , 28*")
    expect(said).to_have_text("Cilli ist draußen. Anna gewinnt!")
    table.tap("#save")
    expect(page.locator("#winner")).to_have_text("Anna gewinnt!")
    expect(page.locator(".places li")).to_have_text(["1.Anna", "2.Cilli", "3.Bert"])

    table.undo()
    table.tap('[data-seat="2"]')
    table.play("29")
    table.expect_sent()
    assert stored(sheet) == [*map(entry, rows), entry("30, , 29*")]

    table.tap("#rematch")
    table.expect_deal(1)
    page.wait_for_url(lambda url: sheet.key not in url)
    assert page.url.endswith(Sheet.objects.get(previous=sheet).table_url)
    expect(table.seat(1)).to_contain_text("gibt")


def test_points_sheet_to_its_confirmed_totals(open_page):
    sheet = season_sheet(SeasonFactory(), players=FIVE, deals=2)
    table = Table(open_page(sheet.table_url))

    table.play("28*, 30.5, -, 20, 9")
    expect(table.page.locator(".total")).to_have_text(["29", "30½", "0", "20", "9"])
    table.play("?20, 20, 20, 11, 21")
    expect(table.page.locator(".places li")).to_have_text(
        ["1.Bert50½", "2.Anna49", "3.Dora31", "4.Emil30", "5.Cilli20"]
    )
    table.confirm()

    sheet.refresh_from_db()
    assert sheet.locked
    assert [stint.confirmed_halves for stint in sheet.stints.all()] == [98, 101, 40, 62, 60]
    expect(table.page.locator("#undo")).to_be_disabled()


def test_confirmed_sheet_of_a_drawn_round_points_to_the_next_seats(open_page):
    day, _ = evening(5)
    [sheet] = sheets_of(draw(day))
    play(sheet, "28*, 20, 20, 20, 9")
    table = Table(open_page(sheet.table_url))

    table.set_signal(False)
    table.choose("#end")
    table.tap("#agree")
    table.confirm(sent=False)
    expect(table.page.locator("#next")).to_have_count(0)
    table.set_signal(True)

    expect(table.page.locator("#next")).to_have_attribute("href", f"{sheet.table_url}next/")
    expect(table.page.locator("#rematch")).to_have_count(0)


def test_friendly_game_by_who_pays_with_sitting_out_and_leaving_offline(open_page):
    sheet = friendly_sheet(players=FIVE[:4], tokens=1, swimming=False)
    table = Table(open_page(sheet.table_url))
    table.set_signal(False)

    table.tap('[data-pad="payers"]')
    table.tap('[data-payer="nobody"]')
    table.tap("#save")
    table.choose('[data-leave="3"]')
    table.choose('[data-return="3"]')
    table.choose('[data-sit-out="0"]')
    table.tap('[data-payer="1"]')
    table.tap("#save")
    table.choose('[data-leave="3"]')
    table.tap('[data-seat="0"]')
    table.tap("#save")
    expect(table.page.locator(".places li")).to_have_text(["1.Cilli", "2.Anna", "3.Dora", "4.Bert"])
    expect(table.page.locator("#waiting")).to_have_text("kein Netz · 3 Spiele warten")
    with table.page.expect_download() as download:
        table.choose("#save-file")
    table.set_signal(True)
    table.expect_sent()

    sheet.refresh_from_db()
    result = record_of(sheet).result()
    assert [(deal.entry.hands[0], deal.paid) for deal in result.deals] == [
        (None, ()),
        ("-", (1,)),
        (None, (0,)),
    ]
    assert [stint.place for stint in result.stints] == [2, 4, 1, 3]
    assert sheet_of(download.value.path().read_bytes()).result == result


def test_sheet_file_with_a_substitute_reads_back_the_same(open_page):
    names = ("=1+1", 'Bert "B"; Ö', *FIVE[2:])
    sheet = season_sheet(SeasonFactory(), "28*, 30.5, HA HK H9, -, 31", players=names)
    substitute(sheet=sheet, leaving=seated(sheet)[1], player=PlayerFactory(name="Fritz"), by=COMMAND)
    play(sheet, "?20, Feuer, 20, 20, 9")
    table = Table(open_page(sheet.table_url))

    with table.page.expect_download() as download:
        table.choose("#save-file")

    file = sheet_of(download.value.path().read_bytes())
    assert file.names == [*names[:2], "Fritz", *names[2:]]
    assert [stint.halves for stint in file.result.stints] == [98, 61, 61, 100, 40, 80]


def test_player_comes_back_without_a_signal_and_not_the_substitute_booked_for_later(open_page):
    sheet = season_sheet(SeasonFactory(), "30*, 29, 28, 27, 26")
    substitute(
        sheet=sheet, leaving=seated(sheet)[1], player=PlayerFactory(name="Fritz"), from_deal=3, by=COMMAND
    )
    table = Table(open_page(sheet.table_url))
    table.set_signal(False)

    table.choose('[data-leave="1"]')
    table.choose('[data-return="1"]')
    expect(table.seat(1)).to_contain_text("Bert")
    table.play("30*, 20, 28, 27, 26")
    expect(table.seat(1)).to_contain_text("Fritz")
    table.set_signal(True)
    table.expect_sent()

    assert list(sheet.stints.filter(seat=1).values_list("last_deal", "games")) == [(2, 2), (None, 0)]


def test_live_link_follows_and_never_holds_the_table_key(open_page):
    sheet = friendly_sheet("20, 21, 9")
    page = open_page(f"/w/{sheet.watch_key}/")
    expect(page.locator("#guidance")).to_have_text("Spiel 1: Cilli zahlt.")

    with page.expect_response(lambda answer: "/api/" in answer.url and answer.status == 200) as polled:
        play(sheet, "20, 8, 9")
    expect(page.locator("#guidance")).to_have_text("Spiel 2: Bert zahlt.")

    assert sheet.key not in page.content() + polled.value.text()
    expect(page.locator("main button")).to_have_count(0)
    assert serious_faults(page) == []


def test_live_link_follows_a_rematch_and_an_old_one_leads_to_the_newest(open_page):
    SiteSettings.objects.update_or_create(pk=1, defaults={"guests_may_start": True})
    first = friendly_sheet("20, 9", players=FIVE[:2], tokens=1, swimming=False)
    page = open_page(f"/w/{first.watch_key}/")
    expect(page.locator("#winner")).to_have_text("Anna gewinnt!")

    second = start_rematch(sheet=first, by=COMMAND)
    expect(page.locator("#progress")).to_have_text("Spiel 1")
    assert f"/w/{second.watch_key}/" in page.url

    play(second, "9, 20")
    third = start_rematch(sheet=second, by=COMMAND)
    late = open_page(f"/w/{first.watch_key}/")
    expect(late.locator("#winner")).to_have_text("Anna gewinnt!")
    late.click("#rematch")
    expect(late.locator("#progress")).to_have_text("Spiel 1")
    assert f"/w/{third.watch_key}/" in late.url

    sheets = (first, second, third)
    paths = [path for sheet in sheets for path in (f"/w/{sheet.watch_key}/", f"/api/watch/{sheet.watch_key}")]
    answers = "".join(late.request.get(path, fail_on_status_code=True).text() for path in paths)
    assert [sheet for sheet in sheets if sheet.key in answers] == []


def test_result_ranks_nobody_who_played_no_deal_and_marks_a_filler(open_page):
    sheet = season_sheet(SeasonFactory(), "28*, 30.5, -, 20, 9", players=FIVE, deals=1)
    sheet.stints.filter(seat=3).update(ranked=False)

    for path in (sheet.table_url, f"/w/{sheet.watch_key}/"):
        page = open_page(path)
        expect(page.locator(".places .place")).to_have_text(["1.", "2.", "3.", "4.", "–"])
        expect(page.locator(".places .name")).to_contain_text(
            ["Bert", "Anna", "Dora Aushilfe, außer Wertung", "Emil", "Cilli"]
        )
        expect(page.locator(".places small")).to_have_count(2)
