"""People who come late, take over, leave and come back."""

from functools import wraps

from tests.evenings.browser import Wrong
from tests.evenings.organiser import TurnedDown, choice_for
from tests.evenings.site import MOST_AT_A_TABLE
from tests.evenings.steps.names import Arrival
from tests.evenings.steps.registry import LEAGUE, step


def at_the_desk(take):
    """What the desk turns down does not happen at the table either."""

    @wraps(take)
    def taken(evening, table, dice):
        if table.real.is_over:
            return None
        try:
            told = take(evening, table, dice)
        except TurnedDown as refusal:
            evening.tally["Turned down at the desk", take.__name__] += 1
            return f"turned down at {table}: {refusal}"
        if told:
            evening.backup = None
            for each in evening.tables:
                each.poll()
        return told

    return taken


def _who_may_leave(table, dice):
    seats = table.real.seats_in
    return dice.choice(seats) if len(seats) > 2 and table.real.deals and not table.real.is_over else None


def _change_seat(evening, table, what, seat, arrival=None):
    page = evening.organiser.open("sheet_seating", table.sheet.public_id)
    field, leaving = f"{what}-leaving", table.real.seats[seat]
    if not (page.form(field) and (choice := choice_for(page.form(field), field, leaving.listed_as))):
        raise TurnedDown(f"{leaving} is not offered.")
    typed = {field: choice} | ({f"{what}-who": arrival.typed} if arrival else {})

    def truth(form):
        who = arrival.answers(form, f"{what}-who_is") if arrival else {}
        return {f"{what}-from_deal": len(table.real.deals) + 1, **who}

    return evening.organiser.fill_in(page, field, typed, truth, do=what)


def _arrival(evening, dice):
    return Arrival(dice.choice([one for one in evening.people if one not in evening.seated]), dice)


@step(1, LEAGUE)
@at_the_desk
def substitute(evening, table, dice):
    seat, arrival = dice.choice(table.real.seats_in), _arrival(evening, dice)
    _change_seat(evening, table, "substitute", seat, arrival)
    leaving = table.real.seats[seat]
    evening.here.remove(leaving)
    table.real.seat(arrival.has_come(evening), seat)
    return f"at {table}, {arrival} takes over from {leaving} after deal {len(table.real.deals)}"


@step(0.25, LEAGUE)
@at_the_desk
def substitute_taken_back(evening, table, dice):
    arrival = _arrival(evening, dice)
    page = _change_seat(evening, table, "substitute", dice.choice(table.real.seats_in), arrival)
    arrival.is_listed(evening)
    table.poll()
    page = evening.organiser.browser.open(page.leads_to)
    latest = max(map(int, page.tree.xpath("//button[@name='change']/@value")), default=None)
    try:
        evening.organiser.fill_in(page, "change", change=latest)
    except TurnedDown as refusal:
        raise Wrong(f"The substitution cannot be taken back: {refusal}") from None
    return f"{arrival} is seated at {table} by mistake"


@step(1, ("points",))
@at_the_desk
def latecomer(evening, table, dice):
    if any(each.real.is_over or len(each.real.seats) >= MOST_AT_A_TABLE for each in evening.tables):
        return None
    arrival, tables = _arrival(evening, dice), {str(each.number): each for each in evening.tables}

    def truth(form):
        """A table that the page has chosen stands."""
        at = tables.get(form.value("table"), table)
        wish = {} if evening.hasty else {"table": at.number}
        deal = {"from_deal": len(at.real.deals) + 1} if wish or form.value("table") else {}
        return wish | deal | arrival.answers(form, "who_is")

    page = evening.organiser.open("latecomer", evening.round.pk)
    evening.organiser.fill_in(page, "who", {"who": arrival.typed}, truth)
    person = arrival.has_come(evening)
    for each in evening.tables:
        for stint in evening.site.state_of(each.sheet)["stints"]:
            if stint["name"] == person.listed_as:
                each.real.seat(person, stint["seat"])
                return f"{arrival} sits down at {each} after deal {len(each.real.deals)}"
    raise Wrong(f"{arrival} was seated, and is on no sheet as {person.listed_as}.")


@step(0.6, LEAGUE)
@at_the_desk
def goes_home(evening, table, dice):
    if (seat := _who_may_leave(table, dice)) is None:
        return None
    _change_seat(evening, table, "leave", seat)
    table.real.leave(seat)
    evening.here.remove(person := table.real.seats[seat])
    return f"{person} leaves {table} after deal {len(table.real.deals)}, and tells the desk"


@step(1.5, ("points",))
@at_the_desk
def returns_as_latecomer(evening, table, dice):
    seats = [seat for seat in sorted(table.real.away) if table.real.seats[seat] not in evening.here]
    if not seats:
        return None
    arrival = Arrival(table.real.seats[seat := dice.choice(seats)], dice)
    arrival.doubles = False
    page = evening.organiser.open("latecomer", evening.round.pk, table=table.number)
    evening.organiser.fill_in(
        page,
        "who",
        {"who": arrival.typed},
        lambda form: {"from_deal": len(table.real.deals) + 1, **arrival.answers(form, "who_is")},
    )
    table.real.seat(arrival.has_come(evening), seat)
    return f"{arrival} had gone home, and is back at {table} after deal {len(table.real.deals)}"


def _tap_leave(table, dice):
    seat = _who_may_leave(table, dice)
    if seat is None or table.on_paper:
        return None
    shown = table.in_hand.table
    if shown["finished"] or seat not in shown["seatsIn"] or len(shown["seatsIn"]) < 3:
        return None
    table.in_hand.do("announce", "leave", seat)
    return seat


@step(1.2)
def leaves(evening, table, dice):
    if (seat := _tap_leave(table, dice)) is None:
        return None
    table.real.leave(seat)
    table.poll()
    return f"{table.real.seats[seat]} leaves {table} after deal {len(table.real.deals)}, on {table.in_hand}"


@step(0.5)
def leave_mistapped(evening, table, dice):
    if (seat := _tap_leave(table, dice)) is None:
        return None
    if table.in_hand.has_signal:
        table.in_hand.sync()
    table.in_hand.do("undo").do("clear")
    table.poll()
    return f"{table.in_hand} at {table} lets {table.real.seats[seat]} leave, and undoes that"


@step(1, ("points",))
def comes_back(evening, table, dice):
    seats = [seat for seat in sorted(table.real.away) if table.real.seats[seat] in evening.here]
    if table.on_paper or table.real.is_over or not seats:
        return None
    person = table.real.seats[seat := dice.choice(seats)]
    if table.shows_as_away(table.in_hand, seat, person):
        table.in_hand.do("announce", "return", seat)
    table.real.seat(person, seat)
    table.poll()
    return f"{person} is back at {table} after deal {len(table.real.deals)}"
