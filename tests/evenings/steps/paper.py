"""Typing in what a table has kept on paper."""

from tests.evenings.browser import Wrong, text_of
from tests.evenings.model import DEALS_A_ROUND, totals


def type_in(evening, table, dice):
    as_totals = dice.random() < 0.5
    evening.story.append(
        f"    the paper of {table} is typed in {'as totals' if as_totals else 'deal by deal'}"
    )
    evening.tally["Paper", "totals" if as_totals else "deal by deal"] += 1
    (_type_totals if as_totals else _type_deals)(evening, table)


def _type_deals(evening, table):
    page, typed = evening.organiser.open("paper_deals", table.sheet.public_id), {}
    for real in table.real.deals[table.paper_after :]:
        for seat in table.real.seats:
            name = f"hand_{real.number}_{seat}"
            if seat in real.values:
                typed[name] = f"{real.values[seat]}{'*' * (seat == real.knocker)}"
            elif not evening.has_tokens and page.form(name) and page.form(name).has(name):
                typed[name] = "-"
    evening.organiser.fill_in(page, "epoch", typed)


def _type_totals(evening, table):
    """The games are a question, unless the paper itself shows that someone has missed a deal."""
    page = evening.organiser.open("paper_totals", table.sheet.public_id)
    form, real = page.form("epoch"), table.real
    only_rest = form.has("covers")
    on_paper = totals(real.results(after=table.paper_after if only_rest else 0))
    typed, games = {}, {}
    for line in form.element.xpath(".//fieldset[@class='total-line']"):
        legend = text_of(line.find("legend")).split(". ", 1)[1]
        named = [
            person for person in evening.people if person.listed_as and legend.startswith(person.listed_as)
        ]
        person = max(named, key=lambda one: len(one.listed_as))
        games_field, points_field = line.xpath(".//input/@name")
        games[games_field], typed[points_field] = on_paper.pop(person, (0, 0))
    if on_paper:
        raise Wrong(f"The totals of {table} have no line for {', '.join(map(str, on_paper))}.")
    is_plain = len(real.deals) == DEALS_A_ROUND and len({len(deal.players) for deal in real.deals}) == 1
    typed |= {} if is_plain else games
    evening.organiser.fill_in(page, "epoch", typed, lambda form: games | {"covers": "rest"})
    table.has_totals = True
