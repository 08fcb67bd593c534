"""Drawing a round, drawing it again, and bringing it to its end."""

from django.urls import reverse

from tests.evenings.browser import Wrong
from tests.evenings.model import PrizeTable, Table, TokenTable
from tests.evenings.scoring import Scoring
from tests.evenings.site import ROUNDS
from tests.evenings.steps import names, paper, phones
from tests.evenings.steps.corrections import mend_noted
from tests.evenings.steps.registry import LEAGUE, step


def begin(evening):
    dice = evening.dice
    if evening.kind == "friendly":
        friends = evening.people[: dice.randint(3, 4)]
        for person in friends:
            person.listed_as = str(person)
        sheet = evening.site.start_friendly_game(evening.organiser.browser.client, list(map(str, friends)))
        evening.tables = [Scoring(evening, 1, sheet, TokenTable(friends))]
    else:
        names.paste_list(evening, evening.people[: dice.choice((4, 4, 5, 7, 8))], dice)
        _draw(evening, evening.organiser.open("draw", evening.site.day.pk), dice)


def _draw(evening, page, dice):
    """People sit down where the sheets say, and those must hold just the people who are here."""
    typed = {"seed": dice.randrange(1000)} | ({} if evening.is_tournament else {"table_size": 4})
    evening.organiser.fill_in(page, "seed", typed)
    evening.round, evening.backup = evening.site.latest_round(), None
    sheets = evening.site.sheets_of(evening.round)
    seated = [[seat["name"] for seat in evening.site.state_of(sheet)["players"]] for sheet in sheets]
    here = {person.listed_as: person for person in evening.here}
    evening.story.append(f"    drawn: {seated}")
    if sorted(name for table in seated for name in table) != sorted(here):
        raise Wrong(f"The draw seats other people than are here: {sorted(here)}.")
    token_table = PrizeTable if evening.is_tournament else TokenTable
    kind = token_table if evening.has_tokens else Table
    evening.seated, evening.tables = set(evening.here), []
    for number, (sheet, table) in enumerate(zip(sheets, seated, strict=True), 1):
        evening.tables.append(Scoring(evening, number, sheet, kind([here[name] for name in table])))
        if dice.random() < 0.2:
            evening.story.append(f"    {phones.to_paper(evening, evening.tables[-1], dice)}")


@step(0.5, LEAGUE)
def redraw(evening, table, dice):
    """What a table has played unseen is void with its seating, and must not reach the new sheets."""
    page = evening.organiser.open("organise_round", evening.round.pk)
    if not page.links_to(url := reverse("redraw", args=[evening.round.pk])):
        return None
    old_phones = [phone for each in evening.tables for phone in each.phones]
    _draw(evening, evening.organiser.browser.open(url), dice)
    for phone in old_phones:
        waiting, phone.has_signal = phone.waiting, True
        if waiting and not (phone.sync().question and phone.waiting):
            raise Wrong(f"After the new draw, {phone} has dropped its deals without a word.")
    return "the round is drawn again"


@step(0.6, LEAGUE)
def next_round(evening, table, dice):
    if (
        evening.round.ordinal == ROUNDS
        or len(evening.here) < 3
        or not any(one.real.deals for one in evening.tables)
    ):
        return None
    if not finish(evening, dice):
        raise StillAsking
    page = evening.organiser.open("close_round", evening.site.day.pk, evening.round.pk)
    form = page.form_to(page.url)
    form.send(**({"anyway": ""} if form.has("anyway") else {}))
    evening.earlier_tables += evening.tables
    _draw(evening, evening.organiser.open("draw", evening.site.day.pk), dice)
    return "the round is closed, and the next drawn"


class StillAsking(Exception):
    """A round cannot be closed over an open question, so the evening ends here."""


def finish(evening, dice):
    """Returns whether no question is left open."""
    for table in evening.tables:
        _finish_table(evening, table, dice)
    return not any(table.open_questions for table in evening.tables)


def _finish_table(evening, table, dice):
    real = table.real
    plays_out = dice.random() < 0.3
    while not real.is_over and (plays_out or not real.deals or table.paper_after == len(real.deals)):
        evening.story.append(f"    {phones.deal(evening, table, dice)}")
    table.is_done = True
    if not (real.is_over or table.on_paper or table.noted) and dice.random() < 0.5:
        _end_early(evening, table, dice)
    _collect(evening, table, dice)
    if table.open_questions:
        return
    if table.on_paper:
        paper.type_in(evening, table, dice)
    if not (real.is_over or table.has_totals):
        _end_at_the_desk(evening, table)


def _end_early(evening, table, dice):
    """Before every phone has been heard."""
    on_phone = dice.random() < 0.5 or evening.kind == "friendly"
    evening.story.append(f"    {table} is ended {f'on {table.in_hand}' if on_phone else 'at the desk'}")
    if not on_phone:
        _end_at_the_desk(evening, table)
    elif not table.in_hand.table["finished"] and table.in_hand.table["deals"]:
        table.in_hand.do("announce", "end")


def _end_at_the_desk(evening, table):
    if evening.kind == "friendly":
        if not table.in_hand.sync().table["finished"]:
            table.settle(table.in_hand.do("announce", "end"))
    elif form := evening.organiser.open("desk_sheet", table.sheet.public_id).form("step", "end"):
        form.send(step="end")


def _collect(evening, table, dice):
    """Every phone finds a signal, and the organiser mends what the table has noted."""
    order = dice.sample(table.phones, len(table.phones))
    for _ in range(len(table.real.deals) + 2):
        was_asking = table.open_questions
        for phone in order:
            phone.has_signal = True
            table.settle(phone.sync())
        if mended := mend_noted(evening, table):
            evening.story.append(f"    the organiser mends deals {mended} of {table}")
        elif table.open_questions in ([], was_asking):
            return
