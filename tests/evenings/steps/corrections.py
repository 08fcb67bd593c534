"""The organiser mends what a table has noted, and restores a backup."""

from tests.evenings.browser import Wrong, text_of
from tests.evenings.steps.registry import step

REASON = {"reason": "As the table says"}


def _typed(evening, form, real):
    if evening.by_payers:
        return {"payers": real.payers or ["nobody"]}
    seats = [seat for seat in range(11) if seat in real.values or form.has(f"hand_{seat}")]
    return {f"hand_{seat}": real.values.get(seat, "-") for seat in seats} | {"knocker": real.knocker}


def _page_for(evening, table, real, stored):
    """The page that corrects the deal, or the one that inserts it where it was played."""
    organiser, reals = evening.organiser, [table.real_deal(deal) for deal in stored]
    if real in reals:
        page = organiser.open("sheet_corrections", table.sheet.public_id)
        number = str(reals.index(real) + 1)
        return organiser.browser.open(page.tree.xpath("//th/a[.=$number]/@href", number=number)[0])
    earlier = [other for other in reals if other and other.number < real.number]
    page = organiser.open("insert_deal", table.sheet.public_id, number=len(earlier) + 1)
    other_seating = page.tree.xpath("//a[contains(@href, 'previous')]/@href")
    if other_seating and _labels(page) != _names(real):
        other = organiser.browser.open(page.url + "&previous")
        return other if _names(real) <= _labels(other) and not _names(real) <= _labels(page) else page
    return page


def _names(real):
    return {person.listed_as for person in real.players.values()}


def _labels(page):
    return set(page.tree.xpath("//div[@class='hand'][input[not(@disabled)]]/label/text()"))


def settle_seats(evening, table):
    """Answers what the desk asks about the table's changes of seats. Returns whether it asked anything."""
    has_asked = False
    while evening.site.desk_asks_about(table.sheet):
        page = evening.organiser.open("sheet_seating", table.sheet.public_id)
        form = page.form("pushed")
        question = text_of(form.element.find("h2"))
        numbers = table.real.left_before if form.value("pushed").endswith("leaves") else table.real.came_for
        if not (meant := [one for one in numbers if one.listed_as in question]):
            raise Wrong(f"The desk asks “{question}”, but no such change was made.")
        person = max(meant, key=lambda one: len(one.listed_as))
        evening.story.append(f"    the desk asks “{question}”, and is told {numbers[person]}")
        if not page.form("from_deal", numbers[person]):
            raise Wrong("That deal is not offered.")
        evening.organiser.fill_in(page, "pushed", from_deal=numbers[person])
        evening.tally["Questions on a page", "deal of a pushed change: asked"] += 1
        has_asked, evening.backup = True, None
    return has_asked


def mend_noted(evening, table):
    """In the order of play, and only as far as the sheet has all earlier deals."""
    mended = []
    settle_seats(evening, table)
    for real in sorted(table.noted, key=lambda deal: deal.number):
        stored = evening.site.state_of(table.sheet)["deals"]
        on_sheet = {table.real_deal(deal): deal for deal in stored}
        is_on_its_way = real not in on_sheet and real in table.entered.values()
        if is_on_its_way or not all(earlier in on_sheet for earlier in table.real.deals[: real.number - 1]):
            break
        if real not in on_sheet or not table.shows(on_sheet[real], real):
            page = _page_for(evening, table, real, stored)
            typed = _typed(evening, page.form("reason"), real) | REASON
            evening.organiser.fill_in(page, "reason", typed, step="preview")
            evening.tally["Corrections", "deal corrected" if real in on_sheet else "deal inserted"] += 1
            if real not in on_sheet:
                table.entered[evening.site.state_of(table.sheet)["deals"][real.number - 1]["id"]] = real
            evening.backup = None
            mended.append(real.number)
            table.noted.remove(real)
            settle_seats(evening, table)
    return mended


@step(1.5)
def correction(evening, table, dice):
    if not (mended := mend_noted(evening, table)):
        return None
    table.poll()
    return f"the organiser mends deals {mended} of {table}"


@step(1.2)
def backup(evening, table, dice):
    evening.backup = evening.site.back_up()
    return "the site is saved"


@step(2)
def restore(evening, table, dice):
    """Only phones remember what came after a backup, so each of the organiser's own steps outdates it."""
    if not evening.backup:
        return None
    evening.site.restore(evening.backup)
    evening.backup = None
    evening.sign_in()
    for each in evening.tables:
        each.poll()
    return "the site is put back to the backup"
