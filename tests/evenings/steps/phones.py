"""Deals, and what befalls the phones that they are entered on."""

from tests.evenings.model import VALUES
from tests.evenings.steps.registry import LEAGUE, step

MOST_PHONES = 3


def _slip(real, dice):
    seat = dice.choice(list(real.values))
    return seat, dice.choice([value for value in VALUES if value != real.values[seat]])


def _told(table, real):
    what = f"seats {real.payers} pay" if table.evening.by_payers else real.values
    return f"{table} plays deal {real.number}, {what}"


def _can_tap(table):
    return not (table.real.is_over or table.on_paper)


def _enter(table, real, slip=None):
    if table.enter(table.in_hand, real, slip):
        return f"{_told(table, real)}, on {table.in_hand}"
    table.noted.add(real)
    return f"{_told(table, real)}, which {table.in_hand} does not take"


def _spare(table, dice):
    spares = table.phones[1:]
    if table.in_hand and (not spares or (len(table.phones) < MOST_PHONES and dice.random() < 0.2)):
        return table.another_phone()
    return dice.choice(spares)


@step(12, is_usual=True)
def deal(evening, table, dice):
    if table.real.is_over:
        return None
    seats = table.real.seats_in
    may_sit_out = len(seats) > 2 and not evening.has_tokens and dice.random() < 0.1
    real = table.play(dice, dice.choice(seats) if may_sit_out else None)
    if table.on_paper:
        return f"{_told(table, real)}, on paper"
    told = _enter(table, real)
    table.poll()
    return told


@step(3)
def deal_on_two_phones(evening, table, dice):
    if not _can_tap(table):
        return None
    other, real = _spare(table, dice), table.play(dice)
    slip = _slip(real, dice) if not evening.by_payers and dice.random() < 0.3 else None
    told = _enter(table, real)
    if dice.random() < 0.5:
        table.poll()
    is_shown = any(table.real_deal(deal) is real for deal in other.table["deals"])
    # Who finds other seats on the phone than the deal had, looks up and sees that it is there already.
    if not (is_shown and other.table["seatsIn"] != list(real.players)) and table.enter(other, real, slip):
        told += f", and on {other}" + (f" with the slip {slip}" if slip else "")
    table.poll()
    return told


@step(1, LEAGUE)
def slip(evening, table, dice):
    if not _can_tap(table):
        return None
    real = table.play(dice)
    told = _enter(table, real, wrong := _slip(real, dice))
    table.poll()
    return f"{told}, with the slip {wrong}"


@step(1, LEAGUE)
def slip_undone(evening, table, dice):
    if not _can_tap(table):
        return None
    real, phone = table.play(dice), table.in_hand
    if table.enter(phone, real, _slip(real, dice)):
        table.poll()
        last = phone.table["deals"][-1]
        if table.real_deal(last) is not real or last.get("corrected") or not phone.can_undo:
            return f"{_told(table, real)}, with a slip that {phone} cannot undo"
        phone.do("undo").do("clear")
        table.noted.discard(real)
    told = _enter(table, real)
    table.poll()
    return told


@step(3)
def mend_in_place(evening, table, dice):
    """On one phone, or on two that know nothing of each other."""
    if table.on_paper or table.has_totals or not table.noted:
        return None
    phones = [table.in_hand, *([_spare(table, dice)] if dice.random() < 0.5 else [])]
    told = [said for phone in phones if not phone.book["base"]["locked"] and (said := table.mend(phone))]
    table.poll()
    return told and f"at {table}, {' and '.join(told)}"


@step(1.5, LEAGUE)
def slip_mended_later(evening, table, dice):
    if not (told := slip(evening, table, dice)):
        return None
    later = [deal(evening, table, dice) for _ in range(dice.randrange(3))]
    return "; ".join(filter(None, [told, *later, mend_in_place(evening, table, dice)]))


@step(0.5)
def deal_forgotten(evening, table, dice):
    if not _can_tap(table):
        return None
    table.noted.add(real := table.play(dice))
    table.poll()
    return f"{_told(table, real)}, and nobody enters it"


@step(1)
def answer_lost(evening, table, dice):
    if not (_can_tap(table) and table.in_hand.has_signal):
        return None
    told = _enter(table, table.play(dice))
    table.in_hand.sync_losing_the_answer().has_signal = False
    return f"{told}, which sends it and then loses the signal"


@step(3)
def signal_lost(evening, table, dice):
    if table.on_paper or not (phone := dice.choice([table.in_hand, *table.phones])).has_signal:
        return None
    phone.has_signal = False
    return f"{phone.label} at {table}"


@step(2)
def signal_back(evening, table, dice):
    if not (without := [phone for phone in table.phones if not phone.has_signal]):
        return None
    (phone := dice.choice(without)).has_signal = True
    table.settle(phone)
    table.poll()
    return f"{phone} at {table}"


@step(2)
def hand_over(evening, table, dice):
    if not _can_tap(table):
        return None
    phone = _spare(table, dice)
    table.phones.sort(key=lambda other: other is not phone)
    table.poll()
    return f"{table} goes on with {phone}"


@step(0.5)
def reload(evening, table, dice):
    return table.phones and f"{dice.choice(table.phones).reload()} at {table}"


@step(0.7, LEAGUE)
def to_paper(evening, table, dice):
    if not _can_tap(table):
        return None
    table.paper_after = len(table.real.deals)
    for phone in table.phones:
        phone.has_signal = False
    return f"{table} keeps score on paper from deal {table.paper_after + 1}"
